package outline

import (
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A Pruned is a program without the packages of some stacks. To compile, link and
// initialize those would be most of the cost of synthesizing one stack among many.
type Pruned struct {
	File    string   // the file that calls synth.Main, in the project's folder
	Source  []byte   // its text, with spaces in place of those stacks and their imports
	Skipped []string // the directories of those stacks
}

// Prune returns the program of the project in dir without the packages that
// cannot affect the wanted stacks, or nil if there are none.
//
// A package can go if main only passes its stack to synth.Main, and if it shares
// no variable with what stays: no chain of imports, in either direction, leads
// from it through packages with variables to one that stays.
func (p Project) Prune(dir string, wanted []string) *Pruned {
	list := p.findList(dir)
	if list == nil {
		return nil
	}
	packages := p.packages(importPathOf(dir))
	var needed []string
	for name, file := range p {
		if path.Dir(name) == "." {
			needed = append(needed, slices.DeleteFunc(slices.Clone(file.Imports), func(imported string) bool {
				return name == list.name && list.onlyPasses(imported, packages[imported])
			})...)
		}
	}
	for imported, pkg := range packages {
		isWanted := slices.ContainsFunc(wanted, func(stack string) bool { return slices.Contains(pkg.dirs(), stack) })
		if isWanted || pkg.reachesOut {
			needed = append(needed, imported)
		}
	}
	kept := connected(packages, needed)

	pruned := &Pruned{File: list.name, Source: slices.Clone(list.source)}
	dropped := slices.DeleteFunc(slices.Sorted(maps.Keys(list.elements)), func(imported string) bool { return kept[imported] || packages[imported] == nil })
	for _, imported := range dropped {
		list.erase(pruned.Source, imported)
	}
	for imported := range reach(dropped, func(imported string) []string { return packages[imported].ownImports }) {
		if !kept[imported] {
			pruned.Skipped = append(pruned.Skipped, packages[imported].dirs()...)
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	return pruned
}

// findList returns the stacks that the main package passes to synth.Main, or nil.
func (p Project) findList(dir string) *stackList {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if path.Dir(name) != "." || !slices.Contains(p[name].Imports, synthPackage) {
			continue
		}
		source, _ := os.ReadFile(filepath.Join(dir, name)) // the compiler reports it
		syntax, err := parser.ParseFile(token.NewFileSet(), name, string(source), parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		if list := newStackList(name, source, syntax); list != nil {
			return list
		}
	}
	return nil
}

func importPathOf(project string) string {
	root := gofiles.ModuleRoot(project)
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the compiler reports it
	below, _ := filepath.Rel(root, project)                // the one holds the other
	return path.Join(modfile.ModulePath(goMod), filepath.ToSlash(below))
}

// A goPackage is one of a project's packages, other than main.
type goPackage struct {
	ownImports []string          // the project's packages that it imports
	stacks     map[string]string // directories, by variable
	hasState   bool              // it has variables, or imports a package that does
	reachesOut bool              // it imports what could change the process or the disk
}

func (pkg *goPackage) dirs() []string { return slices.Collect(maps.Values(pkg.stacks)) }

// harmless lists the standard packages through which one package cannot affect another.
var harmless = []string{
	"bytes", "cmp", "embed", "encoding/base64", "encoding/hex", "encoding/json", "errors", "fmt", "iter", "maps",
	"math", "net/netip", "net/url", "path", "regexp", "slices", "sort", "strconv", "strings", "unicode",
}

// packages returns the project's packages by import path.
func (p Project) packages(own string) map[string]*goPackage {
	packages := map[string]*goPackage{}
	for name := range p {
		if dir := path.Dir(name); dir != "." && packages[own+"/"+dir] == nil {
			packages[own+"/"+dir] = &goPackage{stacks: map[string]string{}}
		}
	}
	for name, file := range p {
		pkg := packages[own+"/"+path.Dir(name)]
		if pkg == nil {
			continue
		}
		maps.Copy(pkg.stacks, file.Stacks)
		pkg.hasState = pkg.hasState || file.HasState
		for _, imported := range file.Imports {
			switch {
			case packages[imported] != nil:
				pkg.ownImports = append(pkg.ownImports, imported)
			case !strings.HasPrefix(imported, gofiles.LibraryModule+"/") && !slices.Contains(harmless, imported):
				pkg.reachesOut = true
			}
		}
	}
	importers := map[string][]string{}
	var stateful []string
	for imported, pkg := range packages {
		for _, other := range pkg.ownImports {
			importers[other] = append(importers[other], imported)
		}
		if pkg.hasState || pkg.reachesOut {
			stateful = append(stateful, imported)
		}
	}
	for imported := range reach(stateful, func(imported string) []string { return importers[imported] }) {
		packages[imported].hasState = true
	}
	return packages
}

// connected returns some packages, and those that may share a variable with them.
func connected(packages map[string]*goPackage, start []string) map[string]bool {
	neighbours := map[string][]string{}
	for imported, pkg := range packages {
		for _, other := range pkg.ownImports {
			if packages[other].hasState {
				neighbours[imported] = append(neighbours[imported], other)
				neighbours[other] = append(neighbours[other], imported)
			}
		}
	}
	return reach(start, func(imported string) []string { return neighbours[imported] })
}

// reach returns the packages in start, and all that next leads to from them.
func reach(start []string, next func(imported string) []string) map[string]bool {
	found := map[string]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]] = true
			queue = append(queue, next(queue[0])...)
		}
	}
	return found
}
