package meaning

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// An identity is what makes blocks on two sides the same block.
type identity struct {
	layer string
	name  string
}

// A loader collects the blocks of one directory.
type loader struct {
	blocks *groups[identity, *Block]
	file   string
	layer  string
	trees  builder
}

// Load reads files in native syntax, given as a map from name to content. A
// name may carry a directory, for use in errors. If some files do not parse, it
// returns the blocks of the others with the error.
func Load(files map[string][]byte) (Directory, error) {
	l := loader{blocks: new(groups[identity, *Block])}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		body, err := hclfile.ParseBody(files[name], name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		l.file, l.layer, l.trees = name, layerOf(name, files), builder{source: files[name]}
		l.addArguments(body, "argument", "")
		for _, block := range body.Blocks {
			l.addTopLevel(block)
		}
	}
	for _, blocks := range l.blocks.items {
		if !hclfile.IsOverride(filepath.Base(blocks[0].File)) { // there, the last one wins
			slices.SortFunc(blocks, func(a, b *Block) int { return bytes.Compare(a.node.digest[:], b.node.digest[:]) })
		}
	}
	return Directory{*l.blocks}, errors.Join(errs...)
}

// layerOf says what a file's name adds to the meaning of its blocks.
func layerOf(name string, files map[string][]byte) string {
	var notes []string
	if base := filepath.Base(name); hclfile.IsOverride(base) {
		notes = append(notes, "in "+base)
	}
	if strings.HasSuffix(name, ".tofu") {
		notes = append(notes, "OpenTofu only")
	} else if _, hidden := files[strings.TrimSuffix(name, ".tf")+".tofu"]; hidden {
		notes = append(notes, "Terraform only")
	}
	return strings.Join(notes, ", ")
}

func (l *loader) addTopLevel(block *hclsyntax.Block) {
	switch plain := len(block.Labels) == 0; {
	case plain && block.Type == "locals" && len(block.Body.Blocks) == 0:
		l.addArguments(block.Body, "local", "local.")
	case plain && block.Type == "terraform":
		l.addArguments(block.Body, "terraform", "terraform.")
		for _, setting := range block.Body.Blocks {
			l.addBlock(setting, "terraform", append([]string{setting.Type}, setting.Labels...), "terraform."+setting.Type)
		}
	case block.Type == "check":
		l.addCheck(block)
	default:
		l.addBlock(block, block.Type, block.Labels, block.Type)
	}
}

// addCheck makes a Block of the data source in a check too, since it has an
// address and a schema of its own.
func (l *loader) addCheck(check *hclsyntax.Block) {
	scoped := *l
	scoped.layer = strings.TrimPrefix(l.layer+", in check."+strings.Join(check.Labels, "."), ", ")
	var rest hclsyntax.Blocks
	for _, nested := range check.Body.Blocks {
		if nested.Type == "data" {
			scoped.addBlock(nested, nested.Type, nested.Labels, nested.Type)
		} else {
			rest = append(rest, nested)
		}
	}
	check.Body.Blocks = rest
	l.addBlock(check, check.Type, check.Labels, check.Type)
}

// addArguments makes a Block of each argument, since it does not matter which
// block holds it.
func (l *loader) addArguments(body *hclsyntax.Body, typ, prefix string) {
	for _, argument := range inOrder(body.Attributes) {
		address := prefix + argument.Name
		l.add("= "+address, &Block{
			Address: address, Type: typ, Labels: []string{argument.Name}, Line: argument.NameRange.Start.Line,
			node: l.trees.value(argument.Expr, positions[address]),
		})
	}
}

// namingArguments holds the argument that tells blocks with equal labels apart.
var namingArguments = map[string]string{"provider": "alias", "moved": "from", "removed": "from", "import": "to"}

func (l *loader) addBlock(block *hclsyntax.Block, typ string, labels []string, path string) {
	tree := l.trees.block(block, path)
	name := fmt.Sprintf("%s %q", path, block.Labels)
	address := append([]string{typ}, labels...)
	switch {
	case typ == "variable":
		address[0] = "var"
	case typ == "resource" && len(labels) > 0:
		address = address[1:]
	}
	if naming := tree.argument(namingArguments[typ]); naming != nil {
		name += string(naming.digest[:])
		text, isLiteral := literalText(naming.value.Expr)
		if !isLiteral {
			text = naming.value.String()
		}
		address = append(address, text)
	}
	l.add(name, &Block{Address: strings.Join(address, "."), Type: typ, Labels: labels, Line: block.TypeRange.Start.Line, node: tree})
}

func (l *loader) add(name string, block *Block) {
	block.File, block.Layer = l.file, l.layer
	l.blocks.add(identity{l.layer, name}, block)
}

func inOrder(arguments hclsyntax.Attributes) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(arguments), func(a, b *hclsyntax.Attribute) int {
		return a.NameRange.Start.Byte - b.NameRange.Start.Byte
	})
}

// groups is a map of slices that remembers the order of its keys.
type groups[K comparable, V any] struct {
	keys  []K
	items map[K][]V
}

func (g *groups[K, V]) add(key K, item V) {
	if g.items == nil {
		g.items = map[K][]V{}
	}
	if g.items[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.items[key] = append(g.items[key], item)
}

// keysWith returns the keys of g, then those that only other has.
func (g *groups[K, V]) keysWith(other groups[K, V]) []K {
	keys := slices.Clone(g.keys)
	for _, key := range other.keys {
		if g.items[key] == nil {
			keys = append(keys, key)
		}
	}
	return keys
}
