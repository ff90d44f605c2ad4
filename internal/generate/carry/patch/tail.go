package patch

import (
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// A tail is the comments that end a .tf file. In Go they follow the last variable
// of a file, or inside a function stand before a hint.

const endHint = "//" + layout.HintPrefix + layout.HintEnd

// tailOf returns the tail of a file of a sketch.
func (p *Patch) tailOf(f *sketchFile) string { return f.code.Between(p.Go.Tail(f.code)) }

// inFunction returns a tail as it is written after a statement.
func inFunction(tail string) string {
	if len(gosrc.Comments(tail)) == 0 {
		return ""
	}
	// Unless they are indented, gofmt takes the lines for a doc comment, and rewrites them.
	return strings.ReplaceAll(strings.TrimRight(tail, "\n")+"\n"+endHint, "\n//", "\n\t//")
}

// editTail gives the Go of an old file another tail.
func (a *attempt) editTail(old *sketchFile, now string) {
	if essence(a.tailOf(old), true) == essence(now, true) {
		return
	}
	from, to, isLocal := a.findTail(old)
	if !from.IsValid() {
		return
	}
	own := strings.TrimSuffix(a.Go.FileAt(from).Between(from, to), endHint)
	text := strings.TrimRight(mergeGap(own, a.tailOf(old), now, true), "\n")
	if isLocal {
		text = inFunction(text)
	}
	if from == to {
		a.edits.Insert(from, math.MaxInt-1, gosrc.Plain(text))
	} else {
		a.edits.Replace(from, to, gosrc.Plain(text))
	}
}

// findTail returns where the project has the tail of an old file or would have
// it, and whether that is in a function. The positions are invalid if there is no such place.
func (p *Patch) findTail(f *sketchFile) (from, to token.Pos, isLocal bool) {
	for _, b := range slices.Backward(f.blocks()) {
		if b.site == nil {
			continue
		}
		code, entry := p.Go.FileAt(b.site.call.Pos()), b.site.entry
		if !b.site.local {
			from, to = p.Go.Tail(code)
			return from, to, false
		}
		if group := p.groupOf(b.site); group != nil {
			entry = p.Go.EntryAround(group)
		}
		rest := code.Between(entry.To, p.blockAround(entry.Node).End())
		if gap, _, found := strings.Cut(rest, endHint); found && strings.TrimSpace(gosrc.WithoutComments(gap)) == "" {
			return entry.To, entry.To + token.Pos(len(gap)+len(endHint)), true
		}
		return entry.To, entry.To, true
	}
	for _, open := range f.opens {
		if !p.Go.InFunction(open) {
			from, to = p.Go.Tail(p.Go.FileAt(open.Pos()))
		}
	}
	return from, to, false
}
