package project

import (
	"bufio"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/config"
	"github.com/tfgo-dev/tfgo/providers"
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

// An origin is the file of a bindings package, and its first line, which says
// what it was generated from.
type origin struct {
	path, line string
}

func newOrigin(dir, packageName string, facts ...string) origin {
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	line := fmt.Sprintf("// Format %d, from %q.\n", providers.Format, strings.Join(facts, " "))
	return origin{path.Join(dir, packageName, providers.FileName), line}
}

func providerOrigin(p config.Provider) origin {
	return newOrigin(providersDir, p.Package, append([]string{p.Source, p.Version}, p.Resources...)...)
}

func moduleOrigin(m config.Module) origin {
	return newOrigin(modulesDir, m.Package, m.Source, m.Version)
}

func (o origin) file(code []byte) []byte {
	return slices.Concat([]byte(o.line+"\n"), code)
}

func (o origin) isIn(dir string) bool {
	file, err := os.Open(filepath.Join(dir, o.path))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	line, _ := bufio.NewReader(file).ReadString('\n')
	return line == o.line
}

// HasProvider reports whether a project has the bindings that an entry of its
// tfgo.hcl describes, in the format of this tfgo.
func HasProvider(dir string, p config.Provider) bool { return providerOrigin(p).isIn(dir) }

// HasModule is HasProvider for a module.
func HasModule(dir string, m config.Module) bool { return moduleOrigin(m).isIn(dir) }

// ImportPath returns the import path of a module's bindings.
func (m Module) ImportPath() string { return libraryModule + "/modules/" + m.Package }

func entry(b *providers.Bindings) config.Provider {
	return config.Provider{Package: b.Package, Source: b.Source, Version: b.Version, Resources: b.Resources}
}

// addPackages adds the files of bindings, which replace bundled ones.
func addPackages(files map[string][]byte, bindings []*providers.Bindings, modules []Module) {
	for _, b := range bindings {
		o := providerOrigin(entry(b))
		files[o.path] = o.file(b.Code)
	}
	for _, m := range modules {
		o := moduleOrigin(m.Module)
		files[o.path] = o.file(m.Code)
	}
}
