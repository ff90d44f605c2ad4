package expand

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A view is an instance, or one of its nested blocks, as expressions see it.
//
// What the configuration sets reads back as it is set. All else is unknown, even
// where the provider computes nothing, since no schema tells its defaults.
type view struct {
	instance *Instance
	path     string    // from the instance; "" for the instance itself
	nested   cty.Value // what a nested block sets

	arguments, attributes *gotype.Struct // either is nil if it is not known
}

func (v view) reference(path string) eval.Reference {
	return v.instance.Scope.x.reference(v.instance.Address, path)
}

// What follows the word "which" in the cause of an attribute that the provider decides.
const (
	AfterApply     = "is known only after apply"
	ReadByProvider = "only its provider can read"
)

func (v view) cause() string {
	if v.instance.Block.Kind == "resource" {
		return "which " + AfterApply
	}
	return "which " + ReadByProvider
}

func (v view) lazy() cty.Value { return eval.Lazy(v, v.reference(v.path), v.cause()) }

// Names implements eval.Object.
func (v view) Names() ([]string, bool) {
	if v.attributes == nil {
		return nil, false
	}
	names := make([]string, len(v.attributes.Fields))
	for n, field := range v.attributes.Fields {
		names[n] = field.Name
	}
	return names, true
}

// Attribute implements eval.Object.
func (v view) Attribute(name string) (cty.Value, error) {
	reference := v.reference(v.path + "." + name)
	argument := v.arguments.Field(name)
	attribute := v.attributes.Field(name)
	value, known := v.readBack(name, argument, attribute)
	if !known && v.path == "" {
		value, known = v.instance.mock(name)
	}
	if known {
		value = eval.Referring(value, reference)
	} else if value, known = v.blocks(name, argument, attribute); !known {
		value = eval.Pending(typeOf(attribute), reference, v.cause())
	}
	if v.instance.Block.Kind == "ephemeral" {
		value = eval.Ephemeral(value)
	}
	if attribute != nil && attribute.Sensitive {
		value = eval.Sensitive(value)
	}
	return value, nil
}

// configured returns what the configuration gives to a name. A data source may
// answer with other values than it was asked with, so it gives nothing.
func (v view) configured(name string) (cty.Value, bool) {
	switch {
	case v.instance.Block.Kind != "resource":
		return cty.NilVal, false
	case v.path == "":
		return v.instance.Argument(name)
	case v.nested.Type().HasAttribute(name):
		return v.nested.GetAttr(name), true
	}
	return cty.NilVal, false
}

// readBack returns the value of an argument that is set, if the provider has to keep it as it is.
func (v view) readBack(name string, argument, attribute *gotype.Field) (cty.Value, bool) {
	isWriteOnly := v.attributes != nil && attribute == nil || strings.HasSuffix(name, "_wo")
	if isWriteOnly || argument != nil && (argument.Block || holdsObjects(argument.Type)) {
		return cty.NilVal, false
	}
	value, isSet := v.configured(name)
	switch {
	case !isSet:
		return cty.NilVal, false
	case !value.IsKnown():
		return value, true
	case argument == nil:
		return value, value.Type().IsPrimitiveType() // a collection may be a set, or be filled in
	case argument.Type.Kind == gotype.List && argument.Type.Ordering == gotype.MaybeSet:
		return cty.NilVal, false
	}
	converted, err := eval.Convert(value, typeOf(argument))
	return converted, err == nil
}

// blocks returns the nested blocks of a type, where their number and order are certain.
func (v view) blocks(name string, argument, attribute *gotype.Field) (cty.Value, bool) {
	if argument == nil || attribute == nil || !argument.Block || argument.Assignable {
		return cty.NilVal, false
	}
	configured, isSet := v.configured(name)
	if !isSet || configured.IsMarked() || !configured.IsKnown() || !configured.Type().IsTupleType() {
		return cty.NilVal, false
	}
	var views []cty.Value
	for key, block := range configured.Elements() {
		if !block.IsKnown() || !block.Type().IsObjectType() {
			return cty.NilVal, false
		}
		inner := view{v.instance, v.path + "." + name, block, argument.Body(nil), attribute.Body(nil)}
		if attribute.Type.Kind == gotype.Object {
			return inner.lazy(), true
		}
		inner.path += eval.Key(key)
		views = append(views, inner.lazy())
	}
	isOrdered := attribute.Type.Ordering == gotype.Ordered || len(views) == 1
	return cty.TupleVal(views), attribute.Type.Kind == gotype.List && isOrdered
}

func holdsObjects(typ *gotype.Type) bool {
	return typ.Kind == gotype.Object || typ.Elem != nil && holdsObjects(typ.Elem)
}

// typeOf returns the type of a field that holds primitives, and else the dynamic type.
func typeOf(field *gotype.Field) cty.Type {
	if field == nil {
		return cty.DynamicPseudoType
	}
	return plainType(field.Type)
}

func plainType(typ *gotype.Type) cty.Type {
	if primitive, isPrimitive := primitives[typ.Kind]; isPrimitive {
		return primitive
	}
	if typ.Elem == nil {
		return cty.DynamicPseudoType
	}
	element := plainType(typ.Elem)
	switch {
	case element == cty.DynamicPseudoType:
	case typ.Kind == gotype.Map:
		return cty.Map(element)
	case typ.Ordering == gotype.Set:
		return cty.Set(element)
	case typ.Ordering == gotype.Ordered:
		return cty.List(element)
	}
	return cty.DynamicPseudoType
}
