package lower

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// foreign is what the hand-written files beside a stack's own declare.
type foreign struct {
	files             map[string]bool
	declared          map[string]string // by address, the name of a file
	requiresProviders bool
	backend           string // the name of the file that declares one
}

// handWritten reads the files of the directory that tfgo did not generate and
// will not replace.
func (s *stack) handWritten() *foreign {
	if s.foreign != nil {
		return s.foreign
	}
	s.foreign = &foreign{files: map[string]bool{}, declared: map[string]string{}}
	if s.run.Root == "" {
		return s.foreign
	}
	dir := filepath.Join(s.run.Root, s.Dir)
	entries, _ := os.ReadDir(dir) // a new stack has no directory yet
	for _, entry := range entries {
		name := entry.Name()
		if !hclfile.IsConfig(name) || s.fileNames[name] || name == bundle.GuardName {
			continue
		}
		if err := s.foreign.read(filepath.Join(dir, name)); err != nil {
			s.run.report(s.Site, 0, "", "a hand-written file of the stack cannot be read: %v", err)
		}
	}
	return s.foreign
}

func (f *foreign) read(path string) error {
	src, err := hclfile.Read(path)
	if err != nil || bytes.HasPrefix(src, []byte(header[0])) {
		return err
	}
	name := filepath.Base(path)
	f.files[name] = true
	outline, err := model.Outline(src, path)
	for _, address := range outline.Addresses {
		if address != "" && (f.declared[address] == "" || !hclfile.IsOverride(name)) {
			f.declared[address] = name
		}
	}
	f.requiresProviders = f.requiresProviders || outline.RequiresProviders
	if outline.HasBackend && !hclfile.IsOverride(name) {
		f.backend = name
	}
	return err
}

// checkNotHandWritten refuses a block that a hand-written file declares too.
func (s *stack) checkNotHandWritten(b *block) {
	other := s.handWritten().declared[b.Address]
	replaced := other == b.file.name+".json" // the writer says how to retire it
	if other != "" && !replaced && !hclfile.IsOverride(other) && !hclfile.IsOverride(b.file.name) && hclfile.LoadedTogether(other, b.file.name, s.hasFile) {
		s.report(b, "it is already declared in %s; remove one of the two", other)
	}
}

func (s *stack) hasFile(name string) bool {
	return s.handWritten().files[name] || s.fileNames[name]
}
