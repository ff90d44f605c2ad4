package expr

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A Ticket stands for a stack that has not been synthesized yet. It lets
// synth.Main notice a second stack for a directory, which nothing leads to. It
// does not keep the stack alive.
type Ticket struct {
	Dir  string
	Site *source.Site

	firstBlock atomic.Pointer[string]
}

// FirstBlock returns the address or the type of the stack's first block, or "" if it has none.
func (t *Ticket) FirstBlock() string {
	if name := t.firstBlock.Load(); name != nil {
		return *name
	}
	return ""
}

func (t *Ticket) noteBlock(b *Block) {
	if t != nil && t.firstBlock.Load() == nil {
		t.firstBlock.Store(new(b.Name()))
	}
}

// maxTickets bounds the memory of a process that makes stacks and drops them.
const maxTickets = 20_000

var tickets = struct {
	sync.Mutex
	open map[*Ticket]bool
}{open: map[*Ticket]bool{}}

func issueTicket(dir string, site *source.Site) *Ticket {
	t := &Ticket{Dir: dir, Site: site}
	tickets.Lock()
	defer tickets.Unlock()
	if len(tickets.open) < maxTickets {
		tickets.open[t] = true
	}
	return t
}

// Redeem notes that the stack is synthesized.
func (s *Stack) Redeem() {
	tickets.Lock()
	defer tickets.Unlock()
	delete(tickets.open, s.ticket)
}

// OpenTickets returns those of the stacks that were never synthesized.
func OpenTickets() []*Ticket {
	tickets.Lock()
	defer tickets.Unlock()
	return slices.Collect(maps.Keys(tickets.open))
}
