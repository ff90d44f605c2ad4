// Package synth declares Terraform's own blocks and writes them as .tf files.
//
// A program makes a Stack for each Terraform directory, declares blocks in its
// files, and ends in Main. The HCL mirrors the Go source: order, blank lines,
// line breaks and comments carry over, and never change the meaning.
//
// Mistakes are collected while the program runs, and Main reports them all at
// once. Blocks may be declared from several goroutines; those that come from
// neither the main one nor the one that made the stack are written last, in order
// of address.
package synth

import (
	"fmt"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/lower"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A Stack is one Terraform directory: a root module, or a module for others to call.
type Stack struct{ model expr.Stack }

// A File is one .tf or .tofu file of a stack.
type File expr.File

// A StackOption changes how a stack is written.
type StackOption int

// ExactProviders leaves required_providers as the program declares it. Without
// it, synthesis adds each provider whose bindings the stack uses.
const ExactProviders StackOption = 1

// NewStack returns the stack for a directory, which is slash-separated and
// relative to the output root.
func NewStack(dir string, options ...StackOption) *Stack {
	s := new(Stack)
	s.model.Open(path.Clean(dir))
	if !s.model.Site.Background { // a service that makes stacks on request is left alone
		delayFirstCollection()
	}
	s.model.Exact = slices.Contains(options, ExactProviders)
	return s
}

// Dir returns the stack's directory.
func (s *Stack) Dir() string { return s.model.Dir }

// File returns the stack's file of a name, such as "main.tf". The first call creates it.
func (s *Stack) File(name string) *File { return s.Link(name, "") }

// Link returns a file that is a symbolic link to target, a path from the stack's
// directory. Every stack that shares the target has to give it the same content.
func (s *Stack) Link(name, target string) *File {
	return (*File)(s.model.File(name, target, source.Caller()))
}

// Errorf reports a mistake of the program's own, such as a setting that a component
// cannot work with. Synthesis fails, and shows it among all other problems, with
// the line of this call and those of its callers.
func (s *Stack) Errorf(format string, args ...any) { report(&s.model, format, args) }

// Errorf is that of the file's stack, for a component that is given only a file.
func (f *File) Errorf(format string, args ...any) {
	if f == nil {
		expr.Complain(nil, fmt.Sprintf(format, args...))
		return
	}
	report((*expr.File)(f).Stack(), format, args)
}

func report(s *expr.Stack, format string, args []any) {
	s.Report(expr.Mistake{Site: source.Caller(), Message: fmt.Sprintf(format, args...)})
}

// declare adds a block to a file, and returns the reference to it as a T.
func declare[T any](file *File, block *expr.Block) (ref T) {
	(*expr.File)(file).Declare(block, &ref)
	return ref
}

// Unchecked returns a block after turning off, for it alone, the checks that
// foresee an engine's error: required arguments, undeclared addresses and the
// like. It is for a block that is written for another version of a provider
// than its bindings.
func Unchecked[T any](block T) T {
	if n := expr.Of(block); n != nil && n.Block != nil {
		n.Block.Unchecked = true
	}
	return block
}

// Plaintext returns a block after allowing every literal in it to reach a sensitive
// place. For one literal, use tf.Plaintext.
func Plaintext[T any](block T) T {
	if n := expr.Of(block); n != nil && n.Block != nil {
		n.Block.Plaintext = true
	}
	return block
}

// required returns the model of a stack that a call cannot do without.
func (s *Stack) required() *expr.Stack {
	if s == nil {
		expr.Complain(nil, lower.NilStack)
		return nil
	}
	return &s.model
}
