package lower

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A typeContext is where in a type constraint a part stands.
type typeContext struct {
	words     []string       // that refine it
	hints     []string       // for the line breaks of its calls
	enclosing []reflect.Type // structs
}

func (c typeContext) call(name string, args ...hclwrite.Expr) *hclwrite.Call {
	gap := func(punctuation byte) hclwrite.Gap {
		if slices.Contains(c.hints, layout.TypeBreak(name, punctuation)) {
			return hclwrite.LineBreak
		}
		return nil
	}
	call := &hclwrite.Call{Name: name, List: hclwrite.List{Close: gap(')')}}
	before := byte('(')
	for _, arg := range args {
		call.Elements = append(call.Elements, hclwrite.Element{Before: gap(before), X: arg})
		before = ','
	}
	return call
}

// field returns the context of a struct's field.
func (c typeContext) field(s *expr.Struct, f *expr.Field, hints []string) typeContext {
	return typeContext{words: expr.FormWords(f.Words), hints: hints, enclosing: append(slices.Clip(c.enclosing), s.Type)}
}

// typeExpr returns the type constraint that a Go type stands for.
func (l *lowering) typeExpr(t reflect.Type, c typeContext) hclwrite.Expr {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case slices.Contains(c.enclosing, t):
		l.fail("the type %s contains itself, which Terraform's types cannot; use tf.Any for the inner part", t)
		return syntax.Invalid
	case t.Kind() != reflect.Struct:
		l.fail("a Go %s is not a Terraform type; use a type of package tf, or a struct of them", t)
		return syntax.Invalid
	case !expr.IsValue(t):
		return l.structType(expr.StructOf(t), c)
	}
	if why := expr.Renamed(t); why != "" {
		l.fail("%s", why)
		return syntax.Invalid
	}
	form, elem := expr.ValueForm(t)
	form = strings.ToLower(form)
	if len(c.words) > 0 && (form == "list" || form == "any") {
		form = c.words[0]
		c.words = c.words[1:]
	}
	switch {
	case elem != nil && (form == "list" || form == "set" || form == "map"):
		return c.call(form, l.typeExpr(elem, c))
	case elem == nil && form == "object":
		return c.call(form, &hclwrite.Object{})
	case elem == nil && form == "tuple":
		return c.call(form, &hclwrite.Tuple{})
	case elem != nil || !slices.Contains([]string{"string", "number", "bool", "any"}, form):
		l.fail("a %s cannot have the type %s; correct the Go type or its form", t, form)
	}
	return &hclwrite.Name{Text: form}
}

func (l *lowering) structType(s *expr.Struct, c typeContext) hclwrite.Expr {
	lay, defaultsLayout := l.stack.run.reader.Struct(l.block.Site, s.Type.PkgPath(), s.Type.Name())
	if lay == nil {
		lay = &source.Node{Style: layout.Default}
	}
	order := keyedSequence(nil, lay, len(s.Fields), true, func(i int) string { return s.Fields[i].GoName })
	if lay.Has(layout.Inline) || s.Tuple {
		order.flatten()
	}
	if s.Tuple {
		tuple := &hclwrite.Tuple{}
		for i, f := range s.Fields {
			tuple.Elements = append(tuple.Elements, hclwrite.Element{Before: order.before(i), X: l.typeExpr(f.Type, c.field(s, f, nil))})
		}
		tuple.Close = order.before(len(s.Fields))
		return c.call("tuple", tuple)
	}

	defaults, err := s.Defaults()
	if err != nil {
		l.fail("%v", err)
	}
	object := newObject(&order, lay)
	for i, p := range order.places {
		f := s.Fields[p.index]
		if !language.IsIdentifier(f.Name) {
			l.fail("%q is not a valid name for an attribute of %s; %s", f.Name, s.Type, language.NameRule)
		}
		inner := c.field(s, f, p.hints)
		constraint := l.typeExpr(f.Type, inner)
		if value := defaults[f]; value != nil {
			constraint = inner.call("optional", constraint, l.expr(value, defaultsLayout.Keyed(f.GoName), 0))
		} else if f.Has("optional") {
			constraint = inner.call("optional", constraint)
		}
		object.Entries[i].Key = &hclwrite.Name{Text: f.Name}
		object.Entries[i].Value = constraint
	}
	return c.call("object", object)
}
