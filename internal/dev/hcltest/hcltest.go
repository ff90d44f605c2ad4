// Package hcltest holds what the property tests of HCL's printer and readers
// share: awkward text, awkward comments, and a seeded way to run a property.
package hcltest

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"pgregory.net/rapid"
)

// Check runs a property so many times from a fixed seed. The flags -rapid.checks
// and -rapid.seed take precedence; seed 0 is a random one.
func Check(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	settings := map[string]string{"rapid.checks": strconv.Itoa(checks), "rapid.seed": "1", "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(settings, given.Name) })
	for name, value := range settings {
		if err := flag.Lookup(name).Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Pick returns one of the options. Unlike rapid.SampledFrom, it hardly favours the first ones.
func Pick[T any](t *rapid.T, options ...T) T {
	return options[rapid.Uint32().Draw(t, "pick")%uint32(len(options))]
}

var awkward = []string{
	"a", "\n", " ", "$", "%", "{", "}", "${", "%{", "$${", "%%{", "~", `"`, `\`, `\n`, "`", "\r", "\r\n", "\t",
	"EOT", "\nEOT\n", "EOT2", "<<", "#", "//", "/*", "*/", "%s", "for", "null", "0",
	"\u0301", "\u00e9", "\u00a0", "\u0600", "\u200d", "\u2028", "\u3000", "\ufeff", "\ufffd", "\U0001F600", "\x00", "\x7f", "\u0085",
}

// Text generates valid UTF-8 that is full of what HCL or Go treat specially, and of the extra pieces.
func Text(extra ...string) *rapid.Generator[string] {
	pieces := slices.Concat(awkward, extra, extra, extra)
	piece := rapid.Custom(func(t *rapid.T) string {
		if Pick(t, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) == 9 {
			return string(rapid.Rune().Draw(t, "rune"))
		}
		return Pick(t, pieces...)
	})
	return rapid.Map(rapid.SliceOfN(piece, 0, 12), func(all []string) string { return strings.Join(all, "") })
}

var commentPieces = []string{
	" note", " ", "\t", "#", "/", "//", "/*", "*", "*/", "|", "`", `"`, "''", "${x}", " - item", "   indented", "\u00e9",
	"go:generate false", "go:build ignore", "go:embed x", " +build ignore", "line x.go:1", "nolint", "export f",
	"tf:blank", "tf:style colons", "tf:here count", " Deprecated: no",
}

// Comment generates an HCL comment without its line end, often one that would speak to a Go tool.
func Comment() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		marker, text := Pick(t, "#", "//", "/*", "#"), ""
		for range Pick(t, 1, 0, 1, 2, 3) {
			text += Pick(t, commentPieces...)
			if marker == "/*" {
				text += Pick(t, "", "", "\n", "\n\n  ")
			}
		}
		if marker == "/*" {
			return marker + strings.ReplaceAll(text, "*/", "* /") + "*/"
		}
		return strings.TrimRight(marker+text, " \t")
	})
}

// Comments returns the comments of a file, sorted, and with single spaces.
func Comments(src []byte) []string {
	var comments []string
	tokens, _ := hclsyntax.LexConfig(src, "", hcl.InitialPos)
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			comments = append(comments, strings.Join(strings.Fields(string(token.Bytes)), " "))
		}
	}
	slices.Sort(comments)
	return comments
}
