package expr

import "slices"

// Needs are what a program says about the order of one stack among the others.
type Needs struct {
	Dirs         []string // of the stacks that it depends on
	ReadsOutside bool     // a state that it reads, and that cannot be identified, is of no stack here
}

// DependOn records that the stack needs another.
func (s *Stack) DependOn(other *Stack) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.needs.Dirs = append(s.needs.Dirs, other.Dir)
}

// ReadOutside sets ReadsOutside among the stack's needs.
func (s *Stack) ReadOutside() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.needs.ReadsOutside = true
}

// Needs returns what has been recorded.
func (s *Stack) Needs() Needs {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Needs{Dirs: slices.Clone(s.needs.Dirs), ReadsOutside: s.needs.ReadsOutside}
}
