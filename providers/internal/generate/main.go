// Command generate writes the bundled bindings into the working directory,
// from the schemas in internal/schema/bundled.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/schema"
	"github.com/tfgo-dev/tfgo/providers"
)

func main() {
	resolver := providers.NewResolver(providers.Options{})
	for address := range schema.BundledVersions {
		b, err := resolver.Resolve(context.Background(), providers.Requirement{Source: address.String()})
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
