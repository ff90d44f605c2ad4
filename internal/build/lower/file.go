package lower

import (
	"cmp"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

var header = hclwrite.Gap{bundle.HeaderText}

// lowerFile makes the model of a file.
func (s *stack) lowerFile(f *stackFile) {
	body := &hclwrite.Body{Items: make([]hclwrite.Item, 0, len(f.blocks))}
	f.model = &model.File{Name: f.name, Path: path.Join(s.Dir, f.name), Body: body}
	trail := header
	var end hclwrite.Gap
	if f.declared != nil {
		end = s.run.reader.Decl(f.declared.Site()).End
	}
	for rest := s.placeByHints(f.blocks); len(rest) > 0; {
		group := rest[:s.groupLength(rest)]
		rest = rest[len(group):]
		if group[0].Inside != nil {
			continue
		}
		item, place := s.topLevel(group)
		item.Before = withExceptions(trail.Then(leadOf(place, len(body.Items) == 0)), group[0])
		trail = place.Trail
		if last := s.run.reader.Decl(group[len(group)-1].Site); last.End.HasComment() {
			end = last.End
		}
		body.Items = append(body.Items, item) // within its capacity, so the model can point into it
		s.addToModel(f.model, &body.Items[len(body.Items)-1], group)
	}
	if !end.HasComment() {
		end = nil
	} else if len(body.Items) == 0 {
		end = leadOf(source.Place{Lead: end}, true)
	}
	body.Close = trail.Then(layout.TrimEnd(end))
}

// addToModel adds a top-level item, which was lowered from one block or from a group of locals.
func (s *stack) addToModel(f *model.File, item *hclwrite.Item, group []*block) {
	added, problems := f.Add(item)
	s.run.problems = append(s.run.problems, problems...)
	for i, lowered := range added {
		owner := group[min(i, len(group)-1)]
		if scoped := owner.body.Blocks("data"); lowered.Check != nil && len(scoped) == 1 && scoped[0].Block != nil {
			owner = cmp.Or(s.find(scoped[0].Block), owner)
		}
		s.adopt(lowered, owner)
	}
}

// find returns the stack's snapshot of a declaration, or nil if another stack has it.
func (s *stack) find(declared *expr.Block) *block {
	if i := slices.IndexFunc(s.blocks, func(b *block) bool { return b.Block == declared }); i >= 0 {
		return s.blocks[i]
	}
	return nil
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

	body := &hclwrite.Body{}
	place := source.Place{}
	var trail hclwrite.Gap
	if first.Group != nil {
		place = first.Group.Place
		trail = first.Group.Open
		body.Close = first.Group.Close
	}
	for i, b := range group {
		decl := s.run.reader.Decl(b.Site)
		lead := decl.Lead
		if i == 0 && first.Group == nil {
			lead = slices.Concat(hclwrite.LineBreak, layout.TrimStart(lead))
		}
		item := s.lowerLocal(b)
		item.Before = trail.Then(lead)
		trail = decl.Trail
		body.Items = append(body.Items, item)
	}
	body.Close = trail.Then(body.Close)
	inline := first.Group != nil && first.Group.Style.Has(layout.Inline)
	return hclwrite.Item{Name: "locals", Body: body, Inline: inline, File: s.run.path(group[0].Site.File), Source: group[0].Site.Line}, place
}
