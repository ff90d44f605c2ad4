package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// These patterns cover what no schema describes: locals, module inputs, keys of
// maps, provisioners, and providers whose schema is not at hand.
var (
	secretName = regexp.MustCompile(`(?i)passw|passphrase|secret|token|credential|conn(ection)?_?str|plain_?text|` +
		`(api|access|account|auth|client|encryption|license|master|primary|private|secondary|shared|signing)[_-]?key|(^|_)(pwd?|pass|psk)$|(?-i:^Authorization$)`)

	// doubtfulName adds the names that providers often mark sensitive.
	doubtfulName = regexp.MustCompile(`(^|_)(keys?|values?|data|contents?|cert|certificate|pem|pfx|base64|sas|wo|` +
		`protected|secure|sensitive|signature|license|code|payload|url|uri)(_|$)`)

	// harmlessName takes out the names that only point to a secret or describe it.
	harmlessName = regexp.MustCompile(`(?i)_(arns?|ids?|names?|path|file|type|version|policy|length|ttl)$`)

	secretText = regexp.MustCompile(`PRIVATE KEY-----|://[^/\s:@]*:[^/\s@]+@|://[\w-]{20,}@|\bBearer [\w.~+/=-]{16}`)

	// secretSetting is a secret in a connection string, a query, a script, YAML or
	// JSON. A value that starts with $ or a bracket is computed, and a colon with no
	// space or quote is that of an ARN or an IAM action.
	secretSetting = regexp.MustCompile(`(?i)(passw(or)?d|passphrase|secret|token|(api|access|account|secret)[_-]?key)` +
		`("\s*,\s*"value"\s*:|["']:|:[ \t]|[ \t]*=)[ \t]*["']?[^\s"'$%<{(\[=][^\s"';&,]{5}`)
)

// looksSecret goes by the last part of a name, so that "db.password" counts and
// a policy's "token.actions.githubusercontent.com:sub" does not.
func looksSecret(name string) bool {
	name = name[strings.LastIndexAny(name, ".:")+1:]
	return secretName.MatchString(name) && !harmlessName.MatchString(name)
}

func looksDoubtful(name string) bool {
	return doubtfulName.MatchString(name) && !harmlessName.MatchString(name)
}

// holdsLikelySecret reports whether a node is text with a private key or a
// password in it, or an object that gives text to a key such as "password".
func holdsLikelySecret(node hclsyntax.Node) bool {
	text := textOf(node)
	return slices.ContainsFunc(secretEntries(node), hasText) || secretText.MatchString(text) || secretSetting.MatchString(text)
}

// isNamedSecret reports whether a node is an object such as {name = "DB_PASSWORD", value = "text"}.
func isNamedSecret(node hclsyntax.Node) bool {
	object, ok := node.(*hclsyntax.ObjectConsExpr)
	return ok && looksSecret(entryIn(object, "name")) && slices.ContainsFunc(secretEntries(object), hasText)
}

func hasText(value hclsyntax.Expression) bool { return contains(value, isText) }

// secretEntries returns the values that an object gives to keys such as
// "password", or to "value" beside such a name.
func secretEntries(node hclsyntax.Node) []hclsyntax.Expression {
	var values []hclsyntax.Expression
	if object, ok := node.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			if key := keyOf(item); looksSecret(key) || key == "value" && looksSecret(entryIn(object, "name")) {
				values = append(values, item.ValueExpr)
			}
		}
	}
	return values
}
