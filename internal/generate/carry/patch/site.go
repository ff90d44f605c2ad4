package patch

import (
	"go/ast"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A site is the project's own Go for a block.
type site struct {
	at    bundle.Position
	call  *ast.CallExpr
	outer ast.Expr // the call with what repeats it, such as tf.Count
	entry gosrc.Entry
	whole bool // the entry does nothing but declare the block
	local bool // the entry is inside a function
}

// locate finds the project's own Go for the parts of a directory of the old sketch.
func (p *Patch) locate(d *directory) {
	stack := p.stacks[d.Dir]
	if stack == nil {
		return
	}
	d.stack = p.findStack(d.Dir)
	declaredAt := map[[2]string]bundle.Position{}
	for _, b := range stack.Blocks {
		declaredAt[[2]string{b.File, b.Address}] = b.Go
	}
	for _, f := range d.files {
		generated := p.generated(f.path())
		f.generated = generated != nil
		if !f.generated {
			continue
		}
		f.opens = p.findOpens(f.path(), d.stack)
		for _, b := range f.blocks() {
			at, known := declaredAt[[2]string{f.Name, b.Address}]
			if !known {
				at = originOf(generated, b.Item.Source)
			}
			if call := p.callAt(at, p.constructorOf(b), b.label()); call != nil {
				b.site = p.newSite(at, call)
			}
		}
	}
}

func originOf(f *bundle.File, line int) bundle.Position {
	i := slices.IndexFunc(f.Origins, func(o bundle.Origin) bool { return o.Line == line })
	if i < 0 {
		return bundle.Position{}
	}
	return f.Origins[i].Go
}

func (p *Program) constructorOf(b *block) string {
	return calleeName(p.declaringCallIn(b.value()))
}

// calleeName returns the last name of what an expression calls, or "".
func calleeName(x ast.Node) string {
	if call, ok := x.(*ast.CallExpr); ok && gosrc.CalleeName(call) != nil {
		return gosrc.CalleeName(call).Name
	}
	return ""
}

// label returns the name that the user gave a block, or "".
func (b *block) label() string {
	switch labels := b.Item.Labels; {
	case b.Kind == "local":
		return b.Item.Name
	case len(labels) > 0:
		return labels[len(labels)-1]
	}
	return ""
}

func (p *Program) newSite(at bundle.Position, call *ast.CallExpr) *site {
	s := &site{at: at, call: call, outer: call}
	for n := p.Go.Parent(call); n != nil; n = p.Go.Parent(n) {
		if x, ok := n.(*ast.CallExpr); ok && p.wrapped(x) == s.outer {
			s.outer = x
		}
	}
	s.entry = p.Go.EntryAround(s.outer)
	s.local = p.Go.InFunction(s.outer)
	s.whole = p.isWhole(s.outer)
	return s
}

// isWhole reports whether an expression is all that its statement or declaration evaluates.
func (p *Program) isWhole(x ast.Expr) bool {
	switch parent := p.Go.Parent(x).(type) {
	case *ast.ValueSpec:
		return len(parent.Names) == 1
	case *ast.AssignStmt:
		return len(parent.Lhs) == 1 && p.Go.EntryAround(x).Node == parent
	case *ast.ExprStmt:
		return true
	}
	return false
}

// wrapped returns what a call of synth.Unchecked, tf.Count or the like passes on, or nil.
func (p *Program) wrapped(call *ast.CallExpr) ast.Expr {
	importPath, name := p.Go.Callee(call)
	if importPath == gotype.SynthPath && (name == "Unchecked" || name == "Plaintext" || name == "OutputsOf") && len(call.Args) == 1 {
		return call.Args[0]
	}
	if importPath != gotype.TFPath || len(call.Args) != 2 {
		return nil
	}
	closure, ok := call.Args[1].(*ast.FuncLit)
	if !ok || len(closure.Body.List) == 0 {
		return nil
	}
	if last, ok := closure.Body.List[len(closure.Body.List)-1].(*ast.ReturnStmt); ok && len(last.Results) == 1 {
		return last.Results[0]
	}
	return nil
}

// declaringCallIn returns an expression without what wraps the declaration of a block.
func (p *Program) declaringCallIn(x ast.Expr) ast.Expr {
	for {
		call, ok := x.(*ast.CallExpr)
		if !ok || p.wrapped(call) == nil {
			return x
		}
		x = p.wrapped(call)
	}
}

// findStack returns the call of synth.NewStack for a directory, or nil.
func (p *Program) findStack(dir string) *ast.CallExpr {
	var near []*gosrc.Package
	for _, f := range p.goFiles(dir) {
		near = append(near, f.Package)
	}
	if call := p.stackIn(slices.Compact(near), dir); call != nil {
		return call
	}
	if call := p.stackIn(p.Go.Packages(), dir); call != nil {
		return call
	}
	// The name is computed, so only the way from a block's file leads to the stack.
	for _, b := range p.stacks[dir].Blocks {
		if call := p.callAt(b.Go, "", ""); call != nil {
			if stacks := p.stacksOf(gosrc.Value{Expr: call.Args[0]}); len(stacks) == 1 {
				return stacks[0]
			}
		}
	}
	return nil
}

func (p *Program) stackIn(packages []*gosrc.Package, dir string) *ast.CallExpr {
	for _, pkg := range packages {
		for _, call := range p.Go.Calls(pkg, "NewStack") {
			if !p.isNewStack(call) || len(call.Args) == 0 {
				continue
			}
			dirs, _ := p.Go.Strings(gosrc.Value{Expr: call.Args[0]})
			if slices.ContainsFunc(dirs, func(other string) bool { return path.Clean(other) == dir }) {
				return call
			}
		}
	}
	return nil
}

// stacksOf returns the calls of NewStack that a file or a stack may come from.
func (p *Program) stacksOf(v gosrc.Value) []*ast.CallExpr {
	var stacks []*ast.CallExpr
	for _, origin := range p.Go.Origins(v, nil) {
		call, ok := origin.Expr.(*ast.CallExpr)
		found := []*ast.CallExpr{call}
		switch {
		case ok && p.isOpen(call):
			found = p.stacksOf(origin.Part(call.Fun.(*ast.SelectorExpr).X))
		case !ok || !p.isNewStack(call):
			found = nil
		}
		for _, stack := range found {
			if !slices.Contains(stacks, stack) {
				stacks = append(stacks, stack)
			}
		}
	}
	return stacks
}

// findOpens returns the calls of File or Link for a file of a stack.
func (p *Program) findOpens(name string, stack *ast.CallExpr) []*ast.CallExpr {
	if stack == nil {
		return nil
	}
	packages := []*gosrc.Package{p.Go.FileAt(stack.Pos()).Package}
	for _, origin := range p.generated(name).Origins {
		if f := p.goFile(origin.Go); f != nil && !slices.Contains(packages, f.Package) {
			packages = append(packages, f.Package)
		}
	}
	var opens []*ast.CallExpr
	for _, pkg := range packages {
		for _, call := range slices.Concat(p.Go.Calls(pkg, "File"), p.Go.Calls(pkg, "Link")) {
			if !p.isOpen(call) {
				continue
			}
			names, _ := p.Go.Strings(gosrc.Value{Expr: call.Args[0]})
			if slices.Contains(names, path.Base(name)) && slices.Contains(p.stacksOf(gosrc.Value{Expr: call}), stack) {
				opens = append(opens, call)
			}
		}
	}
	return opens
}

// repeatsIn reports whether a site declares several blocks of one stack.
func (p *Program) repeatsIn(s *site, dir string) bool {
	count := 0
	for _, b := range p.blocks[s.at] {
		if b.dir == dir {
			count++
		}
	}
	return count > len(p.callsByLine(p.goFile(s.at))[s.at.Line])
}

// isShared reports whether a site also declares blocks of other files.
func (p *Program) isShared(s *site) bool { return len(p.files[s.at]) > 1 }
