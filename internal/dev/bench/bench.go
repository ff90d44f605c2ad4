package main

import (
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
)

//go:embed testdata
var programs embed.FS

// A bench is one run of the harness, with its scratch folder.
type bench struct {
	*options
	ctx    context.Context
	dir    string
	report func(line)
}

func newBench(ctx context.Context, o *options) (*bench, error) {
	dir := o.keep
	var err error
	if dir == "" {
		dir, err = os.MkdirTemp("", "tfgo-bench-")
	} else {
		err = os.Mkdir(dir, 0o777)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a new scratch folder: %w", err)
	}
	dir, err = filepath.Abs(dir)
	return &bench{options: o, ctx: ctx, dir: dir}, err
}

// path returns a place in the scratch folder.
func (b *bench) path(parts ...string) string {
	return filepath.Join(b.dir, filepath.Join(parts...))
}

func (b *bench) binary(name string) string {
	return b.path("bin", name+exeSuffix)
}

func (b *bench) tfgo(dir string, args ...string) command {
	return b.command(dir, b.binary("tfgo"), args...)
}

func (b *bench) goCommand(dir string, args ...string) command {
	return b.command(dir, "go", args...)
}

// build compiles the project under root with the flags that tfgo uses, so that
// the two share Go's build cache.
func (b *bench) build(root string, args ...string) command {
	return b.goCommand(projectOf(root), append([]string{"build", "-trimpath"}, args...)...)
}

// projectOf returns the Go module of an output root.
func projectOf(root string) string { return filepath.Join(root, "tfgo") }

func bindingsOf(root, provider string) string {
	return filepath.Join(projectOf(root), ".tfgo", "providers", provider)
}

func (b *bench) schema(provider string) string {
	return filepath.Join(b.schemas, provider+".json")
}

func (b *bench) needSchemas() error {
	if b.schemas == "" {
		return skipped("`-schemas`")
	}
	return nil
}

// newProject returns a step that starts a project with the bindings of a provider.
func (b *bench) newProject(root, provider string) step {
	return steps(b.needSchemas, b.tfgo(b.dir, "init", root).run, b.get(root, provider).run)
}

func (b *bench) get(root, provider string) command {
	return b.tfgo(root, "get", "--schemas", b.schema(provider), provider)
}

// importInto imports root. Go has to compile the result unless an earlier import
// had the same module path.
func (b *bench) importInto(root, module string, flags ...string) command {
	args := append([]string{"import", "--schemas", b.schemas, "--module", module}, flags...)
	return b.tfgo(root, append(args, ".")...)
}
