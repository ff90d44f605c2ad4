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

// A Program is a project's Go, split into the groups of packages that a build can
// leave out. To compile, link and initialize the packages of other stacks would be
// most of the cost of synthesizing one stack among many.
type Program struct {
	Groups []*Group
	// AddsRules is set if main gives rules to the stacks of the groups.
	AddsRules bool

	list *stackList
}

// A Group is some packages that neither affect the rest of the program nor depend
// on it. Main only passes their stacks to synth.Main, they share no variable with
// another package, and they import nothing that reaches the process or the disk.
type Group struct {
	Stacks []string // their directories
	Files  []string // the Go files of the packages, and of the project's others that they import

	// HasOtherInputs says that more than those files decides the result: they embed
	// others, or have rules, whose checks read tfvars files and the environment.
	HasOtherInputs bool

	// Listed has each stack that main lists, as an import path and a variable.
	Listed []string

	imports []string // those of its packages that main imports
}

// HasAny reports whether the group has a stack in one of some directories.
func (g *Group) HasAny(dirs []string) bool {
	return slices.ContainsFunc(g.Stacks, func(stack string) bool { return slices.Contains(dirs, stack) })
}

// Split returns the groups of the project in dir.
func (p Project) Split(dir string) *Program {
	list := p.findList(dir)
	if list == nil {
		return &Program{}
	}
	packages := p.packages(importPathOf(dir))
	neighbours := sharersOfState(packages)
	placed := reach(p.inseparable(list, packages), neighbours)

	program := &Program{AddsRules: list.addsRules, list: list}
	for _, imported := range slices.Sorted(maps.Keys(list.elements)) {
		if placed[imported] || packages[imported] == nil {
			continue
		}
		members := reach([]string{imported}, neighbours)
		maps.Copy(placed, members)
		program.Groups = append(program.Groups, newGroup(members, list, packages))
	}
	return program
}

// inseparable returns the packages that main does more with than to list a stack,
// and those that reach out.
func (p Project) inseparable(list *stackList, packages map[string]*goPackage) []string {
	var found []string
	for name, file := range p {
		for _, imported := range file.Imports {
			if path.Dir(name) == "." && (name != list.name || !list.onlyPasses(imported, packages[imported])) {
				found = append(found, imported)
			}
		}
	}
	for imported, pkg := range packages {
		if pkg.reachesOut {
			found = append(found, imported)
		}
	}
	return found
}

func newGroup(members map[string]bool, list *stackList, packages map[string]*goPackage) *Group {
	group := new(Group)
	for imported := range members {
		if list.elements[imported] != nil {
			group.imports = append(group.imports, imported)
		}
		for _, e := range list.elements[imported] {
			group.Listed = append(group.Listed, imported+"."+e.variable)
		}
	}
	for imported := range reach(group.imports, func(imported string) []string { return packages[imported].ownImports }) {
		pkg := packages[imported]
		group.Stacks = slices.AppendSeq(group.Stacks, maps.Values(pkg.stacks))
		group.Files = append(group.Files, pkg.files...)
		group.HasOtherInputs = group.HasOtherInputs || pkg.hasOtherInputs
	}
	slices.Sort(group.Stacks)
	slices.Sort(group.Files)
	slices.Sort(group.Listed)
	return group
}

// Without returns the name of the file that calls synth.Main, and its text with
// spaces in place of the stacks and the imports of some groups.
func (p *Program) Without(groups []*Group) (name string, source []byte) {
	source = slices.Clone(p.list.source)
	for _, group := range groups {
		for _, imported := range group.imports {
			p.list.erase(source, imported)
		}
	}
	return p.list.name, source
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
	files          []string
	hasOtherInputs bool              // see Group
	ownImports     []string          // the project's packages that it imports
	stacks         map[string]string // directories, by variable
	hasState       bool              // it has variables, or imports a package that does
	reachesOut     bool              // it imports what could change the process or the disk
}

// harmless lists the standard packages through which one package cannot affect another.
var harmless = []string{
	"bytes", "cmp", "embed", "encoding/base64", "encoding/hex", "encoding/json", "errors", "fmt", "iter", "maps",
	"math", "net/netip", "net/url", "path", "regexp", "slices", "sort", "strconv", "strings", "unicode",
}

// isHarmless reports whether a package that is not the project's keeps away from the process and the disk.
func isHarmless(imported string) bool {
	if imported == synthPackage+"/outputs" || imported == synthPackage+"/synthtest" {
		return false // they run an engine, or read files
	}
	return strings.HasPrefix(imported, gofiles.LibraryModule+"/") || slices.Contains(harmless, imported)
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
		pkg.files = append(pkg.files, name)
		pkg.hasOtherInputs = pkg.hasOtherInputs || slices.Contains(file.Imports, "embed") || slices.Contains(file.Imports, synthPackage+"/rule")
		maps.Copy(pkg.stacks, file.Stacks)
		pkg.hasState = pkg.hasState || file.HasState
		for _, imported := range file.Imports {
			switch {
			case packages[imported] != nil:
				pkg.ownImports = append(pkg.ownImports, imported)
			case !isHarmless(imported):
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

// sharersOfState returns a function that gives the packages with which one may
// share a variable directly, whichever of the two imports the other.
func sharersOfState(packages map[string]*goPackage) func(imported string) []string {
	neighbours := map[string][]string{}
	for imported, pkg := range packages {
		for _, other := range pkg.ownImports {
			if packages[other].hasState {
				neighbours[imported] = append(neighbours[imported], other)
				neighbours[other] = append(neighbours[other], imported)
			}
		}
	}
	return func(imported string) []string { return neighbours[imported] }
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
