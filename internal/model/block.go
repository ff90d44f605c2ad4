// Package model says what a configuration means, whether it came from Go or from HCL.
//
// A File holds Blocks as they are written. A Directory holds files, and gives
// the Module that one engine sees: with its .tofu twins chosen and its overrides
// merged. A Module knows what each reference resolves to, which types are
// certain, which provider each block gets, and what depends on what.
//
// The trees are those of package hclwrite, and are never changed once a Module
// is made. A Module remembers what it works out, so it is not safe for
// concurrent use.
package model

import (
	"fmt"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Block is a top-level block, one local value, or the data source of a check.
type Block struct {
	Kind   string   // resource, variable and so on; language.Local for a local value
	Labels []string // for a local value, its name
	// Address is as Terraform writes it (aws_vpc.main, data.aws_ami.base, var.x,
	// local.x, module.x), or else output.x, provider.aws, provider.aws.west or
	// check.x. It is "" for a block that has none, such as moved.
	Address string
	// Body has the overrides merged in, if the block comes from a Module. That of
	// a local value has one item, the value itself.
	Body *hclwrite.Body

	File    *File
	Item    *hclwrite.Item     // as it is written in the file
	Callers []problem.Position // the calls in Go that led to the declaration, innermost first
	Check   *Block             // the check block that holds this data source
	// Parts has the block as it is written and then each override, if there is one.
	Parts []*Block

	Schema Schema
}

// A Schema is what a provider or a module says about a block. Either part is
// nil where that is not known.
type Schema struct {
	Arguments *gotype.Struct
	Value     *gotype.Type // of a reference to one instance
}

// NewBlock returns the block for a top-level item of a file.
func NewBlock(file *File, item *hclwrite.Item) *Block {
	b := &Block{Kind: item.Name, Labels: item.Labels, Body: item.Body, File: file, Item: item}
	kind := language.KindOf(b.Kind)
	if kind == nil || kind.Labels != len(b.Labels) || b.Kind == language.Local {
		return b
	}
	b.Address = language.AddressOf(b.Kind, b.Labels)
	if b.Kind == "provider" {
		if alias, _ := syntax.Text(b.Argument("alias")); alias != "" {
			b.Address += "." + alias
		}
	}
	return b
}

// newLocal returns the block for the argument at an index of a locals block.
func newLocal(file *File, locals *hclwrite.Body, i int) *Block {
	item := &locals.Items[i]
	return &Block{
		Kind: language.Local, Labels: []string{item.Name}, Address: "local." + item.Name,
		Body: &hclwrite.Body{Items: locals.Items[i : i+1 : i+1]}, File: file, Item: item,
	}
}

// Language returns what the language says about the block, or nil if it has no
// such kind, or none with so many labels.
func (b *Block) Language() *language.Kind {
	kind := language.KindOf(b.Kind)
	if kind == nil || kind.Labels != len(b.Labels) || kind.HasAddress && b.Address == "" {
		return nil
	}
	return kind
}

// HasProvider reports whether the block is a resource, a data source or the like.
func (b *Block) HasProvider() bool {
	kind := b.Language()
	return kind != nil && kind.HasProvider
}

// Name returns the last label, such as main for aws_vpc.main, or "" if there is none.
func (b *Block) Name() string {
	if len(b.Labels) == 0 {
		return ""
	}
	return b.Labels[len(b.Labels)-1]
}

// String returns how messages call the block.
func (b *Block) String() string {
	if b.Address == "" {
		return b.Kind
	}
	return b.Address
}

// Argument returns the value of an argument at the top of the block, or nil.
func (b *Block) Argument(name string) hclwrite.Expr { return syntax.Argument(b.Body, name) }

// IsTrue reports whether a flag such as sensitive is set.
func (b *Block) IsTrue(name string) bool {
	x := syntax.Bare(b.Argument(name))
	return syntax.Word(x) == "true" || x == hclwrite.Text("true")
}

// Value returns the expression of a local value or an output, and nil for any other block.
func (b *Block) Value() hclwrite.Expr {
	switch b.Kind {
	case language.Local:
		return b.Argument(b.Name())
	case "output":
		return b.Argument("value")
	}
	return nil
}

// Repetition returns the block's count or for_each, or nil.
func (b *Block) Repetition() *hclwrite.Item {
	for _, name := range [...]string{"count", "for_each"} {
		if item := syntax.Find(b.Body, name); item != nil && language.Defines(b.Kind, name) {
			return item
		}
	}
	return nil
}

// Lifecycle returns the value of an argument of the block's lifecycle, or nil.
func (b *Block) Lifecycle(name string) hclwrite.Expr {
	for _, lifecycle := range syntax.Blocks(b.Body, "lifecycle") {
		if x := syntax.Argument(lifecycle.Body, name); x != nil {
			return x
		}
	}
	return nil
}

// Inputs returns the arguments of a module call that set its variables, with
// those of the escape block "_".
func (b *Block) Inputs() []*hclwrite.Item {
	var inputs []*hclwrite.Item
	for i := range b.Body.Items {
		if item := &b.Body.Items[i]; item.Body == nil && !language.IsModuleArgument(item.Name) {
			inputs = append(inputs, item)
		}
	}
	for _, escape := range syntax.Blocks(b.Body, "_") {
		for i := range escape.Body.Items {
			inputs = append(inputs, &escape.Body.Items[i])
		}
	}
	return inputs
}

// Written returns the block as it is written, without its overrides.
func (b *Block) Written() *Block {
	if len(b.Parts) > 0 {
		return b.Parts[0]
	}
	return b
}

// Origins returns where an item of the block comes from, and the calls that led
// there. A nil item stands for the block as a whole.
func (b *Block) Origins(item *hclwrite.Item) []problem.Position {
	if item == nil || item.Source == 0 {
		item = b.Item
	}
	return append([]problem.Position{{File: item.File, Line: item.Source}}, b.Callers...)
}

// Position returns where the block is declared.
func (b *Block) Position() problem.Position {
	return problem.Position{File: b.Item.File, Line: b.Item.Source}
}

// Problem returns an error about an item of the block, which may be nil. The
// message has the form "what; fix".
func (b *Block) Problem(item *hclwrite.Item, format string, args ...any) problem.Problem {
	return problem.New(b.String(), fmt.Sprintf(format, args...), b.Origins(item)...)
}
