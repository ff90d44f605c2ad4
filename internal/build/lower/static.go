package lower

import "github.com/tfgo-dev/tfgo/internal/build/expr"

// isStatic reports whether the engines read the syntax of an expression here
// instead of evaluating it. They refuse parentheses in such a place.
func (l *lowering) isStatic(n *expr.Node) bool {
	switch {
	case n.Kind == expr.Type:
		return true
	case n.Kind == expr.Keyword && n.Text != "true" && n.Text != "false" && n.Text != "null":
		return true
	}
	switch l.block.Type {
	case "moved", "import", "removed":
		return l.at("from") || l.at("to") || l.at("provider")
	case "terraform":
		return l.in("required_providers") || l.at("experiments") || l.in("encryption") && l.path[len(l.path)-1] == "method"
	}
	return l.atProvider() || l.at("depends_on") ||
		l.at("lifecycle", "ignore_changes") || l.at("lifecycle", "replace_triggered_by") ||
		l.at("lifecycle", "action_trigger", "events") || l.at("lifecycle", "action_trigger", "actions")
}

// atProvider reports whether the argument chooses configurations of providers.
func (l *lowering) atProvider() bool {
	return l.at("provider") || l.block.Type == "module" && l.at("providers")
}
