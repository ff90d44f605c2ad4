package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

var header = hclwrite.Gap{bundle.HeaderText}

// print lowers and prints a file block by block, so that no more than one
// block's document tree is in memory.
func (s *stack) print(f *file) bundle.File {
	result := bundle.File{Name: f.name, Link: f.link}
	var printer hclwrite.Printer
	trail, end := header, hclwrite.Gap(nil)
	if f.model != nil {
		end = s.run.reader.Decl(f.model.Site).End
	}
	for rest := f.blocks; len(rest) > 0; {
		group := rest[:s.groupLength(rest)]
		rest = rest[len(group):]
		if group[0].Inside != nil {
			continue
		}
		item, place := s.topLevel(group)
		item.Before = trail.Then(leadOf(place, len(result.Origins) == 0))
		trail = place.Trail
		if last := s.run.reader.Decl(group[len(group)-1].Site); last.End.HasComment() {
			end = last.End
		}
		for i, mark := range printer.Item(&item) {
			// The marks of a locals block are its own, and then one for each local.
			site := group[min(max(i-1, 0), len(group)-1)].Site
			result.Origins = append(result.Origins, bundle.Origin{Line: mark.Line, Go: s.run.position(site, mark.Source)})
		}
	}
	if !end.HasComment() {
		end = nil
	} else if len(result.Origins) == 0 {
		end = leadOf(source.Place{Lead: end}, true)
	}
	result.Content = printer.Finish(trail.Then(layout.TrimEnd(end)))
	return result
}

// groupLength returns how many blocks make the first top-level block: locals
// that are declared together share one.
func (s *stack) groupLength(blocks []*block) int {
	n := 1
	for blocks[0].Type == "local" && n < len(blocks) && blocks[n].Type == "local" &&
		s.run.reader.Decl(blocks[n].Site).Group == s.run.reader.Decl(blocks[0].Site).Group {
		n++
	}
	return n
}

// leadOf returns the gap before a top-level block, with a blank line.
func leadOf(place source.Place, first bool) hclwrite.Gap {
	lead := place.Lead
	switch {
	case first:
		return hclwrite.BlankLine.Then(layout.TrimStart(lead))
	case place.Tight:
		return lead
	}
	return withBlankLine(lead)
}

func startsWithBlankLine(g hclwrite.Gap) bool {
	return len(g) > 1 && g[0] == hclwrite.Newline && g[1] == hclwrite.Newline
}

func withBlankLine(g hclwrite.Gap) hclwrite.Gap {
	if startsWithBlankLine(g) {
		return g
	}
	return hclwrite.BlankLine.Then(layout.TrimStart(g))
}

// topLevel lowers one block, or a group of locals.
func (s *stack) topLevel(group []*block) (hclwrite.Item, source.Place) {
	first := s.run.reader.Decl(group[0].Site)
	if group[0].Type != "local" {
		place := first.Place
		if g := first.Group; g != nil && first.First && g.Lead.HasComment() {
			place.Lead = g.Lead.Then(layout.TrimStart(place.Lead))
		}
		return s.lowerBlock(group[0]), place
	}

	body, place, trail := &hclwrite.Body{}, source.Place{}, hclwrite.Gap(nil)
	if first.Group != nil {
		place, trail, body.Close = first.Group.Place, first.Group.Open, first.Group.Close
	}
	for i, b := range group {
		decl := s.run.reader.Decl(b.Site)
		lead := decl.Lead
		if i == 0 && first.Group == nil {
			lead = slices.Concat(hclwrite.LineBreak, layout.TrimStart(lead))
		}
		item := s.lowerLocal(b)
		item.Before, trail = trail.Then(lead), decl.Trail
		body.Items = append(body.Items, item)
	}
	body.Close = trail.Then(body.Close)
	inline := first.Group != nil && first.Group.Style.Has(layout.Inline)
	return hclwrite.Item{Name: "locals", Body: body, Inline: inline, Source: group[0].Site.Line}, place
}
