package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// print returns the text of a file that is lowered, and where its lines came from.
func (f *stackFile) print() bundle.File {
	result := bundle.File{Name: f.name}
	if f.declared != nil {
		result.Link = f.declared.Link()
	}
	var printer hclwrite.Printer
	body := f.model.Body
	result.Origins = make([]bundle.Origin, 0, 4*len(body.Items)) // for a block and a few arguments
	for i := range body.Items {
		for _, mark := range printer.Item(&body.Items[i]) {
			result.Origins = append(result.Origins, bundle.Origin{Line: mark.Line, Go: problem.Position{File: mark.File, Line: mark.Source}})
		}
	}
	result.Content = printer.Finish(body.Close)
	return result
}

// describe adds to the result what the command needs to know besides the files.
func (s *stack) describe(result *bundle.Stack) {
	m := s.model.For(model.OpenTofu)
	for _, call := range m.OfKind("module") {
		if dir, isLocal := load.LocalCallee(s.Dir, m, call); isLocal && s.run.byDir[dir] != nil {
			result.Calls = append(result.Calls, dir)
		}
	}
	for _, b := range s.blocks {
		if b.Reads != nil {
			result.Reads = append(result.Reads, b.Reads.Dir)
		}
	}
	result.Calls = sortedSet(result.Calls)
	result.Reads = sortedSet(result.Reads)
	result.DependsOn = sortedSet(s.Needs().Dirs)
	result.ReadsOutside = s.Needs().ReadsOutside

	result.Blocks = make([]bundle.Block, 0, len(s.blocks))
	for _, lowered := range m.Blocks {
		b := s.owners[lowered.Written()]
		if b == nil || lowered.Address == "" {
			continue
		}
		result.Blocks = append(result.Blocks, bundle.Block{
			Address: lowered.Address, Type: b.Type, File: b.file.name, Go: lowered.Position(),
			Secrets: s.run.secrets.Of(b.body.Struct), Typed: b.Requires != nil, Edited: b.isEdited,
		})
	}
}

func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
