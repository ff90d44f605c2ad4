package layout_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

func TestCommentsSurviveGo(t *testing.T) {
	hcltest.Check(t, 5000, func(t *rapid.T) {
		comment := hcltest.Comment().Draw(t, "comment")
		style, trailing := hcltest.Pick(t, layout.Default, layout.Slashes), rapid.Bool().Draw(t, "trailing")
		lines := layout.CommentToGo(comment, style, trailing)
		back := layout.CommentToHCL(lines[0], style)
		for i, line := range lines {
			if layout.IsDirective(line) || strings.Contains(line, "\n") || trailing && line == layout.KeepBreak {
				t.Fatalf("%q became %q, which is more than a comment", comment, lines)
			}
			rest, continues := strings.CutPrefix(line, layout.Continuation)
			if continues != (i > 0) {
				t.Fatalf("%q became %q, whose lines do not read as one comment", comment, lines)
			}
			if continues {
				back += "\n" + rest
			}
		}
		if back != comment {
			t.Fatalf("%q became %q, and then %q", comment, lines, back)
		}
	})
}

func TestCommentToGo(t *testing.T) {
	for comment, want := range map[string][]string{
		"# plain":            {"// plain"},
		"// other marker":    {"//// other marker"},
		"#### banner":        {"//#### banner"},
		"#go:generate false": {"//#go:generate false"},
		"# +build ignore":    {"//# +build ignore"},
		"/*line a.go:1*/":    {"///*line a.go:1*/"},
		"/* one */":          {"/* one */"},
		"/* a\r\n b */":      {"///* a", "//| b */"},
		"# nul\x00 \ufeffx":  {"// nul   x"},
	} {
		if got := layout.CommentToGo(comment, layout.Default, false); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", comment, got, want)
		}
	}
}

func TestStyleWordsLeadFromOneStyleToAnother(t *testing.T) {
	hcltest.Check(t, 200, func(t *rapid.T) {
		base, want := layout.Style(rapid.Uint16().Draw(t, "base")), layout.Style(rapid.Uint16().Draw(t, "want"))
		if got := base.With(want.Words(base)); got != want {
			t.Fatalf("%q led from %b to %b, not %b", want.Words(base), base, got, want)
		}
	})
}

func TestHeredocHints(t *testing.T) {
	for text, h := range map[string]hclwrite.Heredoc{
		"heredoc -EOT":        layout.DefaultHeredoc,
		"heredoc EOF":         {Marker: "EOF", Indent: hclwrite.Auto, CloseIndent: hclwrite.Auto},
		"heredoc -X 4 0":      {Marker: "X", Flush: true, Indent: 4},
		"heredoc -X 2 1 tabs": {Marker: "X", Flush: true, Indent: 2, CloseIndent: 1, Tabs: true},
	} {
		if got := layout.HeredocHint(h); got != text {
			t.Errorf("the hint for %+v is %q, want %q", h, got, text)
		}
		if got := *layout.ParseHeredoc(strings.Fields(text)[1:]); got != h {
			t.Errorf("%q reads as %+v, want %+v", text, got, h)
		}
	}
}
