package plugin

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// A Body is the content of a block, or of an object of nested attributes. Equal
// bodies of one [Block] are one Body.
type Body struct {
	Fields []*Field // in order of name
	Type   cty.Type // an object with an attribute for each field

	dynamic bool // some field, at any depth, takes any type
}

// A Field is an attribute or a type of nested block.
type Field struct {
	Name string
	Type cty.Type // it may have optional attributes

	// Body is nil for an ordinary attribute.
	Body    *Body
	Nesting Nesting
	IsBlock bool
	// Min and Max limit the number of blocks. Zero is no limit.
	Min, Max int

	Required, Optional, Computed bool // of an attribute
	Secret                       bool // sensitive or write-only
}

// Nesting says how many of its Body a Field holds.
type Nesting int

// The nestings, by their numbers in the protocol. A Group is one block that is
// never null.
const (
	Single Nesting = iota + 1
	List
	Set
	Map
	Group
)

// Field returns the field with a name, or nil.
func (b *Body) Field(name string) *Field {
	i, found := slices.BinarySearchFunc(b.Fields, name, func(f *Field, name string) int { return strings.Compare(f.Name, name) })
	if !found {
		return nil
	}
	return b.Fields[i]
}

// Object returns a value of the body, in which all but the given fields are unset.
func (b *Body) Object(given map[string]cty.Value) cty.Value {
	all := make(map[string]cty.Value, len(b.Fields))
	for _, f := range b.Fields {
		value, isGiven := given[f.Name]
		switch {
		case isGiven:
			all[f.Name] = value
		case f.IsBlock:
			all[f.Name] = f.Sequence(nil)
		default:
			all[f.Name] = cty.NullVal(b.Type.AttributeType(f.Name))
		}
	}
	return cty.ObjectVal(all)
}

// Sequence returns the value of a field that holds these values of its Body. A
// Map, whose elements need labels, can only be empty.
func (f *Field) Sequence(objects []cty.Value) cty.Value {
	switch {
	case f.Nesting == Map && f.Type == cty.DynamicPseudoType:
		return cty.EmptyObjectVal
	case f.Nesting == Map:
		return cty.MapValEmpty(f.Body.Type)
	case f.Nesting == List && f.Type == cty.DynamicPseudoType:
		return cty.TupleVal(objects)
	case f.Nesting == List && len(objects) == 0:
		return cty.ListValEmpty(f.Body.Type)
	case f.Nesting == List:
		return cty.ListVal(objects)
	case f.Nesting == Set && len(objects) == 0:
		return cty.SetValEmpty(f.Body.Type)
	case f.Nesting == Set:
		return cty.SetVal(objects)
	case len(objects) > 0:
		return objects[0]
	case f.Nesting == Group:
		return f.Body.Object(nil)
	}
	return cty.NullVal(f.Body.Type)
}

// The numbers of the fields of the messages that describe a body.
const (
	blockAttributes = 2
	blockBlocks     = 3

	attributeName       = 1
	attributeType       = 2
	attributeRequired   = 4
	attributeOptional   = 5
	attributeComputed   = 6
	attributeSensitive  = 7
	attributeWriteOnly5 = 10
	attributeNested6    = 10
	attributeWriteOnly6 = 11

	objectAttributes = 1

	nestedName    = 1
	nestedBlock   = 2
	nestedNesting = 3 // in an object too
	nestedMin     = 4
	nestedMax     = 5
)

// A bodyDecoder decodes equal messages once. A firewall's rules unroll into
// tens of thousands of bodies, of which few differ.
type bodyDecoder struct {
	protocol int
	blocks   map[string]*Body
	err      error
}

func newBodyDecoder(protocol int) *bodyDecoder {
	return &bodyDecoder{protocol: protocol, blocks: map[string]*Body{}}
}

func (d *bodyDecoder) block(message []byte) *Body {
	if body := d.blocks[string(message)]; body != nil {
		return body
	}
	var all []*Field
	for number, value := range fields(message) {
		switch number {
		case blockAttributes:
			all = append(all, d.attribute(value.bytes))
		case blockBlocks:
			all = append(all, d.nestedBlock(value.bytes))
		}
	}
	body := newBody(all)
	d.blocks[string(message)] = body
	return body
}

func (d *bodyDecoder) attribute(message []byte) *Field {
	f := &Field{Type: cty.DynamicPseudoType}
	for number, value := range fields(message) {
		isSet := value.integer != 0
		switch {
		case number == attributeName:
			f.Name = string(value.bytes)
		case number == attributeType:
			f.Type = d.valueType(value.bytes)
		case number == attributeRequired:
			f.Required = isSet
		case number == attributeOptional:
			f.Optional = isSet
		case number == attributeComputed:
			f.Computed = isSet
		case number == attributeNested6 && d.protocol == 6:
			d.nestedAttributes(f, value.bytes)
		case number == attributeSensitive, number == attributeWriteOnly5, number == attributeWriteOnly6 && d.protocol == 6:
			f.Secret = f.Secret || isSet
		}
	}
	return f
}

func (d *bodyDecoder) valueType(text []byte) cty.Type {
	if string(text) == `"string"` { // by far the commonest
		return cty.String
	}
	t, err := ctyjson.UnmarshalType(text)
	if err != nil {
		d.err = err
		return cty.DynamicPseudoType
	}
	return t
}

func (d *bodyDecoder) nestedAttributes(f *Field, message []byte) {
	var all []*Field
	types := map[string]cty.Type{}
	var optional []string
	for number, value := range fields(message) {
		if number == objectAttributes {
			inner := d.attribute(value.bytes)
			all = append(all, inner)
			types[inner.Name] = inner.Type
			if !inner.Required {
				optional = append(optional, inner.Name)
			}
		}
	}
	f.Body = newBody(all)
	f.Nesting = Nesting(field(message, nestedNesting).integer)
	f.Type = f.Nesting.of(cty.ObjectWithOptionalAttrs(types, optional))
}

func (d *bodyDecoder) nestedBlock(message []byte) *Field {
	f := &Field{
		Name:    string(field(message, nestedName).bytes),
		Body:    d.block(field(message, nestedBlock).bytes),
		Nesting: Nesting(field(message, nestedNesting).integer),
		IsBlock: true,
		Min:     field(message, nestedMin).integer,
		Max:     field(message, nestedMax).integer,
	}
	f.Type = f.Nesting.of(f.Body.Type)
	if f.Body.dynamic && (f.Nesting == List || f.Nesting == Map) {
		f.Type = cty.DynamicPseudoType // its elements may differ in type
	}
	return f
}

// of returns the type that holds elements in this way.
func (n Nesting) of(element cty.Type) cty.Type {
	switch n {
	case List:
		return cty.List(element)
	case Set:
		return cty.Set(element)
	case Map:
		return cty.Map(element)
	}
	return element
}

func newBody(all []*Field) *Body {
	slices.SortFunc(all, func(a, b *Field) int { return strings.Compare(a.Name, b.Name) })
	body := &Body{Fields: all}
	types := make(map[string]cty.Type, len(all))
	for _, f := range all {
		if f.IsBlock {
			types[f.Name] = f.Type
			body.dynamic = body.dynamic || f.Body.dynamic
		} else {
			types[f.Name] = f.Type.WithoutOptionalAttributesDeep()
			body.dynamic = body.dynamic || f.Type.HasDynamicTypes()
		}
	}
	body.Type = cty.Object(types)
	return body
}
