package schema

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"maps"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// Compact converts every provider in a set of schemas. The keys of the result
// are short addresses.
func Compact(all *tfjson.ProviderSchemas) map[Address]*Provider {
	providers := map[Address]*Provider{}
	for _, source := range sortedKeys(all.Schemas) {
		if address, err := ParseAddress(source); err == nil {
			providers[address.Short()] = compact(orZero(all.Schemas[source]))
		}
	}
	return providers
}

// A compactor builds one Provider.
type compactor struct {
	Provider
	ids    map[string]BodyID
	key    []byte
	digest hash.Hash

	inConfig bool // at work on the provider's own configuration
}

// credential matches the settings with which a provider signs in. Most schemas do
// not mark them sensitive, since the engines never show a provider's settings.
var credential = regexp.MustCompile(`(^|_)(password|token|secret|key_pem|(secret|client|api)_key)$`)

func compact(in *tfjson.ProviderSchema) *Provider {
	c := &compactor{ids: map[string]BodyID{}, digest: sha256.New()}
	config := orZero(orZero(in.ConfigSchema).Block)
	c.inConfig = true
	c.Config = c.block(config, allowsAttributesAsBlocks(config))
	c.inConfig = false
	c.addAll(Resource, in.ResourceSchemas)
	c.addAll(Data, in.DataSourceSchemas)
	c.addAll(Ephemeral, in.EphemeralResourceSchemas)
	for _, typ := range sortedKeys(in.ActionSchemas) {
		c.add(Action, typ, orZero(orZero(in.ActionSchemas[typ]).Block))
	}
	for _, name := range sortedKeys(in.Functions) {
		c.addFunction(name, orZero(in.Functions[name]))
	}
	c.digest.Write(fmt.Append(nil, c.Config, c.Blocks, c.Functions))
	provider := c.Provider
	provider.Digest = fmt.Sprintf("%x", c.digest.Sum(nil))
	return &provider
}

func (c *compactor) addAll(kind string, schemas map[string]*tfjson.Schema) {
	for _, typ := range sortedKeys(schemas) {
		c.add(kind, typ, orZero(orZero(schemas[typ]).Block))
	}
}

func (c *compactor) add(kind, typ string, in *tfjson.SchemaBlock) {
	body := c.block(in, allowsAttributesAsBlocks(in))
	c.Blocks = append(c.Blocks, Block{kind, typ, in.Description, in.Deprecated, body})
}

func (c *compactor) addFunction(name string, in *tfjson.FunctionSignature) {
	f := Function{
		Name:        name,
		Description: cmp.Or(in.Description, in.Summary),
		Deprecated:  in.DeprecationMessage != "",
		Variadic:    in.VariadicParameter != nil,
		Result:      c.value(in.ReturnType, false),
	}
	params := in.Parameters
	if f.Variadic {
		params = append(slices.Clip(params), in.VariadicParameter)
	}
	for _, param := range params {
		param = orZero(param)
		f.Params = append(f.Params, Field{Name: param.Name, Type: c.value(param.Type, true)})
	}
	c.Functions = append(c.Functions, f)
}

// collections maps the nesting modes that tfgo knows to Type.Collections. A
// block of another mode is left out, and so is written untyped.
var collections = map[tfjson.SchemaNestingMode]string{"single": "", "group": "", "list": List, "set": Set, "map": Map}

func (c *compactor) block(in *tfjson.SchemaBlock, attributesAsBlocks bool) BodyID {
	body := c.attributes(in.Attributes, attributesAsBlocks)
	for _, name := range sortedKeys(in.NestedBlocks) {
		nested := orZero(in.NestedBlocks[name])
		collection, known := collections[nested.NestingMode]
		if !known || in.Attributes[name] != nil {
			continue
		}
		inner := orZero(nested.Block)
		required := nested.MinItems > 0
		body = append(body, Field{
			Name:        name,
			Description: inner.Description,
			Type:        Type{collection, Object, c.block(inner, attributesAsBlocks)},
			Flags:       Nested | when(required, Required) | when(!required, Optional) | when(inner.Deprecated, Deprecated),
			Min:         int(nested.MinItems),
			Max:         int(nested.MaxItems),
		})
	}
	return c.intern(body)
}

