package expr

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A Stack is one Terraform directory. Its methods are safe for concurrent use.
type Stack struct {
	Dir  string
	Site *source.Site

	// Exact is set where required_providers is left as the program declares it.
	Exact bool

	Problems

	mu    sync.Mutex
	files map[string]*File
}

// A File is one file of a stack.
type File struct {
	Stack  *Stack
	Name   string
	Link   string // the target, if the file is a symbolic link
	Site   *source.Site
	blocks []*Block
}

// A Block is a top-level block, or one local value.
type Block struct {
	File    *File
	Site    *source.Site
	Type    string // "local" for a local value, whose Body has one item
	Labels  []string
	Address string // "" for blocks that have none, such as moved
	Body    *Body
	GoType  reflect.Type // of the value that refers to it

	Repeat    *Repeat
	Inside    *Block // the check block that holds this data source
	Requires  *Requirement
	Calls     *Stack // the module that it calls
	Reads     *Stack // the stack whose state it reads
	Unchecked bool
}

// A Repeat is the count or for_each of a block.
type Repeat struct {
	Name     string
	Value    *Node
	Variable *Node // count or each
}

// A Requirement names the provider that some bindings were generated from.
type Requirement struct {
	Name, Source, Version string
}

// File returns the stack's file of a name, which the first call creates.
func (s *Stack) File(name, link string, site *source.Site) *File {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files[name] == nil {
		if s.files == nil {
			s.files = map[string]*File{}
		}
		s.files[name] = &File{Stack: s, Name: name, Site: site}
	}
	if link != "" {
		s.files[name].Link = link
	}
	return s.files[name]
}

// Files returns the stack's files in order of name.
func (s *Stack) Files() []*File {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.files), func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
}

// Blocks returns the file's blocks in the order of their declaration.
func (f *File) Blocks() []*Block {
	f.Stack.mu.Lock()
	defer f.Stack.mu.Unlock()
	return slices.Clone(f.blocks)
}

// Declare adds a block to the file, and returns the reference to it.
func (f *File) Declare(b *Block) *Node {
	if f == nil {
		Complain(nil, "a block is declared in a nil *synth.File; get the file from stack.File first")
		f = new(Stack).File("", "", nil)
	}
	b.File, b.Site = f, source.Caller()
	if b.Address == "" {
		b.Address = AddressOf(b.Type, b.Labels)
	}
	f.Stack.mu.Lock()
	f.blocks = append(f.blocks, b)
	f.Stack.mu.Unlock()

	ref := New(Reference, b.Address)
	ref.Block = b
	return ref
}

// NewProvider returns a provider block, whose address includes its alias.
func NewProvider(name string, args any) *Block {
	b := &Block{Type: "provider", Labels: []string{name}, Body: BodyOf(args)}
	if alias := b.Body.Text("alias"); alias != "" {
		b.Labels = append(b.Labels, alias)
	}
	return b
}
