package project

import (
	"bytes"
	"context"
	_ "embed"
	"os"
	"path"
	"path/filepath"
	"strings"

	gomodule "golang.org/x/mod/module"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

//go:embed starter/main.go
var starterProgram []byte

var (
	//go:embed starter/components/components.go
	starterComponent []byte
	//go:embed starter/components/components_test.go
	starterComponentTest []byte
)

// StarterLibrary returns the Spec of a library with one component and its test.
func StarterLibrary(ctx context.Context, module string) (Spec, error) {
	prefix, _, _ := gomodule.SplitPathVersion(module) // Create reports a bad path
	name := naming.Package(strings.TrimSuffix(path.Base(prefix), ".git"))
	rename := func(src []byte) []byte {
		return bytes.ReplaceAll(src, []byte("ackage components"), []byte("ackage "+name))
	}
	files := map[string][]byte{"components.go": rename(starterComponent), "components_test.go": rename(starterComponentTest)}
	random, err := bindgen.NewResolver(bindgen.Options{}).Get(ctx, bindgen.Requirement{Source: "hashicorp/random"}, "random", nil)
	return Spec{Module: module, Output: ".", Bindings: []*bindgen.Bindings{random}, Files: files}, err
}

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
