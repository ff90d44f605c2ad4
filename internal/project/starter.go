package project

import (
	"context"
	_ "embed"

	"github.com/tfgo-dev/tfgo/providers"
)

//go:embed starter/main.go
var starterProgram []byte

// Starter returns the Spec of a small project that applies with no account
// anywhere.
func Starter(ctx context.Context, module string) (Spec, error) {
	random, err := providers.NewResolver(providers.Options{}).Resolve(ctx, providers.Requirement{Source: "hashicorp/random"})
	return Spec{Module: module, Bindings: []*providers.Bindings{random}, Files: map[string][]byte{"main.go": starterProgram}}, err
}
