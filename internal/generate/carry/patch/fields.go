package patch

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// synth.Variables and synth.Outputs declare a block for each field of a struct.

func (p *Program) declaresFields(call *ast.CallExpr) bool {
	importPath, name := p.Go.Callee(call)
	return importPath == gotype.SynthPath && (name == "Variables" || name == "Outputs")
}

// fieldNamed returns the Go name of the field with an HCL name, or "". The
// expression names one of the project's structs.
func (p *Program) fieldNamed(typeName ast.Expr, name string) string {
	if selector, ok := typeName.(*ast.SelectorExpr); ok {
		typeName = selector.Sel
	}
	ident, ok := typeName.(*ast.Ident)
	if !ok || p.Go.Object(ident) == nil {
		return ""
	}
	s, ok := p.Go.Object(ident).Type().Underlying().(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		if tagged, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("tf"), ","); tagged == name {
			return s.Field(i).Name()
		}
	}
	return ""
}

// variableField returns the Go for a variable that synth.Variables declares, or "" if it is out of reach.
func (s scope) variableField(b *block) string {
	own := b.was.site
	generic, ok := own.call.Fun.(*ast.IndexExpr)
	if !ok {
		return ""
	}
	field := s.fieldNamed(generic.Index, b.was.label())
	values := s.holder(own.outer, "inputs")
	if field == "" || values == "" {
		return ""
	}
	return values + "." + field
}

// mergeOutputField merges the value of an output that synth.Outputs declares.
func (m merger) mergeOutputField(b *block) {
	own := b.was.site.call
	old, now := m.outputValue(b.was), m.outputValue(b)
	if calleeName(own) != "Outputs" || old == nil || now == nil {
		return
	}
	for _, origin := range m.Go.Origins(gosrc.Value{Expr: own.Args[1]}, nil) {
		literal, ok := origin.Expr.(*ast.CompositeLit)
		if !ok {
			continue
		}
		if value := m.element(literal, m.fieldNamed(literal.Type, b.was.label())); value != nil {
			m.at = value.Pos()
			m.mergeTyped(origin.Part(value), old, now)
		}
	}
}

// mergeTyped merges a value that the sketch has as any and the project with a type of package tf.
func (m merger) mergeTyped(v gosrc.Value, old, now ast.Expr) {
	switch {
	case m.same(old, now), m.editLiterals(v, old, now):
	case isString(m.literal(now)):
		m.edits.Replace(v.Expr.Pos(), v.Expr.End(), slices.Concat(gosrc.Plain(m.tf("Str")+"("), m.render(now), gosrc.Plain(")")))
	default:
		m.merge(v, old, now)
	}
}

func (p *Patch) outputValue(b *block) ast.Expr {
	args := p.declaringCallIn(b.value()).(*ast.CallExpr).Args
	literal, _ := args[len(args)-1].(*ast.CompositeLit)
	return p.element(literal, "Value")
}

// element returns the value under a key of a literal, or nil. The literal may be nil.
func (p *Patch) element(literal *ast.CompositeLit, key string) ast.Expr {
	for i := 0; literal != nil && i < len(literal.Elts); i++ {
		if pair, ok := literal.Elts[i].(*ast.KeyValueExpr); ok && p.keyOf(pair) == key {
			return pair.Value
		}
	}
	return nil
}
