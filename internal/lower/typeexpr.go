package lower

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/expr"
	"github.com/tfgo-dev/tfgo/internal/layout"
	"github.com/tfgo-dev/tfgo/internal/source"
)

// formWords returns the words of a tag or a tf.Form that refine a type.
func formWords(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return word != "set" && word != "list" && word != "object" && word != "tuple"
	})
}

func typeCall(name string, args ...hclwrite.Expr) *hclwrite.Call {
	call := &hclwrite.Call{Name: name}
	for _, arg := range args {
		call.Elements = append(call.Elements, hclwrite.Element{X: arg})
	}
	return call
}

// typeExpr returns the type constraint that a Go type stands for.
func (l *lowering) typeExpr(t reflect.Type, words []string, enclosing []reflect.Type) hclwrite.Expr {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case slices.Contains(enclosing, t):
		l.fail("the type %s contains itself, which Terraform's types cannot; use tf.Any for the inner part", t)
		return null
	case t.Kind() != reflect.Struct:
		l.fail("a Go %s is not a Terraform type; use a type of package tf, or a struct of them", t)
		return null
	case !expr.IsValue(t):
		return l.structType(expr.StructOf(t), append(enclosing, t))
	}
	form, elem := expr.ValueForm(t)
	form = strings.ToLower(form)
	if len(words) > 0 && (form == "list" || form == "any") {
		form, words = words[0], words[1:]
	}
	switch {
	case elem != nil && (form == "list" || form == "set" || form == "map"):
		return typeCall(form, l.typeExpr(elem, words, enclosing))
	case elem == nil && form == "object":
		return typeCall(form, &hclwrite.Object{})
	case elem == nil && form == "tuple":
		return typeCall(form, &hclwrite.Tuple{})
	case elem != nil || !slices.Contains([]string{"string", "number", "bool", "any"}, form):
		l.fail("a %s cannot have the type %s; correct the Go type or its form", t, form)
	}
	return &hclwrite.Name{Text: form}
}

func (l *lowering) structType(s *expr.Struct, enclosing []reflect.Type) hclwrite.Expr {
	var lay, defaultsLayout *source.Node
	if s.Type.PkgPath() == l.block.Site.Package {
		lay, defaultsLayout = l.stack.run.reader.Struct(l.block.Site, s.Type.Name())
	}
	if lay == nil {
		lay = &source.Node{Style: layout.Default}
	}
	order := keyedSequence(lay, len(s.Fields), func(i int) string { return s.Fields[i].GoName })
	if lay.Has(layout.Inline) || s.Tuple {
		order.flatten()
	}
	if s.Tuple {
		tuple := &hclwrite.Tuple{}
		for i, f := range s.Fields {
			tuple.Elements = append(tuple.Elements, hclwrite.Element{Before: order.before(i), X: l.typeExpr(f.Type, formWords(f.Words), enclosing)})
		}
		tuple.Close = order.before(len(s.Fields))
		return typeCall("tuple", tuple)
	}

	object, defaults := newObject(&order, lay), defaultsOf(s.Type)
	for i, p := range order.places {
		f := s.Fields[p.index]
		if !expr.IsIdentifier(f.Name) {
			l.fail("%q is not a valid name for an attribute of %s; %s", f.Name, s.Type, nameRule)
		}
		constraint := l.typeExpr(f.Type, formWords(f.Words), enclosing)
		if value := defaults[f]; value != nil {
			constraint = typeCall("optional", constraint, l.expr(value, defaultsLayout.Keyed(f.GoName), 0))
		} else if f.Has("optional") {
			constraint = typeCall("optional", constraint)
		}
		object.Entries[i].Key, object.Entries[i].Value = &hclwrite.Name{Text: f.Name}, constraint
	}
	return typeCall("object", object)
}

// defaultsOf returns the fields that a struct's Defaults method sets.
func defaultsOf(t reflect.Type) map[*expr.Field]*expr.Node {
	method := reflect.New(t).MethodByName("Defaults")
	if !method.IsValid() || method.Type().NumIn() != 0 || method.Type().NumOut() != 1 {
		return nil
	}
	defaults := map[*expr.Field]*expr.Node{}
	if n := expr.Of(method.Call(nil)[0].Interface()); n != nil && n.Kind == expr.Object && n.Detail != nil {
		for i, f := range n.Fields {
			defaults[f] = n.Args[2*i+1]
		}
	}
	return defaults
}
