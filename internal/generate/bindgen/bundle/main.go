// Command bundle writes the bundled bindings into the working directory,
// from the schemas in internal/language/schema/bundled.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

func main() {
	resolver := bindgen.NewResolver(bindgen.Options{})
	for address := range schema.BundledVersions {
		b, err := resolver.Resolve(context.Background(), bindgen.Requirement{Source: address.String()})
		if err != nil {
			log.Fatal(err)
		}
		if err := os.MkdirAll(b.Package, 0o777); err != nil {
			log.Fatal(err)
		}
		for name, code := range b.Files {
			if err := os.WriteFile(filepath.Join(b.Package, name), code, 0o666); err != nil {
				log.Fatal(err)
			}
		}
	}
}
