package lower

import (
	"io/fs"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// newLoader returns a loader that sees the stacks in place of their files on disk.
func (r *run) newLoader() *load.Loader {
	loader := &load.Loader{Root: r.Root, DataDir: r.DataDir}
	if r.Root == "" {
		loader.Files = noFiles{}
	}
	loader.Built = func(dir string) *model.Directory {
		if s := r.byDir[dir]; s != nil {
			return s.directory()
		}
		return nil
	}
	return loader
}

// noFiles stands for the disk where there is no output root.
type noFiles struct{}

func (noFiles) ReadDir(string) ([]fs.DirEntry, error) { return nil, fs.ErrNotExist }
func (noFiles) ReadFile(string) ([]byte, error)       { return nil, fs.ErrNotExist }

// directory returns the model of the stack: its own files, and the hand-written
// ones beside them. The first call lowers the stack.
func (s *stack) directory() *model.Directory {
	if s.model != nil {
		return s.model
	}
	s.owners = make(map[*model.Block]*block, len(s.blocks))
	s.plaintext = map[hclwrite.Expr]bool{}
	s.chooseProviders()
	files := slices.Clone(s.handWrittenFiles())
	for _, f := range s.files {
		s.lowerFile(f)
		files = append(files, f.model)
	}
	s.model = model.NewDirectory(s.Dir, files)
	s.model.Callee = s.run.loader.CalleesOf(s.Dir)
	return s.model
}

// handWrittenFiles reads the files of the directory that tfgo did not generate and will not replace.
func (s *stack) handWrittenFiles() []*model.File {
	if s.handWritten != nil {
		return s.handWritten
	}
	sources, problems := s.run.loader.HandWritten(s.Dir, func(name string) bool {
		// The writer says how to retire a JSON file that the program has taken over.
		return slices.ContainsFunc(s.files, func(f *stackFile) bool { return name == f.name || name == f.name+".json" })
	})
	d, inFiles := model.Parse(s.run.loader.DiskPath(s.Dir), sources, nil)
	s.handWritten = append([]*model.File{}, d.Files...)
	for _, p := range slices.Concat(problems, inFiles) {
		// What is wrong inside a file that parses is for the engine to say.
		parsed := slices.ContainsFunc(d.Files, func(f *model.File) bool { return f.Path == p.Position().File })
		if p.Severity == problem.Error && !parsed {
			s.run.report(s.Site, 0, "", "a hand-written file of the stack cannot be read: %v", p)
		}
	}
	return s.handWritten
}

// adopt gives a block of the model what only Go knows about it.
func (s *stack) adopt(lowered *model.Block, b *block) {
	s.owners[lowered] = b
	lowered.Callers = s.run.callers(b.Site)
	if b.body.Struct != nil {
		lowered.Schema.Arguments = s.run.describer.Struct(b.body.Struct.Type)
	}
	// Only a provider vouches for the Go type of a result. Elsewhere a conversion may have chosen it.
	if b.Requires != nil && b.GoType != nil {
		lowered.Schema.Value = s.run.describer.Type(b.GoType)
	}
}

// noteVariant records the struct of a nested block whose label decides it, such as a backend.
func (r *run) noteVariant(outer *expr.Body, item *expr.Item, nested *expr.Nested) {
	if len(nested.Labels) != 1 || outer.Struct == nil || nested.Body.Struct == nil {
		return
	}
	field := r.describer.Struct(outer.Struct.Type).Field(item.Name)
	if field == nil || field.Body(nil) == nil || len(field.Body(nil).Fields) > 0 {
		return // the field's own type says it all
	}
	if field.Variants == nil {
		field.Variants = map[string]*gotype.Struct{}
	}
	label := nested.Labels[0].Text
	variant := r.describer.Struct(nested.Body.Struct.Type)
	if known := field.Variants[label]; known == nil || len(variant.Fields) > len(known.Fields) {
		field.Variants[label] = variant
	}
}
