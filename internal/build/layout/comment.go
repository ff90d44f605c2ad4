package layout

import (
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// Continuation starts each later line of a /* */ comment that is spelled as Go
// line comments, which gofmt does not indent anew.
const Continuation = "//|"

// IsDirective reports whether a Go comment speaks to a Go tool.
func IsDirective(comment string) bool {
	text := comment[len("//"):]
	for _, prefix := range []string{"go:", "line ", "export ", "extern ", "lint:", "revive:", "gosec:", HintPrefix} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "nolint") || strings.HasPrefix(text, "+build")
}

// CommentToHCL returns the HCL for a Go comment. A comment whose text has an
// HCL marker of its own keeps that marker.
func CommentToHCL(comment string, style Style) string {
	text, isLine := strings.CutPrefix(comment, "//")
	switch {
	case !isLine:
		return comment
	case strings.HasPrefix(text, "#"), strings.HasPrefix(text, "//"), strings.HasPrefix(text, "/*"):
		return text
	case style.Has(Slashes):
		return comment
	}
	return "#" + text
}

// CommentToGo returns the lines of a Go comment for which CommentToHCL gives
// the HCL comment back, and which no Go tool takes for an instruction.
// A trailing comment is one that follows something on its line.
func CommentToGo(comment string, style Style, trailing bool) []string {
	comment = strings.NewReplacer("\r", "", "\x00", " ", "\ufeff", " ").Replace(comment)
	if strings.HasPrefix(comment, "/*") {
		lines := strings.Split(comment, "\n")
		if len(lines) == 1 && !IsDirective(comment) {
			return lines
		}
		for i := range lines[1:] {
			lines[i+1] = Continuation + lines[i+1]
		}
		lines[0] = "//" + lines[0]
		return lines
	}
	comment = strings.TrimRight(comment, " \t")
	plain := "//" + strings.TrimPrefix(comment, "#")
	if comment[0] == '/' {
		plain = comment
	}
	if CommentToHCL(plain, style) != comment || IsDirective(plain) || strings.HasPrefix(plain, Continuation) ||
		trailing && plain == KeepBreak {
		return []string{"//" + comment}
	}
	return []string{plain}
}

// LoopName returns the HCL name for a parameter of a Go closure. A final
// underscore only keeps a Go name apart from another.
func LoopName(param string) string {
	param = strings.TrimRight(param, "_")
	if param == "" {
		return ""
	}
	return naming.Snake(param)
}
