package model

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// TypeOf returns what is certain about the type of an expression. It never
// gives a type that the value may not have: where in doubt, it gives Any. The
// result is nil for null, and so is the Elem of an empty collection.
func (m *Module) TypeOf(x hclwrite.Expr, scope *Scope) *gotype.Type {
	if x == syntax.Invalid {
		return anyType
	}
	switch x := hclwrite.Unwrap(x).(type) {
	case hclwrite.Text, *hclwrite.Template:
		return stringType
	case *hclwrite.Number:
		return numberType
	case *hclwrite.Paren:
		return m.TypeOf(x.X, scope)
	case *hclwrite.Unary:
		return resultOf(language.Unary(x.Op).Type)
	case *hclwrite.Binary:
		return resultOf(language.Binary(x.Op).Type)
	case *hclwrite.Conditional:
		return m.typeOfConditional(x, scope)
	case *hclwrite.Tuple:
		var elem *gotype.Type
		for _, element := range x.Elements {
			elem = either(elem, m.TypeOf(element.X, scope))
		}
		return listOf(elem, gotype.Ordered)
	case *hclwrite.Object:
		return m.typeOfObject(x, scope)
	case *hclwrite.Call:
		return m.typeOfCall(x, scope)
	case *hclwrite.Splat:
		return listOf(m.TypeOf(x.Each, scope.InSplat(x)), gotype.Ordered)
	case *hclwrite.For:
		return m.typeOfFor(x, scope)
	default:
		t, steps := m.TypeOfStart(x, scope)
		for _, step := range steps {
			t = TypeOfStep(t, step)
		}
		return t
	}
}

// typeOfConditional returns the type that both branches are converted to, as
// far as it is certain that they are.
func (m *Module) typeOfConditional(x *hclwrite.Conditional, scope *Scope) *gotype.Type {
	then, otherwise := m.TypeOf(x.Then.X, scope), m.TypeOf(x.Else.X, scope)
	t := unified(then, otherwise)
	if !m.isFirm(x.Else.X, scope) {
		t = either(t, then)
	}
	if !m.isFirm(x.Then.X, scope) {
		t = either(t, otherwise)
	}
	return t
}

// isFirm reports whether an expression is made of literals, strings and variables
// alone. Any other may fail or be a null of no type, and then the engines convert
// no other value to its type.
func (m *Module) isFirm(x hclwrite.Expr, scope *Scope) bool {
	firm := true
	Walk(x, scope, func(x hclwrite.Expr, scope *Scope) bool {
		switch x := x.(type) {
		case hclwrite.Text, *hclwrite.Number, *hclwrite.Paren, *hclwrite.Tuple:
		case *hclwrite.Name:
			firm = firm && !syntax.IsVariable(x)
		case *hclwrite.Template:
			return hclwrite.Unwrap(x) != x // one that fails is still a string
		case *hclwrite.Object:
			firm = firm && hasOnlyLiteralKeys(x)
		default:
			r, _ := m.Resolve(x, scope)
			firm = firm && r.Block != nil && r.Block.Kind == "variable" && len(r.Steps) == 0
		}
		return firm
	})
	return firm
}

func resultOf(t cty.Type) *gotype.Type {
	if t == cty.Bool {
		return boolType
	}
	return numberType
}

// maxFields is the size above which an object literal counts as a map, so that
// finding a field stays cheap.
const maxFields = 200

// typeOfObject gives an object with literal keys a struct, and any other a map.
func (m *Module) typeOfObject(x *hclwrite.Object, scope *Scope) *gotype.Type {
	var elem *gotype.Type
	record := &gotype.Struct{}
	isRecord := len(x.Entries) > 0 && len(x.Entries) <= maxFields
	for _, entry := range x.Entries {
		t := m.TypeOf(entry.Value, scope)
		elem = either(elem, t)
		name, _ := syntax.Key(entry.Key)
		isRecord = isRecord && language.IsIdentifier(name) && record.Field(name) == nil
		if isRecord {
			record.Fields = append(record.Fields, &gotype.Field{Name: name, Type: t})
		}
	}
	if isRecord {
		return objectOf(record.Fields)
	}
	return mapOf(elem)
}

func (m *Module) typeOfFor(x *hclwrite.For, scope *Scope) *gotype.Type {
	value := m.TypeOf(x.Value, scope.InLoop(&x.Loop))
	switch {
	case x.Key == nil:
		return listOf(value, gotype.Ordered)
	case x.Group:
		return mapOf(listOf(value, gotype.Ordered))
	}
	return mapOf(value)
}

