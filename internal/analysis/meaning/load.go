package meaning

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// An identity is what makes blocks on two sides the same block.
type identity struct {
	layer string
	name  string
}

// Load reads files, given as a map from name to content. A name may carry a
// directory, for use in errors. If some files do not parse, it returns the
// blocks of the others with the error.
func Load(files map[string][]byte) (Directory, error) {
	parsed, problems := model.Parse("", files, nil)
	return Of(parsed), problems.Err()
}

// Of returns the blocks of a directory as they are written, with no override merged.
func Of(d *model.Directory) Directory {
	var c collector
	for _, file := range d.Files {
		c.layer = layerOf(d, file)
		for _, block := range file.Blocks {
			c.addTopLevel(block)
		}
	}
	for _, blocks := range c.blocks.items {
		if !blocks[0].Model.File.IsOverride() { // there, the last one wins
			slices.SortFunc(blocks, func(a, b *Block) int { return bytes.Compare(a.node.digest[:], b.node.digest[:]) })
		}
	}
	return Directory{c.blocks}
}

// OfValues returns a block for each argument of a file of values, such as terraform.tfvars.
func OfValues(values []hclwrite.Item) Directory {
	var blocks groups[identity, *Block]
	for i := range values {
		item := &values[i]
		blocks.add(identity{name: item.Name}, &Block{
			Address: item.Name, File: item.File, Line: item.Source, node: itemNode(item, nil, nil),
		})
	}
	return Directory{blocks}
}

// layerOf says what a file's name adds to the meaning of its blocks.
func layerOf(d *model.Directory, file *model.File) []string {
	var notes []string
	if file.IsOverride() {
		notes = append(notes, "in "+file.Name)
	}
	if !d.Loads(model.Terraform, file) {
		notes = append(notes, "OpenTofu only")
	}
	if !d.Loads(model.OpenTofu, file) {
		notes = append(notes, "Terraform only")
	}
	return notes
}

// A collector gathers the blocks of one directory.
type collector struct {
	blocks groups[identity, *Block]
	layer  []string // of the file at hand
}

// namingArguments holds the argument that tells apart the blocks that have no address.
var namingArguments = map[string]string{"moved": "from", "removed": "from", "import": "to"}

func (c *collector) addTopLevel(b *model.Block) {
	hasNoLabels := len(b.Labels) == 0
	switch {
	case b.Kind == language.Local && b.Item.Body == nil:
		c.add(b, b.Item, b.Address, "= "+b.Address, itemNode(b.Item, nil, nil))
	case b.Kind == "locals" && hasNoLabels: // an empty one
	case b.Kind == "terraform" && hasNoLabels:
		c.addSettings(b)
	default:
		c.addBlock(b)
	}
}

// addSettings makes a Block of each setting, since it does not matter which terraform block holds it.
func (c *collector) addSettings(b *model.Block) {
	for i := range b.Body.Items {
		setting := &b.Body.Items[i]
		address := strings.Join(append([]string{b.Kind, setting.Name}, setting.Labels...), ".")
		name := fmt.Sprintf("%s %s %q %v", b.Kind, setting.Name, setting.Labels, setting.Body == nil)
		c.add(b, setting, address, name, itemNode(setting, language.At(b.Kind, setting.Name), nil))
	}
}

func (c *collector) addBlock(b *model.Block) {
	item := b.Item
	if b.Kind == "check" {
		item = withoutData(item)
	}
	tree := itemNode(item, language.At(b.Kind), nil)
	name := fmt.Sprintf("%s %q %s", b.Kind, b.Labels, b.Address)
	address := b.Address
	if address == "" {
		address = strings.Join(append([]string{b.Kind}, b.Labels...), ".")
	}
	if naming := tree.argument(namingArguments[b.Kind]); naming != nil {
		name += string(naming.digest[:])
		address += "." + syntax.Print(naming.value.Expr)
	}
	c.add(b, b.Item, address, name, tree)
}

// withoutData returns a check without its data source, which is a block of its own.
func withoutData(check *hclwrite.Item) *hclwrite.Item {
	isData := func(item hclwrite.Item) bool { return item.Name == "data" && item.Body != nil }
	rest := *check
	rest.Body = &hclwrite.Body{Items: slices.DeleteFunc(slices.Clone(check.Body.Items), isData)}
	return &rest
}

// add adds a Block for an item, which is b itself or one of its settings.
func (c *collector) add(b *model.Block, item *hclwrite.Item, address, name string, tree *node) {
	notes := c.layer
	if b.Check != nil {
		notes = append(slices.Clip(notes), "in check."+strings.Join(b.Check.Labels, "."))
	}
	layer := strings.Join(notes, ", ")
	c.blocks.add(identity{layer, name}, &Block{
		Address: address, Type: b.Kind, File: b.File.Path, Line: item.Source, Layer: layer, Model: b, node: tree,
	})
}
