package meaning

import (
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// variable returns the loop or dynamic block that binds a name, or nil.
func (w *writer) variable(x hclwrite.Expr, how mode) *model.Scope {
	if how != ordinary || !syntax.IsVariable(x) {
		return nil
	}
	return w.scope.Lookup(syntax.Word(x))
}

// name writes the variable of a loop by how deep that loop is.
func (w *writer) name(x *hclwrite.Name, how mode) {
	variable := w.variable(x, how)
	if variable == nil {
		w.write(x.Text)
		return
	}
	depth := 0
	for outer := variable.Around; outer != nil; outer = outer.Around {
		depth++
	}
	w.write(fmt.Sprintf("#%d/%d", depth, variable.Role))
}

// chain writes attributes as indexes where the two are alike.
func (w *writer) chain(x hclwrite.Expr, how mode) {
	base, steps := syntax.Steps(x)
	for how == ordinary && syntax.Bare(base) != base { // (a.b).c is a.b.c
		inner, innerSteps := syntax.Steps(syntax.Bare(base))
		base = inner
		steps = slices.Concat(innerSteps, steps)
	}
	w.expression(base, how)

	fixed := 0
	if syntax.IsVariable(base) && w.variable(base, how) == nil {
		fixed = addressSteps(syntax.Word(base))
	}
	for i, step := range steps {
		isIndexAlike := how == attributePath || how == ordinary && i >= fixed
		switch step := step.(type) {
		case *hclwrite.Index:
			w.index(step.Key, how)
		case *hclwrite.Attr:
			if isIndexAlike {
				w.index(hclwrite.Text(step.Name), how)
			} else {
				w.write("." + step.Name)
			}
		}
	}
}

func (w *writer) index(key hclwrite.Expr, how mode) {
	w.write("[")
	if how != ordinary && !syntax.IsLiteralKey(key) {
		w.write("computed ") // an address takes a[0], and may refuse a[(0)]
	}
	w.expression(key, ordinary)
	w.write("]")
}

// addressSteps returns how many steps after a root name the engines read as an
// address, where an attribute and an index differ. That takes in the step after
// the name of a resource or module: an index there is an instance key.
func addressSteps(root string) int {
	switch {
	case root == "self":
		return 0
	case root == "var", root == "local", root == "each", root == "count", language.IsBuiltinRoot(root):
		return language.AddressLength(root) - 1
	default:
		return language.AddressLength(root)
	}
}
