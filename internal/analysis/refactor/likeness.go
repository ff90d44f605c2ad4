package refactor

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

// A pairing says which objects before a change are which after it. It has both directions.
type pairing map[*object]*object

func (p pairing) join(old, current *object) {
	p[old] = current
	p[current] = old
}

// A likeness spells values so that those of the two sides can be compared. It
// spells a reference to a paired object alike on both sides, and a reference to
// any other by what that object holds. It is valid until the pairing changes.
type likeness struct {
	pairs        pairing
	providerRule providerRule
	// strict makes an object that has no partner unlike all others.
	strict bool

	contents       map[*object]string
	providers      map[*provider]string
	fingerprinters map[*side]eval.Fingerprinter

	// focus, if set, is spelled apart from all other objects, which are spelled as unfocused does.
	focus     *object
	unfocused *likeness
}

func newLikeness(pairs pairing, rule providerRule) *likeness {
	return &likeness{
		pairs: pairs, providerRule: rule,
		contents: map[*object]string{}, providers: map[*provider]string{}, fingerprinters: map[*side]eval.Fingerprinter{},
	}
}

func (l *likeness) focusedOn(o *object) *likeness {
	focused := newLikeness(l.pairs, l.providerRule)
	focused.focus = o
	focused.unfocused = l
	return focused
}

// identity returns a text that paired objects share, and so do free ones that hold the same.
func (l *likeness) identity(o *object) string {
	partner := l.pairs[o]
	switch {
	case o == l.focus:
		return "focus"
	case l.focus != nil && o.kind != formula:
		return l.unfocused.identity(o)
	case partner != nil && o.stack.side.isAfter:
		return fmt.Sprintf("%p", partner)
	case partner != nil, l.strict && o.hasState():
		return fmt.Sprintf("%p", o)
	case o.kind == output: // it may have gone to another stack
		return o.address.String()
	default:
		return l.content(o)
	}
}

// content returns a text that two objects share if they hold the same values.
func (l *likeness) content(o *object) string {
	if text, known := l.contents[o]; known {
		return text
	}
	l.contents[o] = "cycle"
	text := fmt.Appendf(nil, "%q %q %q", o.class, l.provider(o), l.keys(o))
	for _, path := range o.paths() {
		text = fmt.Appendf(text, " %q %q", path, l.leaf(o, path))
	}
	l.contents[o] = fmt.Sprintf("%.16x", sha256.Sum256(text))
	return l.contents[o]
}

func (l *likeness) keys(o *object) string {
	var texts []string
	for _, key := range o.keys {
		texts = append(texts, l.value(o, key))
	}
	return strings.Join(texts, "\n")
}

// leaf returns "" if the object has no such leaf.
func (l *likeness) leaf(o *object, path string) string {
	found, ok := o.leaves[path]
	if !ok || found.text != "" {
		return found.text
	}
	return l.value(o, found.value)
}

func (l *likeness) value(holder *object, value cty.Value) string {
	on := holder.stack.side
	if _, exists := l.fingerprinters[on]; !exists {
		l.fingerprinters[on] = eval.NewFingerprinter(func(r eval.Reference) string { return l.reference(on, r) })
	}
	return l.fingerprinters[on].Of(value)
}

func (l *likeness) reference(on *side, r eval.Reference) string {
	o := on.lookup(r)
	if o == nil {
		return r.Stack + ":" + r.String() // in a stack that has not changed
	}
	text := l.identity(o) + r.Path
	for _, read := range o.outputsAt(r.Path) {
		text += " " + l.content(read)
	}
	return text
}

// differences returns the names of the arguments in which two objects differ.
func (l *likeness) differences(old, current *object) []string {
	var names []string
	if old.class != current.class || l.provider(old) != l.provider(current) {
		names = append(names, providerArgument)
	}
	for _, o := range []*object{old, current} {
		for path := range o.leaves {
			if l.leaf(old, path) != l.leaf(current, path) {
				names = append(names, argumentOf(path))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// areSimilar reports whether two objects have one provider, agree in at least half
// of their values, and refer to nothing different in the same place.
func (l *likeness) areSimilar(old, current *object) bool {
	if old.class != current.class || l.provider(old) != l.provider(current) || l.keys(old) != l.keys(current) {
		return false
	}
	shared := 0
	for path := range old.leaves {
		switch {
		case l.leaf(old, path) == l.leaf(current, path):
			shared++
		case len(old.referredAt(path)) > 0 && len(current.referredAt(path)) > 0:
			return false
		}
	}
	return 2*shared >= max(len(old.leaves), len(current.leaves))
}

func (on *side) lookup(r eval.Reference) *object {
	return on.objects[eval.Reference{Stack: r.Stack, Instance: r.Instance}]
}

// referredTo returns the objects with state that an unknown value is made from, through any formulas.
func (on *side) referredTo(value cty.Value) []*object {
	var found []*object
	seen := map[*object]bool{}
	var search func(cty.Value)
	visit := func(o *object) {
		if seen[o] {
			return
		}
		seen[o] = true
		if o.hasState() {
			found = append(found, o)
			return
		}
		for _, inner := range o.unknowns() {
			search(inner)
		}
	}
	search = func(value cty.Value) {
		eval.Fingerprint(value, func(r eval.Reference) string {
			if o := on.lookup(r); o != nil {
				visit(o)
				for _, read := range o.outputsAt(r.Path) {
					visit(read)
				}
			}
			return ""
		})
	}
	search(value)
	return found
}

// unknowns returns the keys and the leaves of an object that are not known.
func (o *object) unknowns() []cty.Value {
	values := slices.Clone(o.keys)
	for _, path := range o.paths() {
		if found := o.leaves[path]; found.text == "" {
			values = append(values, found.value)
		}
	}
	return values
}
