// Package meaning compares two versions of a Terraform directory by what they
// mean to the engines, not by how they are laid out.
//
// It errs in one direction only: two spellings of the same thing may be
// reported as a change, but two different things are never called equal.
package meaning

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Kind says what happened to a block.
type Kind string

// The kinds of Change.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Changed Kind = "changed"
)

// A Change is one block that differs.
type Change struct {
	Kind          Kind
	Before, After *Block // nil on the side that lacks it

	// Edits lists the arguments that differ: all of them, if the block was
	// added or removed.
	Edits []Edit
}

// A Block is a top-level block, one local value, one setting of the terraform
// block, or the data source of a check.
type Block struct {
	// Address is as in package model (aws_vpc.main, var.x, local.x,
	// provider.aws.west), or else like terraform.backend.s3 or moved.aws_vpc.old.
	Address string
	Type    string // the keyword: resource, variable and so on; "local" for a local value
	File    string
	Line    int

	// Layer is empty for a block that both engines read as it stands. Otherwise
	// it says why its place, in a file or a check, is part of its meaning.
	Layer string

	// Model is the block as it is written; for a setting, the terraform block that holds it.
	Model *model.Block

	node *node
}

// An Edit is one argument that differs, or one entry of an object in it.
type Edit struct {
	// Path leads from the block to the argument, as in ingress[1].from_port or
	// tags.Name. It is empty for the whole value of a local or a setting.
	Path string

	// Argument is the start of Path, without the entries of an object.
	Argument string

	// Keys has the entries of objects that lead from the Argument to the value.
	Keys []string

	Before, After *Value // nil on the side that lacks it
}

// A Value is one side of an Edit.
type Value struct {
	Item *hclwrite.Item // the argument that holds it; nil for an empty nested block
	Expr hclwrite.Expr  // the value of Item, or an entry inside it
}

// A Digest is equal for two values only if they mean the same.
type Digest [sha256.Size]byte

// Compare lists the differences between two sets of files, as Load takes them.
func Compare(before, after map[string][]byte) ([]Change, error) {
	old, oldErr := Load(before)
	current, currentErr := Load(after)
	if err := errors.Join(oldErr, currentErr); err != nil {
		return nil, err
	}
	return current.Since(old), nil
}

// A Directory holds the blocks of one directory. The zero Directory is empty.
type Directory struct {
	// Valid configurations repeat an identity only for settings and in override files.
	blocks groups[identity, *Block]
}

// Since lists the changes from an older version, in the order of the files and
// their blocks, removals last.
func (d Directory) Since(old Directory) []Change {
	var changes []Change
	for _, id := range d.blocks.keysWith(old.blocks) {
		olds, currents := old.blocks.items[id], d.blocks.items[id]
		for i, j := range align(olds, currents, func(b *Block) Digest { return b.node.digest }) {
			changes = append(changes, Between(at(olds, i), at(currents, j)))
		}
	}
	return changes
}

// Between returns the change from one block to another, which may have another
// address. One of them may be nil.
func Between(before, after *Block) Change {
	change := Change{Kind: Changed, Before: before, After: after}
	var d differ
	switch {
	case before == nil:
		change.Kind = Added
		d.compare(nil, after.node)
	case after == nil:
		change.Kind = Removed
		d.compare(before.node, nil)
	default:
		d.compare(before.node, after.node)
	}
	change.Edits = d.edits
	return change
}

// Block returns the block as it is now, or as it was if it is gone.
func (c Change) Block() *Block {
	if c.After != nil {
		return c.After
	}
	return c.Before
}

// String shows the block and both sides of each edit. It masks nothing.
func (c Change) String() string {
	var text strings.Builder
	block := c.Block()
	fmt.Fprintf(&text, "%s:%d: %s %s", block.File, block.Line, block.Address, c.Kind)
	if block.Layer != "" {
		fmt.Fprintf(&text, " (%s)", block.Layer)
	}
	side := func(sign, path string, value *Value) {
		if value == nil {
			return
		}
		if path != "" {
			path += " = "
		}
		for line := range strings.SplitSeq(path+value.String(), "\n") {
			fmt.Fprintf(&text, "\n  %s %s", sign, strings.ReplaceAll(line, "\r", `\r`))
		}
	}
	for _, edit := range c.Edits {
		side("-", edit.Path, edit.Before)
		side("+", edit.Path, edit.After)
	}
	return text.String()
}

// String returns the value as HCL.
func (v *Value) String() string {
	if v.Expr == nil {
		return "{}"
	}
	return syntax.Print(v.Expr)
}
