package eval

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A Fingerprinter is Fingerprint for many values, whose shared parts it spells once.
type Fingerprinter struct {
	name  func(Reference) string
	known map[*note]*fingerprint
}

// NewFingerprinter takes a way of spelling references that must not change.
func NewFingerprinter(name func(Reference) string) Fingerprinter {
	return Fingerprinter{name, map[*note]*fingerprint{}}
}

// Of returns the fingerprint of a value. The function that spells references may call it too.
func (f Fingerprinter) Of(value cty.Value) string {
	w := writer{name: f.name, fingerprints: f.known}
	return w.value(value)
}

// keptNames is the most references that a fingerprint may hold and still be kept
// on its note. Without that, each link of a long chain would spell all before it.
const keptNames = 16

// A fingerprint is the text of a note, and the names that went into it.
type fingerprint struct {
	text  string
	names []naming // one more than keptNames stands for too many
}

// A naming is how a reference was spelled.
type naming struct {
	reference Reference
	text      string
}

// holdsFor reports whether a way of spelling references gives the same fingerprint. It may be nil.
func (f *fingerprint) holdsFor(name func(Reference) string) bool {
	return f != nil && !slices.ContainsFunc(f.names, func(n naming) bool { return name(n.reference) != n.text })
}

// fingerprint returns the text of a note for Fingerprint.
func (w *writer) fingerprint(n *note) string {
	f := w.fingerprints[n]
	if f == nil {
		f = n.fingerprint
		if !f.holdsFor(w.name) {
			f = w.newFingerprint(n)
		}
		w.fingerprints[n] = f
	}
	for _, used := range f.names {
		w.use(used)
	}
	return f.text
}

func (w *writer) newFingerprint(n *note) *fingerprint {
	outer := w.names
	w.names = nil
	text := w.spell(n) + n.rounds()
	if len(text) > longestTerm && n.operation != "" {
		text = shortened(text)
	}
	f := &fingerprint{text, w.names}
	w.names = outer
	if len(f.names) <= keptNames {
		n.fingerprint = f
	}
	return f
}

// rounds tells the key or the element of one loop from that of another over the same
// value: one that lies deeper, or one for which a type has left other attributes.
func (n *note) rounds() string {
	text := strings.Repeat("'", n.depth)
	if (n.operation == "key" || n.operation == "element") && len(n.operands) == 1 && n.operands[0].Type().IsObjectType() {
		text += fmt.Sprint(slices.Sorted(maps.Keys(n.operands[0].Type().AttributeTypes())))
	}
	return text
}

// shortened returns a digest of a text, which holds Nameless if the text does.
func shortened(text string) string {
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	if strings.Contains(text, Nameless) {
		return digest + Nameless
	}
	return digest
}

// use notes that the text that is being written holds a name.
func (w *writer) use(name naming) {
	if len(w.names) <= keptNames && !slices.Contains(w.names, name) {
		w.names = append(w.names, name)
	}
}
