package check

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// checkExpression checks an expression that the engines evaluate. It is guarded
// inside try and can, where a value of the wrong type is no mistake.
func (c *checker) checkExpression(m *model.Member, x hclwrite.Expr, scope *model.Scope, guarded bool) {
	model.Walk(x, scope, func(x hclwrite.Expr, scope *model.Scope) bool {
		switch x := x.(type) {
		case *hclwrite.Call:
			if name := model.FunctionName(x); !guarded && (name == "try" || name == "can") {
				c.checkExpression(m, x, scope, true)
				return false
			}
		case *hclwrite.Template:
			if !guarded {
				c.checkTemplate(m, x, scope)
			}
		case *hclwrite.Name, *hclwrite.Attr, *hclwrite.Index:
			if r, ok := c.module.Resolve(x, scope); ok {
				c.checkReference(m, r)
			}
			if !guarded && hasIndex(x) {
				c.checkIndexes(m, x, scope)
			}
		}
		return true
	})
}

func (c *checker) checkReference(m *model.Member, r model.Reference) {
	switch {
	case r.IsBuiltin():
	case r.Variable == nil && r.Block == nil:
		c.checkUndeclared(m, r)
	case c.atDestroy && (r.Block != nil || r.Variable.Role == model.Each && !isInstanceKey(r)):
		c.reportAt(m, "what runs when a resource is destroyed can refer only to tf.Self, the index and the key, and not to %s; "+
			"store the value in an argument of the resource, and read it from tf.Self", r.Address)
	case m.Construct.Read() == language.AtInit && r.Block != nil && r.Block.Kind != "variable" && r.Block.Kind != language.Local:
		c.reportAt(m, "init needs this value, when %s has none yet; use a literal, a local or a variable", r.Address)
	}
}

func (c *checker) checkUndeclared(m *model.Member, r model.Reference) {
	switch root := r.Root(); {
	case root == "self":
		c.reportAt(m, "self exists only in a provisioner, a connection, a postcondition, ignore_changes and a variable's validation; refer to another block here")
	case root == "caller" && c.block.Kind == "action" && m.In("config"):
	case root == "caller":
		c.reportAt(m, "caller exists only in the config of an action; refer to the resource itself here")
	case root == "count" || root == "each":
		c.reportAt(m, "%s", OutOfScope(root))
	case m.In("encryption") && (root == "method" || root == "key_provider"):
	case isBareWord(r) && c.allowsKeywords(m):
	default:
		c.reportAt(m, "%s is not declared in this stack, nor in a hand-written file of its directory; declare it, or correct the address", r.Address)
	}
}

// OutOfScope says that count, each or the variable of a loop is used where it does not exist.
func OutOfScope(name string) string {
	switch name {
	case "count":
		return "the index of a tf.Count is used outside the block that its closure returns; use it only there"
	case "each":
		return "the each of a tf.ForEach is used outside the block that its closure returns; use it only there"
	}
	return "the variable of a loop is used outside the result of its closure; use it only there"
}

func hasIndex(chain hclwrite.Expr) bool {
	for {
		switch step := chain.(type) {
		case *hclwrite.Index:
			return true
		case *hclwrite.Attr:
			chain = step.X
		default:
			return false
		}
	}
}

func (c *checker) checkIndexes(m *model.Member, chain hclwrite.Expr, scope *model.Scope) {
	t, steps := c.module.TypeOfStart(chain, scope)
	for _, step := range steps {
		if _, isIndex := step.(*hclwrite.Index); isIndex && t != nil && t.Ordering == gotype.Set {
			c.reportAt(m, "a set has no order, so it cannot be indexed; use fn.One for its only element, fn.ToList, or tf.For")
			return
		}
		t = model.TypeOfStep(t, step)
	}
}

func (c *checker) checkTemplate(m *model.Member, template *hclwrite.Template, scope *model.Scope) {
	if len(template.Parts) == 1 {
		return // a lone "${x}" has the type of x
	}
	for _, part := range template.Parts {
		interpolation, ok := part.(*hclwrite.Interpolation)
		if !ok || interpolation.X == syntax.Invalid {
			continue
		}
		shape := model.ShapeOf(c.module.TypeOf(interpolation.X, scope))
		if shape == model.Sequence || shape == model.Mapping || syntax.Word(interpolation.X) == "null" {
			c.reportAt(m, "a string cannot include a list, a map or null; use fn.Join or fn.JSONEncode")
		}
	}
}
