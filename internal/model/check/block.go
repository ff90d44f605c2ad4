package check

import (
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

func (c *checker) checkDeclarations() {
	for _, b := range c.module.Duplicates {
		first := c.module.Lookup(b.Address).Written()
		c.findings = append(c.findings, Finding{Problem: Duplicate(b, first), Block: b, Others: []*model.Block{first}})
	}
	for _, b := range c.module.Strays {
		c.block = b
		c.report(nil, "it is in an override file, and no other file declares it; declare it in one, or correct its name")
	}
}

// Duplicate returns the problem with a block whose address another has too.
func Duplicate(b, other *model.Block) problem.Problem {
	at := other.Position()
	if filepath.IsAbs(at.File) && filepath.Base(at.File) == other.File.Name {
		at.File = other.File.Name // both are in one directory
	}
	return b.Problem(nil, "it is already declared at %s; give one of them another name", at)
}

func (c *checker) reportCycles(cycles [][]*model.Block) {
	for _, cycle := range cycles {
		var names []string
		var blocks []*model.Block
		for _, b := range cycle {
			names = append(names, b.Address)
			blocks = append(blocks, b.Written())
		}
		p := blocks[0].Problem(nil, "it depends on itself: %s -> %s; remove one of these references", strings.Join(names, " -> "), names[0])
		c.findings = append(c.findings, Finding{Problem: p, Block: blocks[0], Others: blocks[1:]})
	}
}

// checkBlock checks the current block as a whole.
func (c *checker) checkBlock() {
	b := c.block
	c.checkLabels()
	c.checkRepetition()
	switch {
	case b.Language() == nil:
	case b.Kind == "module":
		c.checkCall()
	case b.Kind == "provider":
		// Its arguments may come from the environment, or from a calling module.
	default:
		c.checkLimits(nil, b.Body, b.Schema.Arguments)
	}
	switch b.Kind {
	case "moved":
		c.checkMoved()
	case "removed":
		c.checkRemoved()
	}
}

func (c *checker) checkLabels() {
	b := c.block
	if b.Address == "" {
		return
	}
	names := b.Labels
	if config, ok := b.ProviderConfig(); ok && b.Kind == "provider" && config.Alias != "" {
		names = []string{config.Name, config.Alias}
	}
	for _, name := range names {
		if !language.IsIdentifier(name) {
			c.report(nil, "%q is not a valid name; %s", name, language.NameRule)
			c.findings[len(c.findings)-1].Waivable = b.Kind != language.Local // that would not even parse
		}
	}
	if b.Kind == "variable" && language.IsReservedVariable(b.Name()) {
		c.report(nil, "module blocks reserve the name %q; give the variable another one", b.Name())
	}
}

func (c *checker) checkRepetition() {
	b := c.block
	repetition := b.Repetition()
	switch {
	case repetition == nil:
	case repetition.Name == "count" && b.Argument("for_each") != nil:
		c.report(nil, "it has both count and for_each; keep one, and combine the two in its value")
	case b.Lifecycle("enabled") != nil:
		c.report(nil, "it has both %s and enabled; keep one, and combine the two in its value", repetition.Name)
	}
}

// checkLimits checks that a body has what its schema demands. The member is the
// nested block that has the body, or nil at the top.
func (c *checker) checkLimits(m *model.Member, body *hclwrite.Body, schema *gotype.Struct) {
	isPartial := c.block.File.IsOverride()
	if schema == nil || isPartial || len(syntax.Blocks(body, "_")) > 0 {
		return
	}
	report := func(format string, args ...any) {
		if m == nil {
			c.report(nil, format, args...)
		} else {
			c.reportAt(m, format, args...)
		}
	}
	for _, f := range schema.Fields {
		if !f.Required && f.Min == 0 && f.Max == 0 {
			continue
		}
		static, open := count(body, f.Name)
		least := max(f.Min, 1)
		switch {
		case !f.Block:
			if static == 0 && !open {
				report("the required argument %s is missing; set %s", f.Name, f.GoName)
			}
		case !open && static < least && (f.Required || f.Min > 0):
			report("it needs at least %d of the block %s, and has %d; add to %s", least, f.Name, static, f.GoName)
		case f.Max > 0 && static > f.Max:
			report("it may have at most %d of the block %s, and has %d; remove some from %s", f.Max, f.Name, static, f.GoName)
		}
	}
}

// count returns how many nested blocks of a name a body has, and whether an
// argument or a dynamic block may add any number.
func count(body *hclwrite.Body, name string) (static int, open bool) {
	for i := range body.Items {
		switch item := &body.Items[i]; {
		case syntax.NameOf(item) != name:
		case item.Body == nil || syntax.IsDynamic(item):
			open = true
		default:
			static++
		}
	}
	return static, open
}

func (c *checker) checkNested(m *model.Member) {
	item := m.Item
	if syntax.IsDynamic(item) {
		for _, content := range syntax.Blocks(item.Body, "content") {
			c.checkLimits(m, content.Body, m.Field.Body(nil))
		}
		return
	}
	c.checkLimits(m, item.Body, m.Field.Body(item.Labels))
	isProvisioner := m.At("provisioner") && m.Construct != nil
	if isProvisioner && (len(item.Labels) != 1 || !language.IsProvisioner(item.Labels[0])) {
		c.reportAt(m, "there is no provisioner %q; use synth.LocalExec, synth.RemoteExec or synth.FileCopy", strings.Join(item.Labels, " "))
	}
}
