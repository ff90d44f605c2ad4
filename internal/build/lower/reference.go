package lower

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// dotted returns the traversal that a text such as var.name spells.
func (l *lowering) dotted(address string) hclwrite.Expr {
	first, rest, more := strings.Cut(address, ".")
	l.protect(first, 0)
	var x hclwrite.Expr = &hclwrite.Name{Text: first}
	for more {
		first, rest, more = strings.Cut(rest, ".")
		x = &hclwrite.Attr{X: x, Name: first}
	}
	return x
}

func (l *lowering) reference(n *expr.Node) hclwrite.Expr {
	target := n.Block
	switch {
	case target.File.Stack != l.stack.Stack:
		l.fail("%s is in another stack, %q; pass it as a module input, or read it with synth.RemoteState", target.Address, target.File.Stack.Dir)
	case target.Repeat != nil && !n.Flag:
		l.fail("%s has %s, and this value left its closure; use what tf.Count or tf.ForEach returns, with tf.At or tf.Key", target.Address, target.Repeat.Name)
	case target.Address == "" || target.Type == "output" || target.Type == "check":
		l.fail("%s blocks have no value; refer to what this one is made from", target.Type)
	case target.Type == "provider" && !l.atProvider():
		l.lint("%s is not a value; pass it in a Provider field, or in the Providers of a module", target.Address)
	}
	if l.block.Type == "variable" && l.at("default") {
		l.lint("a default cannot refer to %s; make the default null, and choose the value in a local", target.Address)
	}
	l.need(target.Address)
	if target.Type == "provider" {
		return l.dotted(strings.Join(target.Labels, "."))
	}
	return l.dotted(target.Address)
}

// checkAddress checks a reference that was given as text.
func (l *lowering) checkAddress(address string) {
	first, _, _ := strings.Cut(address, ".")
	address = strings.TrimPrefix(address, "resource.")
	switch {
	case expr.IsBuiltinRoot(first), l.in("encryption") && (first == "method" || first == "key_provider"):
	case first == "self":
		if !l.hasSelf() {
			l.lint("%s", selfOutOfScope)
		}
	case first == "count" || first == "each":
		if !slices.ContainsFunc(l.bindings, func(b binding) bool { return b.fallback == fixedName && b.name.Text == first }) {
			l.lint("%s", outOfScope(first))
		}
	case l.stack.declared[address] != nil:
		l.need(address)
	case !l.block.Unchecked && !l.stack.declares(address):
		l.fail("%s is not declared in this stack, nor in a hand-written file of its directory; declare it, or correct the address", address)
	}
}

func (l *lowering) providerAddress(address string) hclwrite.Expr {
	switch full := "provider." + address; {
	case l.stack.declared[full] != nil:
		l.need(full)
	case strings.Contains(address, ".") && !l.block.Unchecked && !l.stack.receivesProvider(address) && !l.stack.declares(full):
		l.fail("there is no provider configuration %s; declare a provider with that alias, or list it in ConfigurationAliases", address)
	}
	return l.dotted(address)
}

func outOfScope(name string) string {
	switch name {
	case "count":
		return "the index of a tf.Count is used outside the block that its closure returns; use it only there"
	case "each":
		return "the each of a tf.ForEach is used outside the block that its closure returns; use it only there"
	}
	return "the variable of a loop is used outside the result of its closure; use it only there"
}

func (l *lowering) variable(n *expr.Node) hclwrite.Expr {
	name := l.use(n)
	if name == nil {
		l.fail("%s", outOfScope(n.Text))
		return null
	}
	return name
}

const selfOutOfScope = "self exists only in a provisioner, a connection, a postcondition, ignore_changes and a variable's validation; refer to another block here"

func (l *lowering) hasSelf() bool {
	return l.in("provisioner") || l.in("connection") || l.in("lifecycle", "postcondition")
}

func (l *lowering) checkSelfType(n *expr.Node) {
	own, given := l.block.GoType, n.GoType
	if own == nil || isAny(given) || isAny(own) {
		return
	}
	if own != given && (own.Kind() != reflect.Pointer || own.Elem() != given) {
		l.fail("tf.Self is given the type %s; write tf.Self[%s]", given, own)
	}
}

func isAny(t reflect.Type) bool { return expr.IsValue(t) && t.Name() == "Any" }

func (l *lowering) self(n *expr.Node) hclwrite.Expr {
	l.checkSelfType(n)
	switch {
	case l.block.Type == "variable" && l.in("validation"):
		return l.dotted(l.block.Address)
	case !l.hasSelf() && !l.in("lifecycle", "ignore_changes"):
		l.fail("%s", selfOutOfScope)
	}
	return l.dotted("self")
}
