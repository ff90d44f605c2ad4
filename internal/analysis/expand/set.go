package expand

import (
	"errors"
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// anyKey ends the address of an instance that stands in for any number.
const anyKey = "[*]"

// A set is the instances of one block in one instance of a module.
type set struct {
	scope     *Scope
	at        site
	by        string    // "count", "for_each", "enabled" or ""
	decider   cty.Value // the value of that argument
	instances []*Instance
	open      bool // the last instance is a stand-in
	done      bool

	whole *cty.Value // what a reference to the block gives, once it is made
}

func (s *Scope) set(b *model.Block) *set {
	known := s.sets[b]
	if known != nil && known.done {
		return known
	}
	made := &set{scope: s, at: s.site(b)}
	if known != nil {
		made.by = known.by
		made.addStandIn(made.at.fail(b.Repetition(), errCycle))
		return made
	}
	s.sets[b] = made
	made.fill()
	made.done = true
	return made
}

func (t *set) fill() {
	item := t.at.block.Repetition()
	for _, lifecycle := range syntax.Blocks(t.at.block.Body, "lifecycle") {
		if item == nil {
			item = syntax.Find(lifecycle.Body, "enabled")
		}
	}
	if item == nil {
		if t.admit(1) {
			t.add(cty.NilVal, t.at.env)
		}
		return
	}
	t.by = item.Name
	t.decider = t.at.eval(item)
	var err error
	switch {
	case t.by == "for_each":
		err = t.fillForEach()
	case !t.decider.IsKnown():
		t.addStandIn(t.decider)
	case t.by == "count":
		err = t.fillCount()
	default:
		err = t.fillEnabled()
	}
	if err != nil {
		t.instances = nil
		t.addStandIn(t.at.fail(item, err))
	}
}

// admit reports whether there is room for some instances. If not, it adds a stand-in.
func (t *set) admit(count int) bool {
	if t.at.x.admit(t.scope, t.at.block, count) {
		return true
	}
	t.addStandIn(eval.Unknown(cty.DynamicPseudoType, "(too many)", "more instances than tfgo expands"))
	return false
}

func (t *set) add(key cty.Value, env eval.Env) *Instance {
	i := &Instance{Address: t.at.address, Scope: t.scope, Block: t.at.block, Key: key, set: t, env: env}
	switch {
	case key == cty.NilVal:
	case key.IsKnown():
		i.Address += eval.Key(key)
	case t.by == "count" || t.by == "for_each":
		i.Address += anyKey
	}
	t.instances = append(t.instances, i)
	return i
}

// addStandIn adds the instance that stands for those that an unknown value decides.
func (t *set) addStandIn(decider cty.Value) {
	t.decider = decider
	t.open = true
	t.at.x.size++
	env := t.at.env
	key := eval.Derive(cty.DynamicVal, "key", decider)
	switch t.by {
	case "count":
		key = eval.Derive(cty.UnknownVal(cty.Number), "key", decider)
		env = env.With("count", countObject(key))
	case "for_each":
		key = eval.Derive(cty.UnknownVal(cty.String), "key", decider)
		env = env.With("each", iterator(eval.Element{Key: key, Value: eval.Derive(cty.DynamicVal, "element", decider)}))
	}
	t.add(key, env)
}

func countObject(index cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"index": index})
}

func iterator(element eval.Element) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"key": element.Key, "value": element.Value})
}

func (t *set) fillEnabled() error {
	enabled, err := eval.As(t.decider, cty.Bool, "enabled")
	if err == nil && eval.Plain(enabled).True() && t.admit(1) {
		t.add(cty.NilVal, t.at.env)
	}
	return err
}

func (t *set) fillCount() error {
	number, err := eval.As(t.decider, cty.Number, "count")
	if err != nil {
		return err
	}
	exact := eval.Plain(number).AsBigFloat()
	if !exact.IsInt() || exact.Sign() < 0 {
		return errors.New("count must be a whole number, zero or more")
	}
	count := int64(MaxInstances + 1)
	if exact.Cmp(big.NewFloat(MaxInstances)) <= 0 {
		count, _ = exact.Int64()
	}
	if !t.admit(int(count)) {
		return nil
	}
	for n := range count {
		index := cty.NumberIntVal(n)
		t.add(index, t.at.env.With("count", countObject(index)))
	}
	return nil
}

func (t *set) fillForEach() error {
	collection := eval.Open(t.decider)
	typ := collection.Type()
	switch {
	case eval.IsSecret(collection):
		return errors.New("for_each is sensitive, and its keys would show in addresses; pass it through nonsensitive")
	case collection.IsNull() || typ.IsListType() || typ.IsTupleType() || typ.IsPrimitiveType():
		return errors.New("for_each must be a map or a set of strings; toset makes a set of a list")
	case !collection.IsKnown():
		t.addStandIn(collection)
		return nil
	}
	all, err := eval.Elements(collection)
	if err != nil || !t.admit(len(all)) {
		return err
	}
	known := slices.DeleteFunc(slices.Clone(all), func(e eval.Element) bool { return !e.Key.IsKnown() })
	for _, element := range known {
		key := eval.Plain(element.Key)
		if key.IsNull() || key.Type() != cty.String {
			return errors.New("a set in for_each must hold only strings; convert its elements with tostring")
		}
		t.add(key, t.at.env.With("each", iterator(element)))
	}
	if len(known) < len(all) {
		t.addStandIn(collection)
	}
	return nil
}

// whyUnknown says why the set has a stand-in.
func (t *set) whyUnknown() string {
	subject := "its " + t.by
	if t.by == "" {
		subject = "it"
	}
	return subject + " depends on " + eval.Why(t.decider)
}

// value returns the instances in the shape that a reference to the block sees.
func (t *set) value() cty.Value {
	if t.whole == nil {
		whole := t.collect()
		t.whole = &whole
	}
	return *t.whole
}

func (t *set) collect() cty.Value {
	switch {
	case t.open:
		return eval.Referring(eval.Derive(cty.DynamicVal, "instances", t.decider), t.at.x.reference(t.at.address, ""))
	case t.by == "count":
		values := make([]cty.Value, len(t.instances))
		for n, i := range t.instances {
			values[n] = i.Reference()
		}
		return cty.TupleVal(values)
	case t.by == "for_each":
		values := make(map[string]cty.Value, len(t.instances))
		for _, i := range t.instances {
			values[i.Key.AsString()] = i.Reference()
		}
		return cty.ObjectVal(values)
	case len(t.instances) == 0:
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return t.instances[0].Reference()
}