func (c *compactor) attributes(in map[string]*tfjson.SchemaAttribute, attributesAsBlocks bool) Body {
	body := make(Body, 0, len(in))
	for _, name := range sortedKeys(in) {
		attr := orZero(in[name])
		f := Field{Name: name, Description: attr.Description}
		sensitive := attr.Sensitive || c.inConfig && cty.String.Equals(attr.AttributeType) && credential.MatchString(name)
		f.Flags = when(attr.Required, Required) | when(attr.Optional, Optional) | when(attr.Computed, Computed) |
			when(sensitive, Sensitive) | when(attr.WriteOnly, WriteOnly) | when(attr.Deprecated, Deprecated)
		switch nested := attr.AttributeNestedType; {
		case nested != nil:
			if collection, known := collections[nested.NestingMode]; known {
				f.Type = Type{collection, Object, c.intern(c.attributes(nested.Attributes, false))}
			}
		case attributesAsBlocks && f.Is(Required|Optional):
			f = c.maybeBlocks(f, attr.AttributeType)
		default:
			f.Type = c.value(attr.AttributeType, f.Is(Required|Optional))
		}
		body = append(body, f)
	}
	return body
}

// maybeBlocks gives a settable attribute its type. A list or set of objects may
// be written as blocks, in which every field is optional.
func (c *compactor) maybeBlocks(f Field, t cty.Type) Field {
	isSequence := t.IsListType() || t.IsSetType()
	if !isSequence || !t.ElementType().IsObjectType() {
		f.Type = c.value(t, true)
		return f
	}
	var body Body
	fields := t.ElementType().AttributeTypes()
	for _, name := range sortedKeys(fields) {
		body = append(body, c.maybeBlocks(Field{Name: name, Flags: Optional}, fields[name]))
	}
	f.Flags |= Nested | Assignable
	f.Type = Type{collection(t), Object, c.intern(body)}
	return f
}

func (c *compactor) value(t cty.Type, settable bool) Type {
	switch {
	case t.IsCollectionType():
		elem := c.value(t.ElementType(), settable)
		elem.Collections = collection(t) + elem.Collections
		return elem
	case t.IsObjectType():
		var body Body
		for _, name := range sortedKeys(t.AttributeTypes()) {
			flags := Computed
			if settable {
				flags = cmp.Or(when(t.AttributeOptional(name), Optional), Required)
			}
			body = append(body, Field{Name: name, Type: c.value(t.AttributeType(name), settable), Flags: flags})
		}
		return Type{Leaf: Object, Body: c.intern(body)}
	case t.IsPrimitiveType():
		return Type{Leaf: primitives[t]}
	}
	return Type{Leaf: Dynamic}
}

var primitives = map[cty.Type]Leaf{cty.String: String, cty.Number: Number, cty.Bool: Bool}

func collection(t cty.Type) string {
	switch {
	case t.IsListType():
		return List
	case t.IsSetType():
		return Set
	}
	return Map
}

// allowsAttributesAsBlocks follows the engines, which accept blocks for
// attributes only in a schema that the old provider SDK could have made.
func allowsAttributesAsBlocks(in *tfjson.SchemaBlock) bool {
	for _, attr := range in.Attributes {
		attr = orZero(attr)
		t := attr.AttributeType
		if attr.AttributeNestedType != nil || t.IsObjectType() || t.IsTupleType() {
			return false
		}
		if !t.IsCollectionType() {
			continue
		}
		elem := t.ElementType()
		if t.IsMapType() && elem.IsObjectType() || elem.IsCollectionType() && !elem.ElementType().IsPrimitiveType() {
			return false
		}
	}
	for _, nested := range in.NestedBlocks {
		if !allowsAttributesAsBlocks(orZero(orZero(nested).Block)) {
			return false
		}
	}
	return true
}

// intern returns the one ID of all bodies equal to this one.
func (c *compactor) intern(body Body) BodyID {
	slices.SortFunc(body, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	c.key = binary.AppendUvarint(c.key[:0], uint64(len(body)))
	for _, f := range body {
		for _, text := range []string{f.Name, f.Description, f.Type.Collections} {
			c.key = append(binary.AppendUvarint(c.key, uint64(len(text))), text...)
		}
		for _, number := range []int{int(f.Type.Leaf), int(f.Type.Body), int(f.Flags), f.Min, f.Max} {
			c.key = binary.AppendVarint(c.key, int64(number))
		}
	}
	id, known := c.ids[string(c.key)]
	if !known {
		id = BodyID(len(c.Bodies))
		c.ids[string(c.key)] = id
		c.Bodies = append(c.Bodies, body)
		c.digest.Write(c.key)
	}
	return id
}

func when(on bool, flags Flags) Flags {
	if on {
		return flags
	}
	return 0
}

func sortedKeys[V any](m map[string]V) []string {
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}

// orZero stands in for the parts of a schema that are null or missing.
func orZero[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}
