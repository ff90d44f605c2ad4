package program

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"go/importer"
	"go/token"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/project/bulky"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// bulkyBytes is the size of a package's variables from which it pays to rewrite
// them. That is some 2,000 short blocks.
const bulkyBytes = 256 << 10

// A listedPackage is what go list says of a package.
type listedPackage struct {
	ImportPath string
	GoFiles    []string
	Imports    []string
	Export     string // the file that has its types
}

// rewriteBulky has the compiler see the very large packages as package bulky rewrites them.
func (p *program) rewriteBulky(ctx context.Context, code outline.Project, o *overlay) error {
	for _, dir := range code.Bulky(p.dir, bulkyBytes) {
		flags, err := o.buildFlags()
		if err != nil {
			return err
		}
		listed := p.list(ctx, flags, "./"+dir)
		if len(listed) != 1 {
			continue
		}
		pkg := listed[0]
		sources := map[string][]byte{}
		for _, file := range pkg.GoFiles {
			name := path.Join(dir, file)
			if sources[name], err = os.ReadFile(cmp.Or(o.replaced[name], filepath.Join(p.dir, name))); err != nil {
				return err
			}
		}
		exports := map[string]string{}
		for _, imported := range p.list(ctx, append(flags, "-export"), pkg.Imports...) {
			exports[imported.ImportPath] = imported.Export
		}
		open := func(importPath string) (io.ReadCloser, error) { return os.Open(exports[importPath]) }
		imports := importer.ForCompiler(token.NewFileSet(), "gc", open)
		if err := o.rewrite(pkg.ImportPath, bulky.Rewrite(pkg.ImportPath, sources, imports)); err != nil {
			return err
		}
	}
	return nil
}

// list runs go list. It returns nothing on a failure, which the build then reports.
func (p *program) list(ctx context.Context, flags []string, patterns ...string) []listedPackage {
	if len(patterns) == 0 {
		return nil
	}
	args := append([]string{"list", "-json=ImportPath,GoFiles,Imports,Export"}, flags...)
	output, err := p.goCommand(ctx, append(args, patterns...)...).Output()
	if err != nil {
		return nil
	}
	var listed []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg listedPackage
		if decoder.Decode(&pkg) != nil {
			return nil
		}
		listed = append(listed, pkg)
	}
	return listed
}
