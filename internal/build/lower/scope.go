package lower

import (
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
)

// A scope holds the variables of the enclosing loops. Each keeps the name that
// the source suggests unless that would capture a name used inside the loop.
type scope struct {
	bindings []binding
	seen     map[string]bool // every name used inside a loop, and every loop's name
}

type binding struct {
	variable *expr.Node
	name     *hclwrite.Name // shared by all uses, so it can change until unbind
	fallback string
	captures bool
}

// fixedName is the fallback of count and each, which cannot be renamed.
const fixedName = ""

// loopName returns the name of a closure's parameter, or else the fallback.
func loopName(closure *source.Node, i int, fallback string) string {
	if closure == nil || i >= len(closure.Params) {
		return fallback
	}
	name := closure.Params[i]
	if !language.IsIdentifier(name) || slices.Contains([]string{"true", "false", "null"}, name) {
		return fallback
	}
	return name
}

func (s *scope) bind(variable *expr.Node, name, fallback string) *hclwrite.Name {
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[name] = true
	// A tuple that starts with the name "for" would be read as a loop.
	b := binding{variable: variable, name: &hclwrite.Name{Text: name}, fallback: fallback, captures: name == "for"}
	s.bindings = append(s.bindings, b)
	return b.name
}

// unbind ends the innermost variable's loop, and settles its name.
func (s *scope) unbind() {
	b := s.bindings[len(s.bindings)-1]
	s.bindings = s.bindings[:len(s.bindings)-1]
	if !b.captures {
		return
	}
	name := b.fallback
	for n := 2; s.seen[name]; n++ {
		name = b.fallback + "_" + strconv.Itoa(n)
	}
	b.name.Text = name
	s.seen[name] = true
}

// use returns the name of a variable, or nil outside its loop.
func (s *scope) use(variable *expr.Node) *hclwrite.Name {
	i := slices.IndexFunc(s.bindings, func(b binding) bool { return b.variable == variable })
	if i < 0 {
		return nil
	}
	s.protect(s.bindings[i].name.Text, i+1)
	return s.bindings[i].name
}

// protect notes the use of a name that no loop from the given depth on binds.
func (s *scope) protect(name string, depth int) {
	for i := depth; i < len(s.bindings); i++ {
		if b := &s.bindings[i]; b.name.Text == name && b.fallback != fixedName {
			b.captures = true
		}
		s.seen[name] = true
	}
}
