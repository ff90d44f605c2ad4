package preview

import (
	"encoding/json"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// Plan returns the plan that creates all the instances. Those that may not
// exist are deferred changes, and a plan with any gap is not complete.
func Plan(x *expand.Expansion) *tfjson.Plan {
	complete := len(x.Gaps()) == 0
	plan := &tfjson.Plan{FormatVersion: "1.2", Complete: &complete, OutputChanges: map[string]*tfjson.Change{}}
	for _, i := range x.Instances() {
		switch {
		case i.Block.Kind == "ephemeral":
		case i.IsCertain():
			plan.ResourceChanges = append(plan.ResourceChanges, resourceChange(i))
		default:
			deferred := &tfjson.DeferredResourceChange{Reason: "instance_count_unknown", ResourceChange: resourceChange(i)}
			plan.DeferredChanges = append(plan.DeferredChanges, deferred)
		}
	}
	for name, value := range x.Root().Outputs() {
		plan.OutputChanges[name] = encode(value, nil).change(tfjson.ActionCreate)
	}
	return plan
}

var registries = map[model.Engine]string{model.OpenTofu: "registry.opentofu.org/", model.Terraform: "registry.terraform.io/"}

func resourceChange(i *expand.Instance) *tfjson.ResourceChange {
	b := i.Block
	module := i.Scope.Module
	change := &tfjson.ResourceChange{
		Address: i.Address, ModuleAddress: i.Scope.Address, Mode: tfjson.ManagedResourceMode, Type: b.Labels[0], Name: b.Name(),
	}
	action := tfjson.ActionCreate
	if b.Kind == "data" {
		change.Mode = tfjson.DataResourceMode
		action = tfjson.ActionRead
	}
	if i.Key != cty.NilVal {
		change.Index = encode(i.Key, nil).after
	}
	provider, _ := module.ProviderOf(b)
	change.ProviderName = provider.Source
	if strings.Count(provider.Source, "/") == 1 {
		change.ProviderName = registries[module.Engine] + provider.Source
	}
	change.Change = encode(i.Values(), b.Schema.Value).change(action)
	return change
}

// An encoding is a value as a plan has it: three trees of one shape.
type encoding struct{ after, unknown, sensitive any }

func (e encoding) change(action tfjson.Action) *tfjson.Change {
	return &tfjson.Change{Actions: tfjson.Actions{action}, After: e.after, AfterUnknown: e.unknown, AfterSensitive: e.sensitive}
}

// encode writes a value whose type in the schema may be nil. A secret is also
// unknown, so that no reader takes its absence for "not set".
func encode(value cty.Value, typ *gotype.Type) encoding {
	isSensitive := eval.IsSensitive(value)
	if isSensitive || !value.IsKnown() {
		return encoding{nil, true, isSensitive}
	}
	bare, _ := value.Unmark()
	switch kind := bare.Type(); {
	case bare.IsNull():
		return encoding{nil, false, false}
	case kind == cty.String:
		return encoding{bare.AsString(), false, false}
	case kind == cty.Bool:
		return encoding{bare.True(), false, false}
	case kind == cty.Number && bare.AsBigFloat().IsInf():
		return encoding{nil, true, false} // JSON has no such number
	case kind == cty.Number:
		return encoding{json.Number(bare.AsBigFloat().Text('f', -1)), false, false}
	case kind.IsMapType() || kind.IsObjectType():
		return encodeMapping(bare, typ)
	case typ != nil && typ.Kind == gotype.Object && bare.LengthInt() == 1:
		return encode(bare.AsValueSlice()[0], typ) // a block of which there can be only one
	}
	return encodeList(bare, typ)
}

func elementType(typ *gotype.Type) *gotype.Type {
	if typ == nil {
		return nil
	}
	return typ.Elem
}

func encodeList(list cty.Value, typ *gotype.Type) encoding {
	length := list.LengthInt()
	after, unknown, sensitive := make([]any, length), make([]any, length), make([]any, length)
	for n, element := range list.AsValueSlice() {
		part := encode(element, elementType(typ))
		after[n] = part.after
		unknown[n] = part.unknown
		sensitive[n] = part.sensitive
	}
	return encoding{after, unknown, sensitive}
}

func encodeMapping(mapping cty.Value, typ *gotype.Type) encoding {
	after, unknown, sensitive := map[string]any{}, map[string]any{}, map[string]any{}
	var fields *gotype.Struct
	if typ != nil && typ.Struct != nil {
		fields = typ.Struct
		for _, field := range fields.Fields {
			if field.Computed {
				unknown[field.Name] = true
			}
		}
	}
	for name, element := range mapping.AsValueMap() {
		inner := elementType(typ)
		if field := fields.Field(name); field != nil {
			inner = field.Type
		}
		part := encode(element, inner)
		delete(unknown, name)
		if part.unknown != true {
			after[name] = part.after
		}
		if part.unknown != false {
			unknown[name] = part.unknown
		}
		if part.sensitive != false {
			sensitive[name] = part.sensitive
		}
	}
	return encoding{after, unknown, sensitive}
}
