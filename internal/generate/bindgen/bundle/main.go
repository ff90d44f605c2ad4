// Command bundle writes the bundled bindings into the working directory,
// from the schemas in internal/language/schema/bundled. With -ask it has the
// engine install each provider, and writes there what the provider allows instead.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

func main() {
	ask := flag.Bool("ask", false, "write what each provider allows, and no bindings")
	flag.Parse()
	write := writeBindings
	if *ask {
		write = writeFacts
	}
	resolver := bindgen.NewResolver(bindgen.Options{})
	for address := range schema.BundledVersions {
		if err := write(resolver, address); err != nil {
			log.Fatal(err)
		}
	}
}

func writeBindings(resolver *bindgen.Resolver, address schema.Address) error {
	b, err := resolver.Resolve(context.Background(), bindgen.Requirement{Source: address.String()})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(b.Package, 0o777); err != nil {
		return err
	}
	for name, code := range b.Files() {
		if err := os.WriteFile(filepath.Join(b.Package, name), code, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func writeFacts(resolver *bindgen.Resolver, address schema.Address) error {
	if address == schema.Builtin {
		return nil
	}
	facts, err := resolver.AskBundled(context.Background(), address)
	if err != nil {
		return err
	}
	return os.WriteFile(address.Name+".json", facts, 0o666)
}