// TypeOfStart returns the type of what a chain of steps starts with, and the
// steps that follow. The expression is a name, an attribute, an index, or nil for
// the element of a splat.
func (m *Module) TypeOfStart(x hclwrite.Expr, scope *Scope) (*gotype.Type, []hclwrite.Expr) {
	if r, ok := m.Resolve(x, scope); ok {
		return m.typeOfReference(r), r.Steps
	}
	base, steps := syntax.Steps(x)
	switch {
	case base == nil, base == syntax.Invalid:
		return anyType, steps
	case syntax.Word(base) == "null":
		return nil, steps
	case syntax.Word(base) != "":
		return boolType, steps
	}
	return m.TypeOf(base, scope), steps
}

// TypeOfStep returns the type of an attribute or an index of a value.
func TypeOfStep(t *gotype.Type, step hclwrite.Expr) *gotype.Type {
	index, isIndex := step.(*hclwrite.Index)
	switch {
	case is(t, gotype.Map), is(t, gotype.List) && isIndex:
		return t.Elem
	case !is(t, gotype.Object):
		return anyType
	}
	name := syntax.StepName(step)
	if isIndex && name == "" {
		number, isLiteral := index.Key.(*hclwrite.Number)
		if !isLiteral {
			return ElemOf(t)
		}
		name = number.Text
	}
	if f := t.Struct.Field(name); f != nil {
		return f.Type
	}
	return anyType
}

func (m *Module) typeOfReference(r Reference) *gotype.Type {
	switch {
	case r.Variable != nil:
		return m.TypeOfVariable(r.Variable)
	case r.Block != nil:
		return m.TypeOfBlock(r.Block)
	case r.Address == "terraform.applying", r.Address == "tofu.applying":
		return boolType
	case r.IsBuiltin():
		return stringType
	}
	return anyType
}

// TypeOfVariable returns the type of the name that a scope binds.
func (m *Module) TypeOfVariable(s *Scope) *gotype.Type {
	if s.typ == nil {
		s.typ = m.inferVariable(s)
	}
	return s.typ
}

func (m *Module) inferVariable(s *Scope) *gotype.Type {
	switch {
	case s.Role == Count:
		return objectOf([]*gotype.Field{{Name: "index", Type: numberType}})
	case s.Role == Self:
		return m.TypeOfInstance(s.Block)
	case s.Collection == nil:
		return anyType
	}
	collection := m.TypeOf(s.Collection, s.Around)
	key, value := keyOf(collection), ElemOf(collection)
	if value == nil {
		value = anyType
	}
	switch s.Role {
	case LoopKey:
		return key
	case LoopValue:
		return value
	case SplatElement:
		if ShapeOf(collection) == Sequence {
			return value
		}
		return collection
	case Each:
		// Only an import block can go over a list, where the key is a number.
		if !is(key, gotype.Number) {
			key = stringType
		}
	}
	return objectOf([]*gotype.Field{{Name: "key", Type: key}, {Name: "value", Type: value}})
}

// TypeOfBlock returns the type of a reference to a block: a list with count, and a map with for_each.
func (m *Module) TypeOfBlock(b *Block) *gotype.Type {
	instance := m.TypeOfInstance(b)
	switch repetition := b.Repetition(); {
	case repetition == nil:
		return instance
	case repetition.Name == "count":
		return listOf(instance, gotype.Ordered)
	}
	return mapOf(instance)
}

// TypeOfInstance returns the type of one instance of a block, or of the value of
// a variable, a local or an output. A type in the block's Schema is taken on trust.
func (m *Module) TypeOfInstance(b *Block) *gotype.Type {
	if b.Schema.Value != nil {
		return b.Schema.Value
	}
	t, known := m.types[b]
	if !known {
		m.types[b] = anyType // in a cycle, this is what the block sees of itself
		t = m.inferInstance(b)
		m.types[b] = t
	}
	return t
}

func (m *Module) inferInstance(b *Block) *gotype.Type {
	switch {
	case b.Kind == "variable", b.Kind == "output" && b.Constraint() != nil:
		// A default says nothing of the type, since a caller can pass any value.
		if t := ParseType(b.Constraint()); t != nil {
			return t
		}
	case b.Value() != nil:
		return m.TypeOf(b.Value(), nil)
	case m.Callee(b) != nil:
		return m.Callee(b).TypeOfOutputs()
	}
	return anyType
}

// TypeOfOutputs returns an object with a field for each output of the module.
func (m *Module) TypeOfOutputs() *gotype.Type {
	var fields []*gotype.Field
	for _, output := range m.OfKind("output") {
		fields = append(fields, &gotype.Field{Name: output.Name(), Type: m.TypeOfInstance(output), Sensitive: output.IsTrue("sensitive")})
	}
	return objectOf(fields)
}
