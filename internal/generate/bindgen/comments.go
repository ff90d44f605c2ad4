package bindgen

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

const (
	commentWidth = 100
	deprecation  = "Deprecated: the provider advises against it."
)

// fieldDoc returns a field's comment, with one line for each paragraph. A
// reference does not repeat the description of its argument.
func fieldDoc(in schema.Field, r role) string {
	var marks []string
	mark := func(on bool, text string) {
		if on {
			marks = append(marks, text)
		}
	}
	settable := in.Is(schema.Required | schema.Optional)
	if r != references {
		mark(in.Is(schema.Required), "Required.")
		mark(in.Is(schema.Optional) && !in.Is(schema.Computed), "Optional.")
		mark(in.Is(schema.Optional) && in.Is(schema.Computed), "Optional; computed if unset.")
	}
	mark(in.Is(schema.Sensitive), "Sensitive.")
	mark(in.Is(schema.WriteOnly), "Write-only.")
	if r != references || !settable {
		mark(in.Description != "", in.Description)
	}
	return paragraphs(strings.Join(marks, " "), in.Is(schema.Deprecated))
}

// paragraphs joins any text into one paragraph, and adds the one by which Go's
// tools know what is deprecated.
func paragraphs(text string, deprecated bool) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\n", " "))
	text = dropLinks(text)
	if deprecated {
		return strings.TrimPrefix(text+"\n"+deprecation, "\n")
	}
	return text
}

// withSecondParagraph puts a paragraph, unless it is "", after the first of a comment.
func withSecondParagraph(comment, paragraph string) string {
	if paragraph == "" {
		return comment
	}
	first, rest, _ := strings.Cut(comment, "\n")
	return strings.Trim(first+"\n"+paragraph+"\n"+rest, "\n")
}

var markdownLink = regexp.MustCompile(`\[([^\[\]]+)\]\([^() ]+\)`)

// dropLinks keeps only the text of Markdown links, which Go's tools do not render.
func dropLinks(text string) string {
	if !strings.Contains(text, "](") {
		return text
	}
	return markdownLink.ReplaceAllString(text, "$1")
}

// doubledQuotes are what gofmt turns into curly quotes.
var doubledQuotes = regexp.MustCompile("(`)`+|(')'+")

// writeComment writes any text as line comments that stay comments, and that
// gofmt leaves alone. Each line of the text is a paragraph.
func writeComment(out *bytes.Buffer, indent, text string) {
	if strings.Contains(text, "``") || strings.Contains(text, "''") {
		text = doubledQuotes.ReplaceAllString(text, "$1$2")
	}
	separator := ""
	for paragraph := range strings.SplitSeq(text, "\n") {
		out.WriteString(separator)
		separator = indent + "//\n"
		out.WriteString(indent)
		out.WriteString("//")
		width := 0
		for word := range strings.FieldsFuncSeq(paragraph, isBlank) {
			if width > 0 && width+len(word) > commentWidth {
				out.WriteString("\n" + indent + "//")
				width = 0
			}
			if width == 0 && word == "+build" { // a directive, even after a space
				word = `"+build"`
			}
			out.WriteByte(' ')
			out.WriteString(word)
			width += 1 + len(word)
		}
		out.WriteByte('\n')
	}
}

// isBlank covers control characters and byte order marks, which Go refuses.
func isBlank(r rune) bool {
	return r == ' ' || r == unicode.ReplacementChar || !unicode.IsPrint(r)
}
