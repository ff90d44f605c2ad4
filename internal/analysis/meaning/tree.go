package meaning

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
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

// A builder makes the nodes of one file.
type builder struct {
	source []byte
	writer writer
}

// block returns the node of a block, given the dotted types of the blocks that lead to it.
func (b *builder) block(block *hclsyntax.Block, path string) *node {
	n := &node{header: append([]string{block.Type}, block.Labels...)}
	if isDynamic(block) {
		b.fillDynamic(n, block, path)
	} else {
		for _, argument := range inOrder(block.Body.Attributes) {
			n.arguments.add(argument.Name, b.value(argument.Expr, positions[path+"."+argument.Name]))
		}
		b.fillBlocks(n, block, path)
	}
	n.seal()
	return n
}

func (b *builder) fillBlocks(n *node, block *hclsyntax.Block, path string) {
	for _, nested := range block.Body.Blocks {
		typ := nested.Type
		if isDynamic(nested) {
			typ = nested.Labels[0]
		}
		n.blocks.add(typ, b.block(nested, path+"."+nested.Type))
	}
}

func isDynamic(block *hclsyntax.Block) bool { return block.Type == "dynamic" && len(block.Labels) == 1 }

// fillDynamic leaves out the name of the iterator, which all but for_each can see.
func (b *builder) fillDynamic(n *node, block *hclsyntax.Block, path string) {
	arguments := block.Body.Attributes
	if forEach := arguments["for_each"]; forEach != nil {
		n.arguments.add(forEach.Name, b.value(forEach.Expr, ordinary))
	}
	iterator := block.Labels[0]
	named := arguments["iterator"]
	if named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	defer b.writer.bind(iterator)()
	for _, argument := range inOrder(arguments) {
		switch {
		case argument == named && iterator == "": // not a name, so the engines refuse it
			n.arguments.add(argument.Name, b.value(argument.Expr, written))
		case argument != named && argument.Name != "for_each":
			n.arguments.add(argument.Name, b.value(argument.Expr, ordinary))
		}
	}
	b.fillBlocks(n, block, path)
}

func (b *builder) value(expr hclsyntax.Expression, where position) *node {
	n := &node{value: &Value{Expr: expr, Source: b.source}}
	object, _ := unwrap(expr).(*hclsyntax.ObjectConsExpr)
	if keys, ok := distinctKeys(object); ok && where == ordinary {
		n.isObject = true
		for i, item := range object.Items {
			n.arguments.add(keys[i], b.value(item.ValueExpr, ordinary))
		}
		n.seal()
	} else {
		n.digest = sha256.Sum256(b.writer.canonical(expr, where))
	}
	n.value.Digest = n.digest
	return n
}

// distinctKeys returns the keys of an object, if all are literal and none repeats.
func distinctKeys(object *hclsyntax.ObjectConsExpr) ([]string, bool) {
	if object == nil {
		return nil, false
	}
	keys := make([]string, len(object.Items))
	seen := make(map[string]bool, len(keys))
	for i, item := range object.Items {
		key, ok := literalKey(item.KeyExpr)
		if !ok || seen[key] {
			return nil, false
		}
		keys[i], seen[key] = key, true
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
