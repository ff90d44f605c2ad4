package expr

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A BuiltFile is a file of a stack that is not configuration, and that the program builds.
type BuiltFile struct {
	Name  string
	Site  *source.Site
	Build func(path string) error
}

// AddBuilt adds a built file, and reports whether its name was free on every file system.
func (s *Stack) AddBuilt(file BuiltFile) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.built, func(other BuiltFile) bool { return strings.EqualFold(other.Name, file.Name) }) {
		return false
	}
	s.built = append(s.built, file)
	return true
}

// BuiltFiles returns the stack's built files.
func (s *Stack) BuiltFiles() []BuiltFile {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.built)
}
