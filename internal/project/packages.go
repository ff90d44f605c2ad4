package project

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// The folders of bindings, inside the library so that import paths are the same
// in every project.
const (
	providersDir = LibraryDir + "/providers"
	modulesDir   = LibraryDir + "/modules"
)

// A Module is the bindings of a Terraform module.
type Module struct {
	config.Module
	Code []byte // one Go file
}

// An origin is the folder of a bindings package, and what it was generated from.
type origin struct {
	dir, facts string
}

func newOrigin(dir, packageName string, facts ...string) origin {
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	return origin{path.Join(dir, packageName), strings.Join(facts, " ")}
}

func providerOrigin(p config.Provider) origin {
	return newOrigin(providersDir, p.Package, append([]string{p.Source, p.Version}, p.Resources...)...)
}

func moduleOrigin(m config.Module) origin {
	return newOrigin(modulesDir, m.Package, m.Source, m.Version)
}

func (o origin) mainFile() string { return path.Join(o.dir, bindgen.FileName) }

// line is the first line of the main file. It counts the other files, so that a
// package with one missing or left over is made again.
func (o origin) line(parts int) string {
	line := fmt.Sprintf("// Format %d, from %q", bindgen.Format, o.facts)
	if parts > 0 {
		line += fmt.Sprintf(", in %d files", 1+parts)
	}
	return line + ".\n"
}

// add adds the files of the package to those of a project.
func (o origin) add(files, own map[string][]byte) {
	for name, code := range own {
		files[path.Join(o.dir, name)] = code
	}
	files[o.mainFile()] = slices.Concat([]byte(o.line(len(own)-1)+"\n"), own[bindgen.FileName])
}

func (o origin) isIn(dir string) bool {
	file, err := os.Open(filepath.Join(dir, o.mainFile()))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	line, _ := bufio.NewReader(file).ReadString('\n')
	parts, _ := fs.Glob(os.DirFS(filepath.Join(dir, o.dir)), bindgen.PartPattern) // the pattern is valid
	return line == o.line(len(parts))
}

// HasProvider reports whether a project has the bindings that an entry of its
// tfgo.hcl describes, in the format of this tfgo.
func HasProvider(dir string, p config.Provider) bool { return providerOrigin(p).isIn(dir) }

// ProvidersDir returns the folder in which a project has a package for each provider.
func ProvidersDir(dir string) string { return filepath.Join(dir, providersDir) }

// HasModule is HasProvider for a module.
func HasModule(dir string, m config.Module) bool { return moduleOrigin(m).isIn(dir) }

// ImportPath returns the import path of a module's bindings.
func (m Module) ImportPath() string { return libraryModule + "/modules/" + m.Package }

func entry(b *bindgen.Bindings) config.Provider {
	return config.Provider{Package: b.Package, Source: b.Source, Version: b.Version, Resources: b.Resources}
}

// addPackages adds the files of bindings, which replace bundled ones.
func addPackages(files map[string][]byte, bindings []*bindgen.Bindings, modules []Module) {
	for _, b := range bindings {
		providerOrigin(entry(b)).add(files, b.Files())
	}
	for _, m := range modules {
		moduleOrigin(m.Module).add(files, map[string][]byte{bindgen.FileName: m.Code})
	}
}
