package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// No schema marks the data of a Kubernetes Secret in a manifest, which may be an
// object or the text of YAML or JSON.

// secretManifest matches the text of a Secret.
var secretManifest = regexp.MustCompile(`\bkind["']?\s*:\s*["']?Secret\b|\bstringData["']?\s*:`)

// describesSecret lists the keys of a manifest that say what it is, and can be shown.
var describesSecret = []string{"apiVersion", "kind", "metadata", "type", "immutable"}

// isSecretData reports whether an argument is the data of a resource such as kubernetes_secret_v1.
func isSecretData(b *model.Block, names string) bool {
	isSecret := b.HasProvider() && strings.HasPrefix(b.Labels[0], "kubernetes_secret")
	return isSecret && (strings.HasPrefix(names, "data") || strings.HasPrefix(names, "binary_data"))
}

// markManifest marks an argument that holds a Secret, and all that its data comes from.
func (s *secrets) markManifest(t tracer, b *model.Block, here spot, member *model.Member) {
	value := member.Item.Value
	isSecretKind := func(x hclwrite.Expr) bool { return t.kindOf(x) == "Secret" }
	// The kind may be in another object, as in merge(local.secret, { data = … }).
	mayBeSecret := b.HasProvider() && strings.HasSuffix(b.Labels[0], "_manifest") || contains(value, isSecretKind)

	model.Walk(value, member.Scope, func(x hclwrite.Expr, scope *model.Scope) bool {
		if slices.ContainsFunc(textsOf(x), secretManifest.MatchString) {
			s.guessed[here] = true
		}
		parts := []hclwrite.Expr{syntax.Entry(x, "stringData")}
		if kind := t.kindOf(x); kind == "Secret" || kind == "" && mayBeSecret {
			parts = append(parts, syntax.Entry(x, "data"))
		}
		for _, part := range parts {
			if part != nil {
				s.manifests[here] = true
				mark(s.marked, t.sourcesOf(part, scope, here))
			}
		}
		return true
	})
}

// kindOf returns the kind of a manifest, or "" if it has none that is constant.
func (t tracer) kindOf(manifest hclwrite.Expr) string {
	x := syntax.Entry(manifest, "kind")
	if x == nil {
		return ""
	}
	if kind, isConstant := t.module.Constant(x, nil); isConstant {
		return kind
	}
	return ""
}
