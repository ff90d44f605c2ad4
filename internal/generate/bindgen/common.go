package bindgen

import (
	"cmp"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// leastCommonFields is the size, with all that is nested in it, from which equal
// blocks of different resources are one Go type. So one function can make a
// container for all the workloads of Kubernetes. Smaller blocks are often equal
// by chance, and then differ in what they allow.
const leastCommonFields = 100

// A common is the structs of several resources that are one type. The one with
// the shortest name is declared, and the others are its aliases, so no name changes.
type common struct {
	members []member // the declared one first
}

type member struct {
	*declaration
	of *listedBlock
}

// findCommons returns the common that each such struct belongs to.
func findCommons(s *schema.Provider, blocks []*listedBlock) map[*gotype.Struct]*common {
	sizes := map[schema.BodyID]int{}
	users := map[shape][]*listedBlock{}
	var large []shape
	for _, block := range blocks {
		for _, d := range block.family.declarations {
			if d.depth > 0 && d.role == arguments && countFields(s, d.shape.body, sizes) >= leastCommonFields {
				users[d.shape] = append(users[d.shape], block)
				if len(users[d.shape]) == 2 {
					large = append(large, d.shape)
				}
			}
		}
	}

	commons := map[*gotype.Struct]*common{}
	for _, key := range large {
		first := users[key][0]
		for _, other := range users[key][1:] {
			unite(commons, first.member(first.family.shapes[key]), other.member(other.family.shapes[key]))
		}
	}
	return commons
}

func countFields(s *schema.Provider, body schema.BodyID, sizes map[schema.BodyID]int) int {
	size, isCounted := sizes[body]
	if !isCounted {
		for _, field := range s.Bodies[body] {
			size++
			if field.Type.Leaf == schema.Object {
				size += countFields(s, field.Type.Body, sizes)
			}
		}
		sizes[body] = size
	}
	return size
}

// unite makes one type of two structs of equal shape, and so of those inside them.
func unite(commons map[*gotype.Struct]*common, a, b member) {
	for _, m := range []member{a, b} {
		if commons[m.Struct] == nil {
			commons[m.Struct] = &common{[]member{m}}
		}
	}
	kept, merged := commons[a.Struct], commons[b.Struct]
	if kept == merged {
		return
	}
	for _, m := range merged.members {
		commons[m.Struct] = kept
	}
	kept.members = append(kept.members, merged.members...)
	slices.SortFunc(kept.members, func(a, b member) int {
		return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	for n, field := range a.Fields {
		if inner := innermost(field.Type).Struct; inner != nil {
			unite(commons, a.of.member(inner), b.of.member(innermost(b.Fields[n].Type).Struct))
		}
	}
}

// innermost returns the type of the elements of any nesting of collections.
func innermost(t *gotype.Type) *gotype.Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// words returns those that the types of all members start with. They name a
// file that is built whenever one of the members is.
func (c *common) words() []string {
	words := c.members[0].of.words
	for _, m := range c.members {
		for len(words) > len(m.of.words) || !slices.Equal(words, m.of.words[:len(words)]) {
			words = words[:len(words)-1]
		}
	}
	return words
}

// note says what holds for a field in all the members, or else in which. A note
// that is kept is under the name of the member that was declared then.
func (c *common) note(goName string, kept notes) string {
	var statements []statement
	for _, m := range c.members {
		if note := kept[m.Name+"."+goName]; note != "" {
			return note
		}
		statements = append(statements, statement{m.of.Args.Name, m.of.notes[m.Name+"."+goName]})
	}
	return joinStatements(statements)
}

// withCommonName returns a type in which a struct has the name that its common declares.
func withCommonName(t *gotype.Type, commons map[*gotype.Struct]*common) *gotype.Type {
	renamed := *t
	if t.Elem != nil {
		renamed.Elem = withCommonName(t.Elem, commons)
	} else if c := commons[t.Struct]; c != nil {
		renamed.Alias = c.members[0].Name
	}
	return &renamed
}
