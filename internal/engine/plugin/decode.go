package plugin

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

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
