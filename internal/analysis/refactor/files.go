package refactor

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
)

// addDataSource adds an instance whose result follows from its arguments, and from the states and files that it reads.
func (s *stack) addDataSource(i *expand.Instance) {
	o := newResource(s, i, formula)
	s.addWriters(o, i)
	if s.readsChangedFile(i) {
		o.leaves["its files"] = leaf{text: s.side.String()}
	}
	s.add(o)
}

// readsChangedFile reports whether an instance is given the path of a file that has changed.
func (s *stack) readsChangedFile(i *expand.Instance) bool {
	return slices.ContainsFunc(s.ChangedReads, func(read reads.Read) bool {
		return read.ByProvider && read.Dir == i.Scope.Node.Dir && read.By == i.Block.Address
	})
}
