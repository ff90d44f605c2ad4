package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A translator writes the Go for one declaration.
type translator struct {
	*Package
	decl   *Decl
	module *model.Module // of an engine that loads the declaration's file

	scope  *model.Scope
	params map[*model.Scope]*parameter
	seen   map[string]bool // the Go names used inside closures

	// What typeOf and typingOf have worked out.
	types   map[hclwrite.Expr]*gotype.Type
	typings map[hclwrite.Expr]typing

	path   []string // the enclosing nested blocks, and the argument
	keys   []string // of the enclosing objects inside the argument
	line   int
	strays hclwrite.Gap // comments that have no place of their own yet
}

// A parameter is the Go side of a name that a loop or a block binds.
type parameter struct {
	name      *gocode.Name
	typ       *gotype.Type // for each and an iterator, that of the value
	valueOnly bool         // it is an iterator's value, without the key
	used      bool
	captures  bool // its name hides another that is used inside its closure
}

func (p *Package) newTranslator(d *Decl) *translator {
	return &translator{
		Package: p, decl: d, module: p.Model.ModuleOf(d.Block.File), line: d.Block.Item.Source,
		params: map[*model.Scope]*parameter{}, seen: map[string]bool{},
		types: map[hclwrite.Expr]*gotype.Type{}, typings: map[hclwrite.Expr]typing{},
	}
}

func tf(name string) gocode.Code    { return gocode.TF(name) }
func synth(name string) gocode.Code { return gocode.Synth(name) }
func fn(name string) gocode.Code    { return gocode.Ident{Package: gotype.FnPath, Name: name} }

func typeCode(t *gotype.Type) gocode.Code { return gocode.Type{Type: t} }

// noteUntyped reports something that goes through untyped Go.
func (t *translator) noteUntyped(format string, args ...any) {
	at := problem.Position{File: t.decl.Block.File.Path, Line: t.line}
	t.Untyped = append(t.Untyped, problem.New(t.decl.Block.Address, fmt.Sprintf(format, args...), at))
}

// fail reports something that Go cannot say.
func (t *translator) fail(line int, format string, args ...any) {
	at := problem.Position{File: t.decl.Block.File.Path, Line: line}
	t.Problems = append(t.Problems, problem.New("", fmt.Sprintf(format, args...), at))
}

// in reports whether the path in the block starts with these names.
func (t *translator) in(names ...string) bool {
	return len(t.path) >= len(names) && slices.Equal(t.path[:len(names)], names)
}

// enter goes into an argument or a nested block, and returns the way out.
func (t *translator) enter(item *hclwrite.Item, name string) (leave func()) {
	line, scope, path := t.line, t.scope, t.path
	t.line = item.Source
	t.path = append(t.path, name)
	construct := language.At(t.decl.kind(), t.path...)
	// Go writes the paths of ignore_changes as attributes of tf.Self.
	if construct != nil && construct.HasSelf || construct.Read() == language.AttributePaths {
		t.scope = t.scope.WithSelf(t.decl.Block)
	}
	return func() { t.line, t.scope, t.path = line, scope, path }
}

// enterKey goes into an entry of an object, and returns the way out.
func (t *translator) enterKey(key hclwrite.Expr) (leave func()) {
	name, _ := literalKey(key)
	t.keys = append(t.keys, name)
	return func() { t.keys = t.keys[:len(t.keys)-1] }
}

// bind makes a scope the current one, with a Go parameter for it. The name
// gets an underscore where Go needs it, which the HCL does not show.
func (t *translator) bind(s *model.Scope, name string, typ *gotype.Type) *parameter {
	for !t.isFreeName(name) && name != "_" {
		name += "_"
	}
	t.scope = s
	t.seen[name] = true
	t.params[s] = &parameter{name: &gocode.Name{Text: name}, typ: typ}
	return t.params[s]
}

// unbind ends the current scope, and returns its parameter as a closure declares
// it. Where the HCL names the variable, the Go has to say that name.
func (t *translator) unbind(paramType gocode.Code, named bool) gocode.Code {
	s, param := t.scope, t.params[t.scope]
	t.scope = s.Outer
	if param.captures {
		for t.seen[param.name.Text] {
			param.name.Text += "_"
		}
		t.seen[param.name.Text] = true
	}
	t.paramNames[param.name.Text] = true
	if !named && !param.used {
		return paramType
	}
	code := gocode.Seq{param.name, gocode.Text(" "), paramType}
	if named && layout.LoopName(param.name.Text) != s.Name && s.Name != "_" {
		code = append(code, gocode.Text(" /*"+layout.HintPrefix+layout.HintName+" "+s.Name+"*/"))
	}
	return code
}

// paramName returns the Go name for a loop's variable.
func paramName(name string) string {
	if name == "_" {
		return name
	}
	return strings.TrimRight(naming.Unexported(name), "_")
}

// useParam returns the parameter of a scope.
func (t *translator) useParam(s *model.Scope) gocode.Code {
	param := t.params[s]
	param.used = true
	if param.name.Text == "_" { // HCL can read a variable of this name, and Go cannot
		param.name.Text = "blank"
		param.captures = true
		t.seen[param.name.Text] = true
	}
	return t.use(param.name, s)
}

// use returns a Go variable, after making sure that no closure between here and
// its own scope, which is nil for the package's, hides it.
func (t *translator) use(name *gocode.Name, own *model.Scope) gocode.Code {
	for s := t.scope; s != own; s = s.Outer {
		if param := t.params[s]; param != nil && param.name.Text == name.Text {
			param.captures = true
		}
		t.seen[name.Text] = true
	}
	return name
}
