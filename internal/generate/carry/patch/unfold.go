package patch

import (
	"go/ast"
	"slices"
	"strings"
)

// Parting returns those of some edited files, by slash-separated path, that an
// import has folded into one function with a file that is not among them.
func (p *Patch) Parting(edited []string) (names []string) {
	for _, f := range p.before.files() {
		if f.now == nil || !slices.Contains(edited, f.path()) || !p.isFolded(f) {
			continue
		}
		sharesWithUnedited := func(b *block) bool {
			return b.site != nil && slices.ContainsFunc(p.files[b.site.at], func(other string) bool { return !slices.Contains(edited, other) })
		}
		if slices.ContainsFunc(f.blocks(), sharesWithUnedited) {
			names = append(names, f.path())
		}
	}
	return names
}

// isFolded reports whether all that declares a file of the old sketch is a call
// like the one that import --fold writes: versions.Declare(Stack.File("versions.tf")).
func (p *Patch) isFolded(f *sketchFile) bool {
	if len(f.opens) != 1 {
		return false
	}
	call, ok := p.Go.Parent(f.opens[0]).(*ast.CallExpr)
	if !ok || !p.isWhole(call) {
		return false
	}
	importPath, function := p.Go.Callee(call)
	return function == "Declare" && strings.HasPrefix(importPath, p.Go.Module+"/shared/")
}
