package vet

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// askAboutSkipped finds what otherwise fails only in the middle of an apply. The
// old SDK for providers skips a whole nested block or list if any part of it is
// unknown, so this asks again without those parts. It keeps only the complaints
// that their absence cannot have caused.
func (e *examination) askAboutSkipped(ctx context.Context, arguments cty.Value, heard []plugin.Diagnostic) ([]plugin.Diagnostic, error) {
	known, hidesAny := withoutNestedUnknowns(e.block.Body, arguments)
	if !hidesAny {
		return nil, nil
	}
	diagnostics, err := e.provider.Validate(ctx, e.block, known)
	if errors.Is(err, plugin.ErrNoAnswer) {
		return nil, nil // it may have missed what was left out
	}
	return slices.DeleteFunc(diagnostics, func(d plugin.Diagnostic) bool {
		isOld := slices.ContainsFunc(heard, func(other plugin.Diagnostic) bool { return other.String() == d.String() })
		return isOld || !isAboutPresence(d) && !e.isAboutAKnownValue(d)
	}), err
}

// isAboutPresence reports whether the old SDK objects only to arguments being set.
func isAboutPresence(d plugin.Diagnostic) bool {
	return d.Summary == "Conflicting configuration arguments" || d.Summary == "Argument is deprecated" ||
		d.Summary == "Invalid combination of arguments" && strings.Contains(d.Detail, "only one of")
}

// isAboutAKnownValue reports whether a complaint comes from the old SDK's check of
// one value, which sees no other. Only those have no detail.
func (e *examination) isAboutAKnownValue(d plugin.Diagnostic) bool {
	if d.Detail != "" {
		return false
	}
	at := e.spotOf(d)
	return at.isArgument && at.value.IsKnown()
}

// withoutNestedUnknowns leaves out the unknown parts of each argument that is
// partly known, and reports whether there is such an argument.
func withoutNestedUnknowns(body *plugin.Body, arguments cty.Value) (cty.Value, bool) {
	all := arguments.AsValueMap()
	found := false
	for name, value := range all {
		if value.IsKnown() && !value.IsWhollyKnown() && !value.Type().IsMapType() && !body.Type.AttributeType(name).HasDynamicTypes() {
			all[name] = knownPart(body.Field(name), value)
			found = true
		}
	}
	return cty.ObjectVal(all), found
}

func knownPart(field *plugin.Field, value cty.Value) cty.Value {
	t := value.Type()
	isSequence := t.IsListType() || t.IsSetType()
	switch {
	case value.IsWhollyKnown():
		return value
	case !value.IsKnown() && field != nil && field.IsBlock:
		return field.Sequence(nil)
	case !value.IsKnown() || !isSequence && !t.IsObjectType():
		return cty.NullVal(t)
	case t.IsObjectType():
		attributes := value.AsValueMap()
		for name, attribute := range attributes {
			attributes[name] = knownPart(innerField(field, name), attribute)
		}
		return cty.ObjectVal(attributes)
	}
	var elements []cty.Value
	for _, element := range value.Elements() {
		known := knownPart(field, element)
		if known.Type().Equals(t.ElementType()) && !known.IsNull() {
			elements = append(elements, known)
		}
	}
	switch {
	case len(elements) == 0:
		return cty.NullVal(t)
	case t.IsSetType():
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

// innerField returns a field of the body of another, or nil. The outer one may be nil.
func innerField(outer *plugin.Field, name string) *plugin.Field {
	if outer == nil || outer.Body == nil {
		return nil
	}
	return outer.Body.Field(name)
}
