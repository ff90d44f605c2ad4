package importer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A translator writes the Go for one declaration.
type translator struct {
	*directory
	decl      *decl
	scope     *scope
	seen      map[string]bool // the Go names used inside closures
	path      []string        // the enclosing nested blocks, and the argument
	line      int
	guarded   bool         // inside try or can
	unchecked bool         // synthesis would refuse the block, as might the engine
	strays    hclwrite.Gap // comments that have no place of their own yet
}

func tf(name string) gocode.Code    { return gocode.Ident{Package: gotype.TFPath, Name: name} }
func fn(name string) gocode.Code    { return gocode.Ident{Package: gotype.FnPath, Name: name} }
func synth(name string) gocode.Code { return gocode.Ident{Package: gotype.SynthPath, Name: name} }

func typeCode(t *gotype.Type) gocode.Code { return gocode.Type{Type: t} }

// note adds a line to the report.
func (t *translator) note(kind NoteKind, format string, args ...any) {
	t.notes = append(t.notes, Note{
		Kind: kind, File: filepath.ToSlash(t.decl.file.path()), Line: t.line,
		Address: t.decl.address, Text: fmt.Sprintf(format, args...),
	})
}

// mismatch reports what synthesis would refuse, and turns its checks off for the block.
func (t *translator) mismatch(format string, args ...any) {
	t.unchecked = true
	t.note(Mismatch, format, args...)
}

// in reports whether the path in the block starts with these names.
func (t *translator) in(names ...string) bool {
	return len(t.path) >= len(names) && slices.Equal(t.path[:len(names)], names)
}

// enter goes into an argument or a nested block, and returns the way out.
func (t *translator) enter(item *hclwrite.Item, name string) (leave func()) {
	line, outer := t.line, t.scope
	t.line, t.path = item.Source, append(t.path, name)
	if t.decl.kind != "local" && t.scope.lookup("self") == nil && t.hasSelf() {
		t.scope = &scope{outer: outer, name: "self", role: selfVariable, typ: t.instanceType(t.decl)}
	}
	return func() { t.line, t.scope, t.path = line, outer, t.path[:len(t.path)-1] }
}

func (t *translator) hasSelf() bool {
	return t.in("provisioner") || t.in("connection") || t.in("lifecycle", "postcondition") || t.in("lifecycle", "ignore_changes")
}

// bind makes a scope the current one, with a Go parameter for it. The name
// gets an underscore where Go needs it, which the HCL does not show.
func (t *translator) bind(s *scope, name string) {
	for !t.isFreeName(name) && name != "_" {
		name += "_"
	}
	s.outer, s.param = t.scope, &gocode.Name{Text: name}
	t.scope, t.seen[name] = s, true
}

// unbind ends the current scope, and returns its parameter as a closure declares it.
func (t *translator) unbind(paramType gocode.Code, named bool) gocode.Code {
	s := t.scope
	t.scope = s.outer
	if s.captures {
		for t.seen[s.param.Text] {
			s.param.Text += "_"
		}
		t.seen[s.param.Text] = true
	}
	if !named && !s.used {
		return paramType
	}
	param := gocode.Seq{s.param, gocode.Text(" "), paramType}
	if named && layout.LoopName(s.param.Text) != s.name && s.name != "_" {
		param = append(param, gocode.Text(" /*"+layout.HintPrefix+layout.HintName+" "+s.name+"*/"))
	}
	return param
}

// paramName returns the Go name for a loop's variable.
func paramName(name string) string {
	if name == "_" {
		return name
	}
	return strings.TrimRight(naming.Unexported(name), "_")
}

// use returns a Go variable, after making sure that no closure between here and
// its own scope, which is nil for the package's, hides it.
func (t *translator) use(name *gocode.Name, own *scope) gocode.Code {
	if own != nil {
		if own.used = true; name.Text == "_" {
			name.Text, own.captures = "blank", true
			t.seen[name.Text] = true
		}
	}
	for s := t.scope; s != own; s = s.outer {
		s.captures = s.captures || s.param != nil && s.param.Text == name.Text
		t.seen[name.Text] = true
	}
	return name
}
