package meaning

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A node is a block or a value, with a digest of its meaning.
type node struct {
	digest Digest

	value    *Value // nil for a block
	isObject bool   // the value is an object with literal keys, and arguments holds its entries

	header    []string // of a block: its type and labels
	arguments groups[string, *node]
	blocks    groups[string, *node] // by type; order counts only within a type
}

func (n *node) argument(name string) *node { return at(n.arguments.items[name], 0) }

// itemNode returns the node of an argument or a block. The construct is what the
// language says about it, or nil. The scope has the iterators of dynamic blocks.
func itemNode(item *hclwrite.Item, construct *language.Construct, scope *model.Scope) *node {
	if item.Body == nil {
		return argumentNode(item, construct, scope)
	}
	n := &node{header: append([]string{item.Name}, item.Labels...)}
	for i := range item.Body.Items {
		member := &item.Body.Items[i]
		var child *node
		if syntax.IsDynamic(item) {
			child = dynamicMemberNode(item, member, scope)
		} else {
			child = itemNode(member, construct.Member(member.Name), scope)
		}
		switch {
		case child == nil:
		case member.Body == nil:
			n.arguments.add(member.Name, child)
		default:
			n.blocks.add(syntax.NameOf(member), child)
		}
	}
	n.seal()
	return n
}

// dynamicMemberNode returns nil for the name of the iterator, which means nothing in itself.
func dynamicMemberNode(dynamic, member *hclwrite.Item, scope *model.Scope) *node {
	isArgument := member.Body == nil
	switch {
	case isArgument && member.Name == "for_each":
		return itemNode(member, nil, scope)
	case isArgument && member.Name == "iterator" && syntax.Word(member.Value) != "":
		return nil
	case isArgument && member.Name == "iterator": // it is no name, so the engines refuse it
		return valueNode(member, member.Value, written, scope)
	default:
		return itemNode(member, nil, scope.InDynamic(dynamic))
	}
}

func argumentNode(item *hclwrite.Item, construct *language.Construct, scope *model.Scope) *node {
	x := item.Value
	switch {
	case construct == language.At("variable", "type"):
		x = modernType(x)
	case construct.Read() == language.Requirement:
		return requirementNode(item)
	}
	n := valueNode(item, x, modeOf(construct), scope)
	n.value.Expr = item.Value
	return n
}

// requirementNode returns the node of an entry of required_providers. The engines
// evaluate its source and version, and read the rest as it is written.
func requirementNode(item *hclwrite.Item) *node {
	object, _ := item.Value.(*hclwrite.Object)
	keys, ok := distinctKeys(object)
	if !ok {
		return valueNode(item, item.Value, written, nil)
	}
	return objectNode(item, object, keys, func(key string, x hclwrite.Expr) *node {
		if key == "configuration_aliases" {
			return valueNode(item, x, written, nil)
		}
		return valueNode(item, x, ordinary, nil)
	})
}

// valueNode returns the node of an argument's value, or of an entry inside it.
func valueNode(item *hclwrite.Item, x hclwrite.Expr, how mode, scope *model.Scope) *node {
	object, _ := syntax.Bare(x).(*hclwrite.Object)
	if keys, ok := distinctKeys(object); ok && how == ordinary {
		return objectNode(item, object, keys, func(_ string, x hclwrite.Expr) *node { return valueNode(item, x, ordinary, scope) })
	}
	w := writer{scope: scope}
	w.expression(x, how)
	return &node{digest: sha256.Sum256(w.text), value: &Value{Item: item, Expr: x}}
}

func objectNode(item *hclwrite.Item, object *hclwrite.Object, keys []string, entryNode func(key string, x hclwrite.Expr) *node) *node {
	n := &node{isObject: true, value: &Value{Item: item, Expr: object}}
	for i, entry := range object.Entries {
		n.arguments.add(keys[i], entryNode(keys[i], entry.Value))
	}
	n.seal()
	return n
}

// distinctKeys returns the keys of an object, if all are literal and none repeats.
func distinctKeys(object *hclwrite.Object) ([]string, bool) {
	if object == nil {
		return nil, false
	}
	keys := make([]string, len(object.Entries))
	seen := make(map[string]bool, len(keys))
	for i, entry := range object.Entries {
		key, ok := literalKey(entry.Key)
		if !ok || seen[key] {
			return nil, false
		}
		keys[i] = key
		seen[key] = true
	}
	return keys, true
}

// seal computes the digest of a block or object from those of its parts. The
// zero byte keeps it apart from the digest of any canonical expression.
func (n *node) seal() {
	text := fmt.Appendf(nil, "\x00%q", n.header)
	for _, parts := range []groups[string, *node]{n.arguments, n.blocks} {
		for _, name := range slices.Sorted(slices.Values(parts.keys)) {
			for _, part := range parts.items[name] {
				text = append(strconv.AppendQuote(text, name), part.digest[:]...)
			}
		}
		text = append(text, ';')
	}
	n.digest = sha256.Sum256(text)
}
