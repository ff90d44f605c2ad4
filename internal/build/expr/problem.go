package expr

import (
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A Problem is a mistake that was noticed while the program ran.
type Problem struct {
	Site             *source.Site
	Address, Message string
}

// Problems collects mistakes until synthesis reports them. It is safe for concurrent use.
type Problems struct {
	mu  sync.Mutex
	all []Problem
}

// Report records a problem, which makes synthesis fail.
func (p *Problems) Report(site *source.Site, address, message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.all = append(p.all, Problem{Site: site, Address: address, Message: message})
}

// Reported returns what was recorded.
func (p *Problems) Reported() []Problem {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.all)
}

// homeless holds the problems that belong to no stack.
var homeless Problems

// TakeHomeless returns the problems that belong to no stack, and forgets them.
func TakeHomeless() []Problem {
	homeless.mu.Lock()
	defer homeless.mu.Unlock()
	all := homeless.all
	homeless.all = nil
	return all
}

// Complain reports a mistake in the call that is under way, where no result can
// carry it: to the stack that a value refers to, or else to the next synthesis.
func Complain(about *Node, message string) {
	if block := blockIn(about); block != nil {
		block.File.Stack.Report(source.Caller(), block.Address, message)
	} else {
		homeless.Report(source.Caller(), "", message)
	}
}

// blockIn returns the first block that an expression refers to, or nil.
func blockIn(n *Node) *Block {
	var block *Block
	if n != nil && !n.TooLarge() {
		n.Walk(func(part *Node) bool {
			if block == nil {
				block = part.Block
			}
			return block == nil
		})
	}
	return block
}
