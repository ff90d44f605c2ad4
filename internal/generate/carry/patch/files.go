package patch

import (
	"go/ast"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A fileHome is a new Go file for a .tf file.
type fileHome struct {
	code   *gosrc.File
	name   string  // of the variable for the *synth.File
	helper *helper // nil if the blocks stand at the top level
}

// A fileInStack is a file of all the stacks that one call of NewStack makes.
type fileInStack struct {
	stack *ast.CallExpr
	name  string
}

// A helper is a new function that declares the blocks of one file. It serves a
// stack that only a function has, and gets what it needs from there as parameters.
type helper struct {
	dir    *directory
	name   string
	stack  string // the parameter for the stack
	caller goPlace

	values     map[*block]string // the parameter for each block
	parameters []string
	arguments  []string
}

// settleFile gives a file a Go file of its own, and reports whether that can be done.
func (a *attempt) settleFile(f *sketchFile) bool {
	if a.files[f] != nil {
		return true
	}
	stack := a.homes[f.dir]
	if stack == nil {
		return false
	}
	if stack.call != nil {
		key := fileInStack{stack.call, f.Name}
		if a.newFiles[key] {
			return false // the Go for another stack declares it for this one too
		}
		a.newFiles[key] = true
	}
	home := &fileHome{code: a.edits.NewFile(stack.pkg, f.GoName, "")}
	a.files[f] = home
	if stack.call == nil || !a.Go.InFunction(stack.call) {
		home.name = a.edits.PackageName(stack.pkg, f.Var)
		return true
	}
	home.name = a.edits.LocalName(home.code.Syntax, "file")
	home.helper = &helper{
		dir: f.dir, values: map[*block]string{}, caller: a.endOfStack(stack.call),
		name:  a.edits.PackageName(stack.pkg, "declare"+naming.Exported(strings.TrimSuffix(f.Name, path.Ext(f.Name)))),
		stack: a.edits.LocalName(home.code.Syntax, "stack"),
	}
	return true
}

// endOfStack returns the last place at which the function that makes a stack can add to it.
func (p *Program) endOfStack(newStack *ast.CallExpr) goPlace {
	entry := p.Go.EntryAround(newStack)
	body, ok := p.Go.Parent(entry.Node).(*ast.BlockStmt)
	if !ok {
		return goPlace{at: entry.To}
	}
	for _, statement := range body.List {
		if statement.Pos() <= entry.Node.Pos() {
			continue
		}
		if _, returns := statement.(*ast.ReturnStmt); returns || p.mainCallIn(statement) != nil {
			break
		}
		entry = p.Go.EntryAround(statement)
	}
	return goPlace{at: entry.To, order: math.MaxInt}
}

// blockValue returns the Go for a block inside the helper, or "".
func (h *helper) blockValue(s scope, b *block) string {
	if arrived := s.arrivals[b]; arrived != nil && arrived.helper == h {
		return s.arrivalValue(arrived)
	}
	caller := scope{attempt: s.attempt, goPlace: h.caller}
	if h.values[b] == "" && caller.blockValue(b) != "" {
		h.values[b] = s.edits.LocalName(s.Go.FileAt(s.at).Syntax, b.Var)
		h.parameters = append(h.parameters, h.values[b]+" "+s.plain(b.goType))
		h.arguments = append(h.arguments, caller.referTo(b, nil))
	}
	return h.values[b]
}

// finishFile writes what stands around the blocks of a new Go file.
func (a *attempt) finishFile(f *sketchFile) {
	home := a.files[f]
	if home == nil {
		return
	}
	end := home.code.Syntax.FileEnd
	s := scope{attempt: a, goPlace: goPlace{at: end, helper: home.helper}}
	hint, _ := a.around(a.Go.EntryAround(f.open))
	tail := a.tailOf(f)
	if f.was != nil && essence(a.tailOf(f.was), true) == essence(tail, true) {
		tail = "" // the Go of the file's other blocks has it
	}
	h := home.helper
	if h == nil {
		if len(f.units) == 0 {
			home.name = "_"
		}
		a.edits.Insert(end, 0, gosrc.Plain(hint+"var "+home.name+" = "+s.plain(f.open)))
		a.edits.Insert(end, math.MaxInt, gosrc.Plain(tail))
		return
	}
	stack := h.stack + " *" + a.edits.Qualifier(end, gotype.SynthPath, "synth") + "Stack"
	a.edits.Insert(end, 0, gosrc.Plain(hint+"// "+h.name+" declares the blocks of "+strings.Trim(strconv.Quote(f.Name), `"`)+".\n"+
		"func "+h.name+"("+strings.Join(append([]string{stack}, h.parameters...), ", ")+") {\n"+home.name+" := "+s.plain(f.open)))
	a.edits.Insert(end, math.MaxInt-1, gosrc.Plain(inFunction(tail)+"\n}")) // its types follow
	arguments := append([]string{scope{attempt: a, goPlace: h.caller}.stackValue(f.dir)}, h.arguments...)
	a.edits.Insert(h.caller.at, h.caller.order, gosrc.Plain("\n"+h.name+"("+strings.Join(arguments, ", ")+")"))
}

// carryOpen changes the name of a file or the target of a link. A Go file that
// is named after the .tf file follows it.
func (a *attempt) carryOpen(f *sketchFile) {
	if a.same(f.was.open, f.open) {
		return
	}
	for _, open := range f.was.opens {
		m := merger{scope: scope{attempt: a, goPlace: goPlace{at: open.Pos()}}, clues: []string{f.was.dir.Dir}}
		m.mergeCall(open, f.was.open.(*ast.CallExpr), f.open.(*ast.CallExpr))
		if code := a.Go.FileAt(open.Pos()); path.Base(code.Name) == f.was.GoName && f.GoName != f.was.GoName {
			a.edits.Rename(code, f.GoName)
		}
	}
}

// removeFile removes the Go that opens an old file, and the calls that only pass it on.
func (a *attempt) removeFile(f *sketchFile) {
	if !slices.ContainsFunc(f.blocks(), a.hasSharedGo) {
		a.editTail(f, "\n")
	}
	for _, open := range f.opens {
		if a.servesOthers(open, f) {
			continue
		}
		entry := a.Go.EntryAround(open)
		if call, isArgument := a.Go.Parent(open).(*ast.CallExpr); isArgument && a.isWhole(call) {
			a.edits.Replace(entry.From, entry.To, nil)
		} else if a.isWhole(open) {
			a.removeVariable(open)
		}
		if function, ok := a.Go.TopLevel(open).Node.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name != "main" {
			a.edits.RemoveIfUnused(a.Go.FileAt(open.Pos()).Package, function.Name.Name)
		}
	}
}

// servesOthers reports whether the call that opens a file also opens one that stays.
func (a *attempt) servesOthers(open *ast.CallExpr, f *sketchFile) bool {
	if names, _ := a.Go.Strings(gosrc.Value{Expr: open.Args[0]}); len(names) > 1 {
		return true
	}
	for dir := range a.stacks {
		name := path.Join(dir, f.Name)
		isGone := slices.ContainsFunc(a.before.dirs, func(d *directory) bool {
			return slices.ContainsFunc(d.files, func(other *sketchFile) bool { return other.path() == name && other.now == nil })
		})
		if a.Go.InFunction(open) && !isGone && a.generated(name) != nil && slices.Contains(a.findOpens(name, a.findStack(dir)), open) {
			return true
		}
	}
	return false
}

// removeVariable removes the entry that does nothing but give a variable a value.
func (a *attempt) removeVariable(value ast.Expr) {
	spec, ok := a.Go.Parent(value).(*ast.ValueSpec)
	if ok && !a.Go.InFunction(value) && spec.Names[0].Name != "_" {
		a.edits.RemoveIfUnused(a.Go.FileAt(value.Pos()).Package, spec.Names[0].Name)
		return
	}
	entry := a.Go.EntryAround(value)
	a.edits.Replace(entry.From, entry.To, nil)
}
