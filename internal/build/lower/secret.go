package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// isSensitive reports whether the tag of an argument says so, whether its own
// field or Extra set it.
func isSensitive(b *expr.Body, item *expr.Item) bool {
	field := item.Field
	if field != nil && field.Extra {
		field = b.Struct.Field(item.Name)
	}
	return field != nil && field.Sensitive
}

// checkSecret refuses a literal in an argument that is sensitive.
func (l *lowering) checkSecret(b *expr.Body, item *expr.Item) {
	isSecretDefault := l.block.Type == "variable" && item.Name == "default" && b.Value("sensitive") == expr.True
	if isSecretDefault || isSensitive(b, item) {
		l.refuseLiteral(item.Name, item.Value)
	}
}

func (l *lowering) refuseLiteral(name string, n *expr.Node) {
	if !n.TooLarge() && holdsLiteral(n) {
		l.fail("%s is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext", name)
	}
}

// holdsLiteral reports whether a value is, holds or may turn out to be a
// non-empty literal string that tf.Plaintext has not allowed.
func holdsLiteral(n *expr.Node) bool {
	switch n.Kind {
	case expr.String:
		return n.Text != "" && !n.Flag
	case expr.Tuple, expr.Interp:
		return slices.ContainsFunc(n.Args, holdsLiteral)
	case expr.Call:
		return expr.RevealsArgument(n.Text) && slices.ContainsFunc(n.Args, holdsLiteral)
	case expr.Conditional:
		return slices.ContainsFunc(n.Args[1:], holdsLiteral)
	case expr.Object:
		for i := 1; i < len(n.Args); i += 2 {
			if holdsLiteral(n.Args[i]) {
				return true
			}
		}
	}
	return false
}
