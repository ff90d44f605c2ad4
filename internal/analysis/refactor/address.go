package refactor

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// An address leads through module calls to a resource, or stops at a module call.
type address []step

// A step is one module call or resource, with the key of one of its instances.
type step struct {
	name string // such as module.app or aws_subnet.private
	key  string // such as [0] or ["a"]; or anyKey; or "" if the block is not repeated
}

// anyKey stands for all the keys of a block, where they are not known.
const anyKey = "[*]"

func addressOf(i *expand.Instance) address {
	var modules address
	written := i.Address
	if call := i.Scope.Call; call != nil {
		modules = addressOf(call)
		written = strings.TrimPrefix(written, call.Address+".")
	}
	return append(modules, step{i.Block.Address, strings.TrimPrefix(written, i.Block.Address)})
}

// endpointOf returns the from or the to of a moved or removed block.
func endpointOf(b *model.Block, argument string) (a address, ok bool) {
	endpoint, ok := model.ParseEndpoint(b.Argument(argument))
	for _, s := range endpoint {
		key := ""
		if s.Key != nil {
			value, err := eval.Env{}.Eval(s.Key)
			if err != nil || value.IsNull() || !value.Type().IsPrimitiveType() {
				return nil, false
			}
			key = eval.Key(eval.Plain(value))
		}
		a = append(a, step{s.Address, key})
	}
	return a, ok
}

func (a address) String() string {
	var text strings.Builder
	for i, s := range a {
		if i > 0 {
			text.WriteByte('.')
		}
		text.WriteString(s.name)
		text.WriteString(s.key)
	}
	return text.String()
}

// names returns the address without any key.
func (a address) names() string {
	names := make([]string, len(a))
	for i, s := range a {
		names[i] = s.name
	}
	return strings.Join(names, ".")
}

func (a address) last() step { return a[len(a)-1] }

// withKey returns the address of another instance of the same block.
func (a address) withKey(key string) address {
	changed := slices.Clone(a)
	changed[len(a)-1].key = key
	return changed
}

func (a address) isModule() bool { return strings.HasPrefix(a.last().name, "module.") }

func (a address) hasUnknownKey() bool {
	return slices.ContainsFunc(a, func(s step) bool { return s.key == anyKey })
}

// mayOverlap reports whether one address may be the other, or lie inside it.
func (a address) mayOverlap(b address) bool {
	for i := range min(len(a), len(b)) {
		keysMayMatch := a[i].key == b[i].key || a[i].key == anyKey || b[i].key == anyKey
		if a[i].name != b[i].name || !keysMayMatch {
			return false
		}
	}
	return true
}

// A target is what one end of a moved block selects: one instance, or a whole
// block with all its instances. It is comparable.
type target struct {
	text    string
	isWhole bool
}

func (a address) instance() target { return target{a.String(), false} }
func (a address) whole() target    { return target{a.withKey("").String(), true} }

// targets returns all that select an address or a module around it, outermost first.
func (a address) targets() []target {
	targets := make([]target, 0, 2*len(a))
	for i := range a {
		targets = append(targets, a[:i+1].whole(), a[:i+1].instance())
	}
	return targets
}
