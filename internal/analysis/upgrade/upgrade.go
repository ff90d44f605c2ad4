// Package upgrade lists what a configuration uses that another version of a
// provider has removed, deprecates or newly requires.
package upgrade

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Check holds a module against the schema of the provider with a source. What is
// deprecated is a warning.
func Check(m *model.Module, source string, provider *schema.Provider) problem.List {
	c := &checker{module: m, source: language.ProviderSource(source), provider: provider}
	for _, b := range m.Blocks {
		c.block(b)
		b.Members(func(member *model.Member) {
			for x := range member.Expressions() {
				m.References(x, member.Scope, func(r model.Reference) { c.reference(b, member.Item, r) })
			}
		})
	}
	return c.problems
}

type checker struct {
	module   *model.Module
	source   string
	provider *schema.Provider
	problems problem.List
}

func (c *checker) removed(b *model.Block, item *hclwrite.Item, what string) {
	c.problems = append(c.problems, b.Problem(item, "%s is removed", what))
}

func (c *checker) deprecated(b *model.Block, item *hclwrite.Item, what string) {
	warning := b.Problem(item, "%s is deprecated", what)
	warning.Severity = problem.Warning
	c.problems = append(c.problems, warning)
}

func (c *checker) isOurs(b *model.Block) bool {
	required, ok := c.module.ProviderOf(b)
	return ok && required.Source == c.source
}

// typeOf returns the schema of a resource or the like, or nil if the provider lacks it.
func (c *checker) typeOf(b *model.Block) *schema.Block {
	index := slices.IndexFunc(c.provider.Blocks, func(other schema.Block) bool { return other.Type == b.Labels[0] && other.Kind == b.Kind })
	if index < 0 {
		return nil
	}
	return &c.provider.Blocks[index]
}

func (c *checker) block(b *model.Block) {
	// Only Terraform reports actions, so a schema that lacks one proves nothing.
	if !c.isOurs(b) || b.Kind == schema.Action {
		return
	}
	if b.Kind == "provider" {
		c.body(b, nil, b.Body, c.provider.Config, "")
		return
	}
	typ := c.typeOf(b)
	if typ == nil {
		c.removed(b, nil, "its type")
		return
	}
	if typ.Deprecated {
		c.deprecated(b, nil, "its type")
	}
	c.body(b, nil, b.Body, typ.Body, "")
}

// body checks the top of a block, where holder is nil, or one nested block. The
// prefix is the path to it, with a dot.
func (c *checker) body(b *model.Block, holder *hclwrite.Item, body *hclwrite.Body, id schema.BodyID, prefix string) {
	isSet := map[string]bool{}
	for n := range body.Items {
		item := &body.Items[n]
		name := syntax.NameOf(item)
		if holder == nil && language.Defines(b.Kind, item.Name) {
			continue
		}
		isSet[name] = true
		field, exists := c.field(id, name)
		switch {
		case !exists:
			c.removed(b, item, prefix+name)
			continue
		case !field.Is(schema.Required | schema.Optional):
			c.problems = append(c.problems, b.Problem(item, "%s can no longer be set", prefix+name))
		case field.Is(schema.Deprecated):
			c.deprecated(b, item, prefix+name)
		}
		if content := contentOf(item); content != nil && field.Is(schema.Nested) {
			c.body(b, item, content, field.Type.Body, prefix+name+".")
		}
	}
	for _, field := range c.provider.Bodies[id] {
		// The environment may supply what a provider's own configuration requires.
		mayComeFromOutside := b.Kind == "provider" && !field.Is(schema.Nested)
		if field.Is(schema.Required) && !isSet[field.Name] && !mayComeFromOutside {
			c.problems = append(c.problems, b.Problem(holder, "%s is now required", prefix+field.Name))
		}
	}
}

// contentOf returns the body of a nested block or of what a dynamic one makes, or nil.
func contentOf(item *hclwrite.Item) *hclwrite.Body {
	if !syntax.IsDynamic(item) {
		return item.Body
	}
	for _, content := range syntax.Blocks(item.Body, "content") {
		return content.Body
	}
	return nil
}

func (c *checker) field(id schema.BodyID, name string) (schema.Field, bool) {
	body := c.provider.Bodies[id]
	index := slices.IndexFunc(body, func(f schema.Field) bool { return f.Name == name })
	if index < 0 {
		return schema.Field{}, false
	}
	return body[index], true
}

// reference checks the attributes that an item of a block reads from a resource.
func (c *checker) reference(b *model.Block, item *hclwrite.Item, r model.Reference) {
	target, steps := r.Block, r.Steps
	if r.Variable != nil {
		target, steps = c.loopTarget(r)
	} else if target != nil && target.Repetition() != nil && len(steps) > 0 {
		steps = steps[1:] // the key of an instance
	}
	if target == nil || !target.HasProvider() || !c.isOurs(target) || c.typeOf(target) == nil {
		return
	}
	id := c.typeOf(target).Body
	names := []string{target.Address}
	for len(steps) > 0 && syntax.StepName(steps[0]) != "" {
		name := syntax.StepName(steps[0])
		names = append(names, name)
		field, exists := c.field(id, name)
		if !exists {
			c.removed(b, item, strings.Join(names, "."))
			return
		}
		if field.Is(schema.Deprecated) {
			c.deprecated(b, item, strings.Join(names, "."))
		}
		keys := len(field.Type.Collections)
		if field.Type.Leaf != schema.Object || len(steps) <= keys {
			return
		}
		id = field.Type.Body
		steps = steps[1+keys:]
	}
}

// loopTarget returns the repeated block whose instances a loop or a splat goes
// over, and the steps that a reference takes from one of them. Otherwise it returns nil.
func (c *checker) loopTarget(r model.Reference) (*model.Block, []hclwrite.Expr) {
	steps := r.Steps
	switch r.Variable.Role {
	case model.LoopValue, model.SplatElement:
	case model.Each, model.Iterator:
		if len(steps) == 0 || syntax.StepName(steps[0]) != "value" {
			return nil, nil
		}
		steps = steps[1:]
	default:
		return nil, nil
	}
	whole, ok := c.module.Resolve(syntax.Bare(r.Variable.Collection), r.Variable.Around)
	if !ok || whole.Block == nil || len(whole.Steps) > 0 || whole.Block.Repetition() == nil {
		return nil, nil
	}
	return whole.Block, steps
}
