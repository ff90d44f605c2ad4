// Package check finds what an engine would refuse in a configuration, and a few
// things that it would accept and then destroy resources for. It reports only
// what is certain. Synthesis and import run the same checks.
package check

import (
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Finding is a problem with one block.
type Finding struct {
	problem.Problem
	Block *model.Block // as it is written: the override, if the problem is in one
	// Waivable is set if synth.Unchecked lets the block through all the same.
	Waivable bool
	// Others has the other blocks of a cycle, or the first with a duplicate's address.
	Others []*model.Block
}

// Directory checks the blocks of a directory. Where the engines load different
// files, a waivable finding counts only if every engine that loads the block has it.
func Directory(d *model.Directory) []Finding {
	modules := d.Modules()
	if len(modules) == 1 {
		return checkModule(modules[0])
	}
	tofu, terraform := checkModule(modules[0]), checkModule(modules[1])
	var findings []Finding
	for _, f := range tofu {
		if !f.Waivable || !d.Loads(model.Terraform, f.Block.File) || slices.ContainsFunc(terraform, f.equals) {
			findings = append(findings, f)
		}
	}
	for _, f := range terraform {
		if (!f.Waivable || !d.Loads(model.OpenTofu, f.Block.File)) && !slices.ContainsFunc(findings, f.equals) {
			findings = append(findings, f)
		}
	}
	return findings
}

func (f Finding) equals(other Finding) bool {
	return f.Block == other.Block && f.Error() == other.Error()
}

// A checker goes over one module.
type checker struct {
	module   *model.Module
	findings []Finding

	block *model.Block // being checked
	// atDestroy is set in a provisioner that runs when its resource is destroyed, and in its connection.
	atDestroy bool

	vacated map[*model.Module]map[string]bool // what vacatedIn has worked out
}

func checkModule(m *model.Module) []Finding {
	c := &checker{module: m, vacated: map[*model.Module]map[string]bool{}}
	// The search for cycles asks for no type, so it changes nothing in the module and can run beside the rest.
	var cycles [][]*model.Block
	var searching sync.WaitGroup
	searching.Go(func() { cycles = m.Cycles() })

	c.checkDeclarations()
	for _, b := range slices.Concat(m.Blocks, m.Duplicates) {
		c.block = b
		c.checkBlock()
		b.Members(c.checkMember)
	}
	searching.Wait()
	c.reportCycles(cycles)
	return c.findings
}

// report adds a waivable finding about an item of the current block, or about
// the block as a whole if the item is nil.
func (c *checker) report(item *hclwrite.Item, format string, args ...any) {
	part := c.partWith(item)
	c.findings = append(c.findings, Finding{Problem: part.Problem(item, format, args...), Block: part, Waivable: true})
}

// reportAt adds a waivable finding that starts with the member's path.
func (c *checker) reportAt(m *model.Member, format string, args ...any) {
	if c.block.Kind == "local" {
		c.report(m.Item, format, args...)
		return
	}
	c.report(m.Item, "%s: "+format, append([]any{m.String()}, args...)...)
}

// partWith returns the block or the override in which an item is written.
func (c *checker) partWith(item *hclwrite.Item) *model.Block {
	for _, part := range c.block.Parts {
		found := false
		part.Members(func(m *model.Member) {
			found = found || item != nil && m.Item.Name == item.Name && m.Item.File == item.File && m.Item.Source == item.Source
		})
		if found {
			return part
		}
	}
	return c.block.Written()
}
