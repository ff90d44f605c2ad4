package secret

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// secretWords are the endings of names that stand for a secret.
const secretWords = `password|passwd|passphrase|pwd|secret|token|credentials?|connection[_-]?string|` +
	`(?:api|access|account|auth|client|encryption|license|master|private|secret|signing)[_-]?key`

// hole stands for an interpolation in the text of a template.
const hole = "\x00"

// The patterns are compiled when first needed, since most programs never need them.
var (
	secretName = lazily(`(?i)(?:` + secretWords + `|(?:^|[_-])pass)$`)
	// secretValue matches what follows password= or "token": , and the password in a URL.
	secretValue = lazily(`(?i)(?:` + secretWords + `)(?:["']?[ \t]*=|["'][ \t]*:|:[ \t])[ \t]*["']?([^\s"';,&]+)|://[^\s:/@]*:([^\s/@]+)@`)
	// noSecret matches a value that is a keyword, or that another program fills in.
	noSecret = lazily(`(?i)^(?:true|false|null|none|yes|no|[$%{<(\[|>=~\\].*)$`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// IsSecretName reports whether a name such as db_password or apiKey stands for a secret.
func IsSecretName(name string) bool { return secretName().MatchString(name) }

// followText deals with a string. One that is made of literals alone is the secret.
// Around a reference, text is harmless unless it sets a password or the like.
func (f *flow) followText(v value, parts []hclwrite.Part) {
	if len(parts) == 1 {
		if lone, ok := parts[0].(*hclwrite.Interpolation); ok {
			f.follow(v.at(&lone.X))
			return
		}
	}
	if !v.inDocument && f.makeupOf(*v.slot) == literalsOnly {
		f.report(v)
		return
	}
	var text strings.Builder
	holes := flatten(&text, nil, parts)
	isSecret := make([]bool, len(holes))
	for _, match := range secretValue().FindAllStringSubmatchIndex(text.String(), -1) {
		start, end := max(match[2], match[4]), max(match[3], match[5]) // one of the two groups matched
		found := text.String()[start:end]
		if !strings.Contains(found, hole) && !noSecret().MatchString(found) {
			f.report(v)
			return
		}
		if found == hole {
			isSecret[strings.Count(text.String()[:start], hole)] = true
		}
	}
	for i, slot := range holes {
		inside := v.at(slot)
		inside.inDocument = !isSecret[i]
		f.follow(inside)
	}
}

// flatten writes the text of a template with a hole for each interpolation, and
// appends where those are.
func flatten(text *strings.Builder, holes []*hclwrite.Expr, parts []hclwrite.Part) []*hclwrite.Expr {
	for _, part := range parts {
		switch part := part.(type) {
		case hclwrite.Text:
			text.WriteString(strings.ReplaceAll(string(part), hole, " "))
		case *hclwrite.Interpolation:
			text.WriteString(hole)
			holes = append(holes, &part.X)
		case *hclwrite.IfDirective:
			holes = flatten(text, holes, part.Then)
			text.WriteString("\n")
			holes = flatten(text, holes, part.Else)
		case *hclwrite.ForDirective:
			holes = flatten(text, holes, part.Body)
		}
	}
	return holes
}
