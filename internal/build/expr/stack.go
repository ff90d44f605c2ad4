package expr

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
)

// A Stack is one Terraform directory. Its methods are safe for concurrent use.
type Stack struct {
	Dir  string
	Site *source.Site
	// Exact is set where required_providers is left as the program declares it.
	Exact bool

	// goroutine is the one that made the stack, or "" for the main one or a test's.
	goroutine string
	ticket    *Ticket

	mu       sync.Mutex
	files    map[string]*File
	built    []BuiltFile
	mistakes []Mistake
	needs    Needs
	rules    []Rule
	onLate   func(*Block) // set once the stack is written for good
}

// Open makes a zero Stack that of a directory.
func (s *Stack) Open(dir string) {
	s.Dir = dir
	s.Site = source.Caller()
	if s.Site.Background {
		s.goroutine = source.Goroutine()
	}
	s.ticket = issueTicket(dir, s.Site)
}

// Seal has a function called for each block that is declared from now on.
func (s *Stack) Seal(onLate func(*Block)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onLate = onLate
}

// File returns the stack's file of a name, which the first call creates. A link
// that is not "" makes it a symbolic link.
func (s *Stack) File(name, link string, site *source.Site) *File {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files == nil {
		s.files = map[string]*File{}
	}
	if s.files[name] == nil {
		s.files[name] = &File{stack: s, name: name, site: site}
	}
	if link != "" {
		s.files[name].link = link
	}
	return s.files[name]
}

// Files returns the stack's files in order of name.
func (s *Stack) Files() []*File {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.files), func(a, b *File) int { return strings.Compare(a.name, b.name) })
}

// A File is one file of a stack. It exports no field, since synth.File has the same.
type File struct {
	stack  *Stack
	name   string
	link   string
	site   *source.Site
	blocks []*Block

	// A view from WithPrefix has no blocks, and passes them on to the file behind it.
	behind *File
	prefix string
}

// Stack returns the stack that has the file.
func (f *File) Stack() *Stack { return f.stack }

// Name returns the file's name, without its directory.
func (f *File) Name() string { return f.name }

// Link returns the target if the file is a symbolic link, and else "".
func (f *File) Link() string { return f.link }

// Site returns where the program first asked for the file.
func (f *File) Site() *source.Site { return f.site }

// Blocks returns the file's blocks in the order of their declaration.
func (f *File) Blocks() []*Block {
	f.stack.mu.Lock()
	defer f.stack.mu.Unlock()
	return slices.Clone(f.blocks)
}

// Declare adds a block to the file, and makes the Go value that target points to
// stand for the reference to it.
func (f *File) Declare(b *Block, target any) {
	for ; f != nil && f.behind != nil; f = f.behind {
		b.addPrefix(f.prefix)
	}
	b.Site = source.Caller()
	if b.Address == "" {
		b.Address = language.AddressOf(b.Type, b.Labels)
	}
	ref := New(Reference, b.Address)
	ref.Block = b
	if f == nil || f.stack == nil {
		b.File = new(Stack).File("", "", nil)
		Expand(target, ref)
		Complain(nil, "a block is declared in a nil *synth.File; get the file from stack.File first")
		return
	}
	b.File = f
	b.Concurrent = b.Site.Background && source.Goroutine() != f.stack.goroutine
	Expand(target, ref)
	b.watch(target)
	f.add(b)
}

func (f *File) add(b *Block) {
	s := f.stack
	claimed := ClaimOwn()
	s.mu.Lock()
	f.blocks = append(f.blocks, b)
	s.mistakes = append(s.mistakes, claimed...)
	onLate := s.onLate
	s.mu.Unlock()
	s.ticket.noteBlock(b)
	if onLate != nil {
		onLate(b)
	}
}
