package expr

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A Mistake is a problem that was noticed while the program ran.
type Mistake struct {
	Site    *source.Site
	Address string // of the block that it is about, or ""
	Message string // of the form "what; fix"
}

// Report records mistakes, which make every synthesis of the stack fail.
func (s *Stack) Report(mistakes ...Mistake) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mistakes = append(s.mistakes, mistakes...)
}

// Mistakes returns what was reported.
func (s *Stack) Mistakes() []Mistake {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.mistakes)
}

// Complain reports a mistake in the call that is under way, where no result can
// carry it. It goes to the stack that a value refers to, or else to the stack
// that the same goroutine next declares a block in or synthesizes.
func Complain(about *Node, message string) {
	mistake := Mistake{Site: source.Caller(), Message: message}
	if block := blockIn(about); block != nil {
		mistake.Address = block.Address
		block.File.stack.Report(mistake)
		return
	}
	unclaimed.add(mistake)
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

// unclaimed holds the mistakes that wait for their stack. A value such as
// tf.Workspace belongs to no stack, so one made with it has nowhere else to go.
var unclaimed waitingRoom

// maxWaiting bounds the mistakes of goroutines that never come to a stack. The oldest go first.
const maxWaiting = 1000

type waitingRoom struct {
	mu       sync.Mutex
	waiting  []waitingMistake
	occupied atomic.Bool // spares each declaration the lock
}

type waitingMistake struct {
	Mistake
	goroutine string
}

func (w *waitingRoom) add(mistake Mistake) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.waiting) == maxWaiting {
		w.waiting = slices.Delete(w.waiting, 0, 1)
	}
	w.waiting = append(w.waiting, waitingMistake{mistake, source.Goroutine()})
	w.occupied.Store(true)
}

// take removes and returns the mistakes of the calling goroutine, or those of all.
func (w *waitingRoom) take(ofAll bool) []Mistake {
	if !w.occupied.Load() {
		return nil
	}
	own := source.Goroutine()
	w.mu.Lock()
	defer w.mu.Unlock()
	var taken []Mistake
	w.waiting = slices.DeleteFunc(w.waiting, func(m waitingMistake) bool {
		isTaken := ofAll || m.goroutine == own
		if isTaken {
			taken = append(taken, m.Mistake)
		}
		return isTaken
	})
	w.occupied.Store(len(w.waiting) > 0)
	return taken
}

// ClaimOwn returns the mistakes of the calling goroutine that have no stack yet, and forgets them.
func ClaimOwn() []Mistake { return unclaimed.take(false) }

// ClaimAll is ClaimOwn for all goroutines.
func ClaimAll() []Mistake { return unclaimed.take(true) }
