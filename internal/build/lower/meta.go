package lower

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// checkArgument checks the arguments that the language gives a meaning.
func (l *lowering) checkArgument(item *expr.Item) {
	n := item.Value
	switch {
	case l.at("for_each") && l.block.Type != "import" && l.stack.orderingOf(n) == gotype.Ordered:
		l.lint("it takes a map or a set of strings, not a list; use fn.ToSet, or tf.Count")
	case l.atProvider() && item.Field != nil && !item.Field.Extra && isComputedProvider(n):
		l.lint("the engines do not compute a provider; choose one with a Go if, and pass what NewProvider returns")
	case l.at("depends_on") && n.Kind == expr.Tuple && slices.ContainsFunc(n.Args, isNoDependency):
		l.lint("it takes whole resources, data sources and modules; pass the block itself and not an attribute or a string")
	case l.at("lifecycle", "ignore_changes") && n.Kind == expr.Tuple && slices.ContainsFunc(n.Args, isNoOwnPath):
		l.lint("it takes attributes of the resource itself; write them as tf.Self[*T]().Field, or use synth.All")
	}
}

// root returns what a chain of attributes and indexes starts from.
func root(n *expr.Node) *expr.Node {
	for n.Kind == expr.Attr || n.Kind == expr.Index {
		n = n.Args[0]
	}
	return n
}

// isComputedProvider reports whether a provider, or one in a map, comes from an
// expression such as a conditional or a local.
func isComputedProvider(n *expr.Node) bool {
	switch n = root(n); n.Kind {
	case expr.Object:
		return slices.ContainsFunc(n.Args, isComputedProvider)
	case expr.Reference:
		return n.Block.Type != "provider"
	}
	return n.Kind == expr.Conditional || n.Kind == expr.Call || n.Kind == expr.Variable
}

func isNoDependency(n *expr.Node) bool {
	start := root(n)
	switch {
	case start.Kind == expr.Raw, start.Kind == expr.Invalid:
		return false
	case start.Kind != expr.Reference && start.Kind != expr.Address:
		return true
	}
	return n.Kind == expr.Attr && !strings.HasPrefix(start.Text, "module.")
}

func isNoOwnPath(n *expr.Node) bool {
	start := root(n)
	return start.Kind != expr.Raw && start.Kind != expr.Invalid && n.Kind != expr.Keyword && (start.Kind != expr.Self || start == n)
}

type ordering = gotype.Ordering

// orderingOf tells a set from a list where that is certain.
func (s *stack) orderingOf(n *expr.Node) ordering {
	switch n.Kind {
	case expr.Tuple, expr.Splat:
		return gotype.Ordered
	case expr.For:
		if len(n.Args) == 2 {
			return gotype.Ordered
		}
	case expr.Call:
		if f := funcs.Lookup(n.Text); f != nil {
			return f.Ordering
		}
	case expr.Attr:
		if s.declaredType(n) != nil {
			return declaredOrdering(n.Field.Type, n.Field.Words)
		}
	case expr.Reference:
		if b := s.byModel[n.Block]; b != nil && !b.partial {
			return s.orderingOfBlock(b)
		}
	}
	return gotype.MaybeSet
}

func (s *stack) orderingOfBlock(b *block) ordering {
	if b.order == nil {
		b.order = new(gotype.MaybeSet)
		switch constraint := b.body.Value("type"); {
		case b.Repeat != nil && b.Repeat.Name == "count":
			*b.order = gotype.Ordered
		case b.Type == "local":
			*b.order = s.orderingOf(b.body.Items[0].Value)
		case b.Type == "variable" && constraint != nil && constraint.Kind == expr.Type:
			*b.order = declaredOrdering(constraint.GoType, constraint.Texts)
		}
	}
	return *b.order
}

func declaredOrdering(t reflect.Type, words []string) ordering {
	if !expr.IsValue(t) {
		return gotype.MaybeSet
	}
	if form, _ := expr.ValueForm(t); form != "List" {
		return gotype.MaybeSet
	}
	if forms := formWords(words); len(forms) > 0 && forms[0] == "set" {
		return gotype.Set
	}
	return gotype.Ordered
}

// declaredType returns the Go type of a value if a schema or a type constraint
// vouches for it, and nil if a conversion may have chosen it.
func (s *stack) declaredType(n *expr.Node) reflect.Type {
	switch n.Kind {
	case expr.Reference:
		b := s.byModel[n.Block]
		if b != nil && !b.partial && (b.Requires != nil || b.Type == "variable" && b.body.Value("type") != nil) {
			return b.GoType
		}
	case expr.Index:
		outer := s.declaredType(n.Args[0])
		if n.Args[0].Kind == expr.Reference && n.Args[0].Flag {
			return outer
		}
		if outer != nil && expr.IsValue(outer) {
			_, elem := expr.ValueForm(outer)
			return elem
		}
	case expr.Attr:
		outer := s.declaredType(n.Args[0])
		if outer != nil && n.Detail != nil && (outer == n.Field.Owner || outer.Kind() == reflect.Pointer && outer.Elem() == n.Field.Owner) {
			return n.Field.Type
		}
	}
	return nil
}
