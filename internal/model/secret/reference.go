package secret

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// followReference goes on where the value of a reference is written.
func (f *flow) followReference(v value) {
	r, isReference := f.module.Resolve(*v.slot, v.scope)
	if !isReference {
		return
	}
	steps := stepNames(r.Steps)
	switch {
	case r.Variable != nil:
		f.followElement(v, r.Variable, steps)
	case r.Block == nil:
	case r.Block.Kind == language.Local:
		local := lastWritten(r.Block, func(*model.Block) bool { return true })
		f.follow(v.continued(local, local.Item, steps, local.Name()))
	case r.Block.Kind == "variable":
		f.followDefault(v, r.Block, steps)
	}
}

// stepNames returns the name or the key of each step, and "" for one that is computed.
func stepNames(steps []hclwrite.Expr) []string {
	var names []string
	for _, step := range steps {
		name := syntax.StepName(step)
		if index, ok := step.(*hclwrite.Index); ok && name == "" && syntax.IsLiteralKey(index.Key) {
			name = syntax.Print(index.Key)
		}
		names = append(names, name)
	}
	return names
}

// lastWritten returns the last of a block and its overrides that has something, or nil.
func lastWritten(merged *model.Block, has func(*model.Block) bool) *model.Block {
	parts := merged.Parts
	if len(parts) == 0 {
		parts = []*model.Block{merged}
	}
	for _, part := range slices.Backward(parts) {
		if has(part) {
			return part
		}
	}
	return nil
}

// continued returns the value of an item with a name, of which a reference takes some steps.
func (v value) continued(b *model.Block, item *hclwrite.Item, steps []string, name string) value {
	if len(steps) > 0 {
		name = steps[len(steps)-1]
	}
	return value{
		block: b, item: item, slot: &item.Value,
		path: slices.Concat(steps, v.path), inDocument: v.inDocument && !IsSecretName(name),
	}
}

// followDefault goes on in the default of a variable. A variable is the usual way to
// keep a value out of the files, and many a sensitive argument takes harmless ones
// too. So a default counts only if a name says that the value is a secret.
func (f *flow) followDefault(v value, variable *model.Block, steps []string) {
	isSecret := IsSecretName(variable.Name()) || !v.inDocument && IsSecretName(f.place.Name)
	if isSecret && len(steps)+len(v.path) == 0 {
		f.variables[variable.Address] = true
	}
	written := lastWritten(variable, func(b *model.Block) bool { return b.Argument("default") != nil })
	if written == nil {
		return
	}
	v.inDocument = !isSecret
	f.follow(v.continued(written, syntax.Find(written.Body, "default"), steps, variable.Name()))
}

// followElement goes on in the collection that a loop, for_each or a dynamic block goes over.
func (f *flow) followElement(v value, variable *model.Scope, steps []string) {
	switch variable.Role {
	case model.LoopValue:
	case model.Each, model.Iterator:
		if len(steps) == 0 || steps[0] != "value" {
			return
		}
		steps = steps[1:]
	default:
		return
	}
	item := v.item
	slot := &variable.Collection
	if repetition := f.membersOf(v.block).repetitions[variable.Collection]; repetition != nil {
		item = repetition
		slot = &repetition.Value
	}
	collection := v.continued(v.block, item, slices.Concat([]string{""}, steps), "")
	collection.slot = slot
	collection.scope = variable.Around
	f.follow(collection)
}

// members has what a flow needs to know of the arguments of a block.
type members struct {
	scopes      map[*hclwrite.Item]*model.Scope
	repetitions map[hclwrite.Expr]*hclwrite.Item // each for_each, by its value
}

func (f *flow) membersOf(b *model.Block) members {
	found, isKnown := f.members[b]
	if isKnown {
		return found
	}
	found = members{scopes: map[*hclwrite.Item]*model.Scope{}, repetitions: map[hclwrite.Expr]*hclwrite.Item{}}
	b.Members(func(member *model.Member) {
		found.scopes[member.Item] = member.Scope
		if member.Item.Name == "for_each" && member.Item.Value != nil {
			found.repetitions[member.Item.Value] = member.Item
		}
	})
	f.members[b] = found
	return found
}

// scopeOf returns the names that are bound at a place.
func (f *flow) scopeOf(place Place) *model.Scope {
	scope, isMember := f.membersOf(place.Block).scopes[place.Item]
	if !isMember {
		return place.Block.Scope()
	}
	if _, isText := (*place.Slot).(hclwrite.Text); isText || place.Slot == &place.Item.Value {
		return scope
	}
	model.Walk(place.Item.Value, scope, func(x hclwrite.Expr, inside *model.Scope) bool {
		if x == *place.Slot {
			scope = inside
		}
		return true
	})
	return scope
}
