package check

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// checkEndpoint checks the form of the from or to of a moved, removed or import block.
func (c *checker) checkEndpoint(m *model.Member, x hclwrite.Expr) {
	if base, _ := syntax.Steps(x); base == syntax.Invalid {
		return
	}
	endpoint, ok := model.ParseEndpoint(x)
	_, isStatic := syntax.Traversal(x)
	hasKey := slices.ContainsFunc(endpoint, func(step model.EndpointStep) bool { return step.Key != nil })
	switch {
	case !ok:
		c.reportAt(m, "%s is not a resource or a module; name the block itself, and not an attribute or a value", syntax.Print(x))
	case c.block.Kind == "import" && endpoint.IsModule():
		c.reportAt(m, "a whole module cannot be imported; name one of its resources")
	case c.block.Kind == "moved" && !isStatic:
		c.reportAt(m, "the engines do not compute a key here; declare one move for each key, in a Go loop")
	case c.block.Kind == "removed" && hasKey:
		c.reportAt(m, "one instance cannot be removed this way; leave the key out")
	}
}

func (c *checker) checkMoved() {
	b := c.block
	from, hasFrom := model.ParseEndpoint(b.Argument("from"))
	to, hasTo := model.ParseEndpoint(b.Argument("to"))
	switch {
	case !hasFrom || !hasTo:
	case from.IsModule() != to.IsModule():
		c.report(nil, "it moves between a module and a resource; move each resource of the module on its own")
	case syntax.Print(b.Argument("from")) == syntax.Print(b.Argument("to")):
		c.report(nil, "it moves %s to itself; correct one of the two addresses", syntax.Print(b.Argument("to")))
	case c.leadsNowhere(c.module, to):
		c.report(syntax.Find(b.Body, "to"), "%s is not declared, so an apply would destroy what is moved there; "+
			"correct the address, or remove the move if the resource is meant to go, or run `tfgo moves` if it has been renamed again", to.Declaration())
	}
}

// leadsNowhere reports whether it is certain that no block has an address, and
// that no other moved or removed block takes over from there.
func (c *checker) leadsNowhere(m *model.Module, endpoint model.Endpoint) bool {
	vacated := c.vacatedIn(m)
	for length := range len(endpoint) {
		if vacated[endpoint[:length+1].Declaration()] {
			return false
		}
	}
	first := m.Lookup(endpoint[0].Address)
	if first == nil {
		return true
	}
	callee := m.Callee(first)
	return len(endpoint) > 1 && callee != nil && c.leadsNowhere(callee, endpoint[1:])
}

// vacatedIn returns the addresses that the moved and removed blocks of a module lead away from.
func (c *checker) vacatedIn(m *model.Module) map[string]bool {
	if known := c.vacated[m]; known != nil {
		return known
	}
	vacated := map[string]bool{}
	for _, b := range slices.Concat(m.OfKind("moved"), m.OfKind("removed")) {
		from, ok := model.ParseEndpoint(b.Argument("from"))
		to, hasTo := model.ParseEndpoint(b.Argument("to"))
		if onlyChangesKeys := ok && hasTo && to.Declaration() == from.Declaration(); ok && !onlyChangesKeys {
			vacated[from.Declaration()] = true
		}
	}
	c.vacated[m] = vacated
	return vacated
}

func (c *checker) checkRemoved() {
	from, ok := model.ParseEndpoint(c.block.Argument("from"))
	if ok && len(from) == 1 && c.module.Lookup(from[0].Address) != nil {
		c.report(nil, "%s is still declared; delete its declaration, or this block", from[0].Address)
	}
}
