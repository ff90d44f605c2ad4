package translate

import (
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

func isStringLiteral(element hclwrite.Element) bool {
	_, ok := syntax.Text(element.X)
	return ok
}

func isPlainLiteral(element hclwrite.Element) bool {
	literal, _ := plainLiteral(element.X)
	return literal != nil
}

// slice writes a tuple as a Go slice.
func (t *translator) slice(x *hclwrite.Tuple) *gocode.List {
	head := gocode.Text("[]any")
	if len(x.Elements) > 0 && every(x.Elements, isStringLiteral) {
		head = "[]string"
	}
	return list(head, "{}", &x.List, layout.ListComma, func(_ int, element hclwrite.Expr) gocode.Code { return t.loose(element) })
}

func (t *translator) tuple(x *hclwrite.Tuple, want *gotype.Type) (gocode.Code, *gotype.Type) {
	var head gocode.Code
	write := func(_ int, element hclwrite.Expr) gocode.Code { return t.value(element, want.Elem) }
	loose := func(_ int, element hclwrite.Expr) gocode.Code { return t.loose(element) }
	switch {
	case isTuple(want) && len(want.Struct.Fields) == len(x.Elements) && !every(x.Elements, isIndexElement):
		return list(typeCode(want), "{}", &x.List, layout.ListComma, func(i int, element hclwrite.Expr) gocode.Code {
			return gocode.Keyed(want.Struct.Fields[i].GoName, t.value(element, want.Struct.Fields[i].Type))
		}), want
	case want.Kind != gotype.List, !isKnown(want.Elem) && !every(x.Elements, t.isUntypedElement):
		return t.slice(x), goAnyType
	case len(x.Elements) == 0:
		head = gocode.Generic(tf("ListOf"), want.Elem)
	case want.Elem.Kind == gotype.String && every(x.Elements, isStringLiteral):
		head, write = tf("Strs"), loose
	case want.Elem.Kind == gotype.String && slices.ContainsFunc(x.Elements, isPlainLiteral):
		head, write = tf("Strings"), loose
	default:
		head = tf("ListOf")
	}
	return list(head, "()", &x.List, layout.ListComma, write), want
}

func isIndexElement(element hclwrite.Element) bool {
	_, ok := withoutParens(element.X).(*hclwrite.Index)
	return ok
}

func (t *translator) isUntypedElement(element hclwrite.Element) bool { return t.isUntyped(element.X) }

// isUntyped reports whether an expression is a tf.Any with no conversion.
func (t *translator) isUntyped(x hclwrite.Expr) bool {
	_, isObject := x.(*hclwrite.Object)
	return !isObject && !isKnown(t.writtenType(x))
}

func (t *translator) object(x *hclwrite.Object, want *gotype.Type) (gocode.Code, *gotype.Type) {
	switch {
	case !hasDistinctKeys(x):
		return t.pairs(x, elemOf(want)), mapOf(elemOf(want))
	case len(x.Entries) == 0 && len(x.Close) == 0 && want.Kind != gotype.List && !isScalar(want):
		return gocode.Call(gocode.Generic(tf("Empty"), want)), want
	case want.Kind == gotype.Object && fitsStruct(x, want):
		return t.structLiteral(typeCode(want), x, want.Struct), want
	case want.Kind == gotype.Map && is(want.Elem, gotype.String):
		return gocode.Call(tf("StringMap"), t.mapLiteral(tf("Object"), x, goAnyType)), want
	case want.Kind == gotype.Map && (isKnown(want.Elem) || every(x.Entries, func(e hclwrite.Entry) bool { return t.isUntyped(e.Value) })):
		head := typeCode(&gotype.Type{Kind: gotype.GoMap, Elem: want.Elem})
		return gocode.Call(tf("MapOf"), t.mapLiteral(head, x, want.Elem)), want
	}
	return t.mapLiteral(tf("Object"), x, goAnyType), goAnyType
}

// fitsStruct reports whether a struct literal gives the same object back. One
// that copies every field of a reference would become that reference.
func fitsStruct(x *hclwrite.Object, want *gotype.Type) bool {
	copies := 0
	for _, entry := range x.Entries {
		if syntax.Word(entry.Key) == "" || want.Struct.Field(syntax.Word(entry.Key)) == nil {
			return false
		}
		if attr, ok := withoutParens(entry.Value).(*hclwrite.Attr); ok && attr.Name == syntax.Word(entry.Key) {
			copies++
		}
	}
	return !want.Pointer && len(x.Entries) > 0 && copies < len(want.Struct.Fields)
}

// entries returns the Go list for the entries of an object.
func entries(head gocode.Code, brackets string, x *hclwrite.Object, write func(hclwrite.Entry) gocode.Code) *gocode.List {
	out := &gocode.List{Head: head, Brackets: brackets, Items: make([]gocode.Item, len(x.Entries)), Close: x.Close}
	for i, entry := range x.Entries {
		out.Items[i] = gocode.Item{Before: entry.Before, Code: write(entry)}
	}
	out.ChooseLike(x)
	return out
}

func (t *translator) structLiteral(head gocode.Code, x *hclwrite.Object, s *gotype.Struct) gocode.Code {
	return entries(head, "{}", x, func(entry hclwrite.Entry) gocode.Code {
		f := s.Field(syntax.Word(entry.Key))
		defer t.enterKey(entry.Key)()
		return gocode.Keyed(f.GoName, t.value(entry.Value, f.Type))
	})
}

func (t *translator) mapLiteral(head gocode.Code, x *hclwrite.Object, elem *gotype.Type) gocode.Code {
	return entries(head, "{}", x, func(entry hclwrite.Entry) gocode.Code {
		defer t.enterKey(entry.Key)()
		return gocode.Keyed(goKey(entry.Key), elideType(t.value(entry.Value, elem), elem))
	})
}

// elideType drops the type of a struct literal inside a literal that implies it.
func elideType(code gocode.Code, elem *gotype.Type) gocode.Code {
	literal, ok := withoutSlot(code).(*gocode.List)
	if !ok || elem.Kind != gotype.Object || literal.Brackets != "{}" {
		return code
	}
	literal.Head = gocode.Text("")
	return literal
}

// goKey returns a literal key as a Go string, which is raw if HCL quotes it needlessly.
func goKey(key hclwrite.Expr) string {
	text, _ := literalKey(key)
	if syntax.Word(key) == "" && language.IsIdentifier(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// pairs writes an object whose keys are computed or repeated.
func (t *translator) pairs(x *hclwrite.Object, elem *gotype.Type) gocode.Code {
	return entries(gocode.Generic(tf("Pairs"), elem), "()", x, func(entry hclwrite.Entry) gocode.Code {
		key := entry.Key
		if _, literal := literalKey(key); literal {
			return gocode.Call(tf("Pair"), gocode.Text(goKey(key)), t.loose(entry.Value))
		}
		if address, ok := staticAddress(key); ok {
			t.fail(t.line, "the key %s could be a reference or a name, so the engines refuse it; write (%[1]s) or %[1]q", address)
		}
		if paren, ok := key.(*hclwrite.Paren); ok && len(paren.Open)+len(paren.Close) == 0 {
			switch paren.X.(type) {
			case *hclwrite.Attr, *hclwrite.Index, *hclwrite.Name:
				key = paren.X // synthesis adds these parentheses
			}
		}
		return gocode.Call(tf("Pair"), t.loose(key), t.loose(entry.Value))
	})
}
