package patch

import (
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// A gap is the text between two pieces of Go: spaces, line ends and comments.

// gapBefore returns the gap before element i of a list, or after the last, without its comma.
func (p *Patch) gapBefore(l *list, i int) string {
	from, to := l.open, l.close
	if i > 0 {
		from = l.nodes[i-1].End()
	}
	if i < len(l.nodes) {
		to = l.nodes[i].Pos()
	}
	gap := p.Go.FileAt(from).Between(from, to)
	if separator := strings.IndexAny(gosrc.WithoutComments(gap), ",;"); separator >= 0 {
		return gap[:separator] + gap[separator+1:]
	}
	return gap
}

// isMirrored reports whether the line breaks of a list are those of the HCL.
func (p *Patch) isMirrored(l *list) bool { return breaks(p.gapBefore(l, len(l.nodes))) }

func breaks(gap string) bool { return strings.Contains(gosrc.WithoutComments(gap), "\n") }

// essence returns text without its spaces outside comments, and without its line ends unless they count.
func essence(text string, lineEndsCount bool) string {
	var out strings.Builder
	from := 0
	for _, c := range append(gosrc.Comments(text), gosrc.Comment{Offset: len(text)}) {
		for _, r := range text[from:c.Offset] {
			if r != ' ' && r != '\t' && (r != '\n' || lineEndsCount) {
				out.WriteRune(r)
			}
		}
		out.WriteString(c.Text)
		from = c.Offset + len(c.Text)
	}
	return out.String()
}

// mergeGap changes the project's own gap as the sketch's has changed. Comments
// that only the Go has, such as directives, stay.
func mergeGap(own, old, now string, lineEndsCount bool) string {
	if essence(old, lineEndsCount) == essence(now, lineEndsCount) {
		return own
	}
	words := func(c gosrc.Comment) string { return strings.Join(strings.Fields(strings.Trim(c.Text, "/#*| ")), " ") }
	known := gosrc.Comments(old + "\n" + now)
	for _, c := range gosrc.Comments(own) {
		switch {
		case slices.ContainsFunc(known, func(other gosrc.Comment) bool { return words(other) == words(c) }):
		case breaks(now):
			now = strings.TrimRight(now, " \t") + c.Text + "\n"
		default:
			now += " " + c.Text
		}
	}
	return now
}

// joinGap returns the gap that has the comments of trail on its first line, and then lead.
func joinGap(trail, lead string) string {
	gap := trail + lead
	for _, part := range []string{trail, gap} {
		comments := gosrc.Comments(part)
		if len(comments) == 0 {
			continue
		}
		last := comments[len(comments)-1]
		end := last.Offset + len(last.Text)
		if strings.HasPrefix(last.Text, "//") && !strings.HasPrefix(gap[end:], "\n") {
			return gap[:end] + "\n" + gap[end:]
		}
	}
	return gap
}

// around returns the gap before an entry and the comments on its last line.
func (p *Patch) around(e gosrc.Entry) (lead, trail string) {
	code := p.Go.FileAt(e.From)
	return code.Between(e.From, e.Node.Pos()), code.Between(e.Node.End(), e.To)
}

// editGap merges a gap in place.
func (a *attempt) editGap(from, to token.Pos, old, now string) {
	own := a.Go.FileAt(from).Between(from, to)
	if merged := mergeGap(own, old, now, true); merged != own {
		a.edits.Replace(from, to, gosrc.Plain(merged))
	}
}

// mergeAround merges the comments around an entry in place.
func (a *attempt) mergeAround(own, old, now gosrc.Entry) {
	oldLead, oldTrail := a.around(old)
	lead, trail := a.around(now)
	a.editGap(own.From, own.Node.Pos(), oldLead, lead)
	a.editTrail(own, oldTrail, trail)
}

// editTrail keeps a new comment ahead of whatever is inserted after the entry.
func (a *attempt) editTrail(own gosrc.Entry, old, now string) {
	if own.Node.End() < own.To {
		a.editGap(own.Node.End(), own.To, old, now)
	} else if essence(old, false) != essence(now, false) {
		a.edits.Insert(own.To, math.MinInt, gosrc.Plain(now))
	}
}
