package vet

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// A shaper does what an engine does before it asks a provider: it gives the
// values that are set the exact types of the schema. What does not fit becomes
// unknown, so that the provider still sees the rest.
type shaper struct {
	// isGuessed says that the block comes from JSON, where nested blocks cannot be
	// told from values. A misfit may then be tfgo's own.
	isGuessed bool
	misfits   []misfit
}

type misfit struct {
	path    cty.Path
	message string // "what; fix"
}

func (s *shaper) refuse(path cty.Path, format string, args ...any) {
	if !s.isGuessed {
		s.misfits = append(s.misfits, misfit{path, fmt.Sprintf(format, args...)})
	}
}

// object shapes the content of a block, which has no marks.
func (s *shaper) object(body *plugin.Body, given cty.Value, path cty.Path) cty.Value {
	shaped := map[string]cty.Value{}
	for key, value := range given.Elements() {
		name := key.AsString()
		field := body.Field(name)
		switch {
		case field == nil:
			s.refuse(path.GetAttr(name), "this version of the provider has no such argument or block; %s", suggest(name, body))
		case field.IsBlock:
			shaped[name] = s.blocks(field, value, path.GetAttr(name))
		default:
			shaped[name] = s.attribute(field, value, path.GetAttr(name))
		}
	}
	return body.Object(shaped)
}

func suggest(name string, body *plugin.Body) string {
	advice := "remove it"
	least := 1 + min(len(name)/4, 2) // the typos that are too many
	for _, field := range body.Fields {
		if typos := levenshtein.Distance(name, field.Name, nil); typos < least {
			advice = "did you mean " + field.Name + "?"
			least = typos
		}
	}
	return advice
}

func (s *shaper) blocks(field *plugin.Field, given cty.Value, path cty.Path) cty.Value {
	unknown := cty.UnknownVal(field.Type)
	switch {
	case !given.IsKnown() || field.Nesting == plugin.Map: // an expansion keeps no labels
		return unknown
	case !isCollection(given) || isMapping(given.Type()):
		s.refuse(path, "it is a nested block, not an argument; write %s { ... }, with no =", field.Name)
		return unknown
	}
	var objects []cty.Value
	for index, element := range given.Elements() {
		if isCollection(element) && isMapping(element.Type()) {
			objects = append(objects, s.object(field.Body, element, path.Index(index)))
		}
	}
	most := field.Max
	if field.Nesting == plugin.Single || field.Nesting == plugin.Group {
		most = 1
	}
	if len(objects) < given.LengthInt() {
		return unknown // some dynamic block makes any number of them
	}
	// The equal elements of a set count as one, which the provider can tell.
	if most > 0 && len(objects) > most && field.Nesting != plugin.Set {
		s.refuse(path, "there are %d such blocks, and the provider takes at most %d; remove the others", len(objects), most)
		return unknown
	}
	return field.Sequence(objects)
}

func (s *shaper) attribute(field *plugin.Field, given cty.Value, path cty.Path) cty.Value {
	converted, err := convert.Convert(given, withOptionalAttributes(field.Type))
	if err != nil {
		s.refuse(path, "it has the wrong type: %s", strings.TrimSuffix(err.Error(), "."))
		return cty.UnknownVal(field.Type.WithoutOptionalAttributesDeep())
	}
	// An unknown object may stand for all that a dynamic block makes, which may be none.
	if field.Body == nil && holdsUnknownObject(converted) {
		return cty.UnknownVal(field.Type.WithoutOptionalAttributesDeep())
	}
	return converted
}

func holdsUnknownObject(sequence cty.Value) bool {
	if !isCollection(sequence) || isMapping(sequence.Type()) {
		return false
	}
	for _, element := range sequence.Elements() {
		if !element.IsKnown() && element.Type().IsObjectType() {
			return true
		}
	}
	return false
}

// withOptionalAttributes lets the objects in a type leave attributes out, as
// they may where they are written as blocks.
func withOptionalAttributes(t cty.Type) cty.Type {
	switch {
	case t.IsListType():
		return cty.List(withOptionalAttributes(t.ElementType()))
	case t.IsSetType():
		return cty.Set(withOptionalAttributes(t.ElementType()))
	case !t.IsObjectType():
		return t
	}
	types := map[string]cty.Type{}
	var names []string
	for name, inner := range t.AttributeTypes() {
		types[name] = withOptionalAttributes(inner)
		names = append(names, name)
	}
	return cty.ObjectWithOptionalAttrs(types, names)
}
