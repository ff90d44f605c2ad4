package layout

import (
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// HintPrefix starts the text of every hint.
const HintPrefix = "tf:"

// The first words of the hints that are not choices of a Style.
const (
	HintStyle   = "style"   // style CHOICE...: the style of the file
	HintHere    = "here"    // here NAME [COMMENT]: an argument or block stands on this line
	HintHeredoc = "heredoc" // heredoc [-]MARKER [INDENT CLOSE [tabs]]: how to write the next string
	HintName    = "name"    // name NAME: the HCL name of the parameter before it
	HintBlank   = "blank"   // does nothing, but keeps gofmt from removing a blank line
	HintJoin    = "join"    // removes the line break after it, which only keeps gofmt from removing a later one
	HintExport  = "export"  // the struct types of this file give their layout to variables in other packages too
	HintEnd     = "end"     // the comments before it, after a block in a function, end the file of HCL
	HintAfter   = "after"   // after [ADDRESS]: the next block follows that one, or with no address comes first
	HintTight   = "tight"   // removes the blank lines next to it
)

// KeepBreak is the comment that, at the end of a line, keeps a line break which
// would otherwise count as the mere wrapping of a long Go line.
const KeepBreak = "//"

// CutHint returns the text of a hint, given a Go comment.
func CutHint(comment string) (text string, ok bool) {
	if inner, isBlock := strings.CutPrefix(comment, "/*"); isBlock {
		return strings.CutPrefix(strings.TrimSuffix(inner, "*/"), HintPrefix)
	}
	return strings.CutPrefix(comment, "//"+HintPrefix)
}

// DefaultHeredoc is how a Go raw string that spans lines is written.
var DefaultHeredoc = hclwrite.Heredoc{Marker: "EOT", Flush: true, Indent: hclwrite.Auto, CloseIndent: hclwrite.Auto}

// HeredocHint returns the text of the hint that ParseHeredoc reads.
func HeredocHint(h hclwrite.Heredoc) string {
	words := []string{HintHeredoc, h.Marker}
	if h.Flush {
		words[1] = "-" + h.Marker
	}
	if h.Indent != hclwrite.Auto || h.CloseIndent != hclwrite.Auto {
		words = append(words, strconv.Itoa(max(h.Indent, 0)), strconv.Itoa(h.CloseIndent))
	}
	if h.Tabs {
		words = append(words, "tabs")
	}
	return strings.Join(words, " ")
}

// ParseHeredoc reads the words of a heredoc hint that follow the first.
func ParseHeredoc(words []string) *hclwrite.Heredoc {
	h := DefaultHeredoc
	if len(words) > 0 {
		h.Marker, h.Flush = strings.CutPrefix(words[0], "-")
	}
	if len(words) > 2 {
		h.Indent, _ = strconv.Atoi(words[1])
		h.CloseIndent, _ = strconv.Atoi(words[2])
	}
	h.Tabs = len(words) > 3 && words[3] == "tabs"
	return &h
}

// TypeBreak returns the word that asks for a line break in a type constraint:
// after the "(" or "," of the calls of a name, or before their ")".
func TypeBreak(call string, punctuation byte) string { return call + string(punctuation) }
