package project

import (
	"bytes"
	"context"
	_ "embed"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
)

//go:embed starter/main.go
var starterProgram []byte

// Starter returns the Spec of a small project that applies with no account
// anywhere. It writes main.tf, or tfgo.tf if the output root has one already.
func Starter(ctx context.Context, module, root string) (Spec, error) {
	program := starterProgram
	if _, err := os.Lstat(filepath.Join(root, "main.tf")); err == nil {
		program = bytes.Replace(program, []byte(`"main.tf"`), []byte(`"tfgo.tf"`), 1)
	}
	random, err := bindgen.NewResolver(bindgen.Options{}).Resolve(ctx, bindgen.Requirement{Source: "hashicorp/random"})
	return Spec{Module: module, Bindings: []*bindgen.Bindings{random}, Files: map[string][]byte{"main.go": program}}, err
}
