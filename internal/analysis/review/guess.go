package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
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

	// secretOpening is text after which an interpolation gives a secret.
	secretOpening = regexp.MustCompile(`(?i)((passw(or)?d|passphrase|secret|token|(api|access|account|secret)[_-]?key)` +
		`["']?[ \t]*[=:][ \t]*["']?|://[^/\s:@]*:|\bBearer )$`)
)

// looksSecret goes by the last part of a name, so that "db.password" counts and
// a policy's "token.actions.githubusercontent.com:sub" does not.
func looksSecret(name string) bool {
	name = name[strings.LastIndexAny(name, ".:")+1:]
	return secret.IsSecretName(name) || secretName.MatchString(name) && !harmlessName.MatchString(name)
}

func looksDoubtful(name string) bool {
	return doubtfulName.MatchString(name) && !harmlessName.MatchString(name)
}

// holdsLikelySecret reports whether an expression is text with a private key or a
// password in it, or an object that gives text to a key such as "password".
func holdsLikelySecret(x hclwrite.Expr) bool {
	isSecret := func(text string) bool { return secretText.MatchString(text) || secretSetting.MatchString(text) }
	return slices.ContainsFunc(secretParts(x), hasText) || slices.ContainsFunc(textsOf(x), isSecret)
}

// isNamedSecret reports whether an expression is an object such as {name = "DB_PASSWORD", value = "text"}.
func isNamedSecret(x hclwrite.Expr) bool {
	return hasSecretName(x) && slices.ContainsFunc(secretParts(x), hasText)
}

func hasSecretName(object hclwrite.Expr) bool {
	name, _ := syntax.Text(syntax.Entry(object, "name"))
	return name != "" && looksSecret(name)
}

// secretParts returns the values that an object gives to keys such as "password",
// or to "value" beside such a name, and those that a template puts after "password=".
func secretParts(x hclwrite.Expr) []hclwrite.Expr {
	var parts []hclwrite.Expr
	switch x := x.(type) {
	case *hclwrite.Object:
		for _, entry := range x.Entries {
			if key, _ := syntax.Key(entry.Key); looksSecret(key) || key == "value" && hasSecretName(x) {
				parts = append(parts, entry.Value)
			}
		}
	case *hclwrite.Template:
		var before hclwrite.Text
		for _, part := range x.Parts {
			if interpolation, ok := part.(*hclwrite.Interpolation); ok && secretOpening.MatchString(string(before)) {
				parts = append(parts, interpolation.X)
			}
			before, _ = part.(hclwrite.Text)
		}
	}
	return parts
}
