// Package synth declares Terraform's own blocks and writes them as .tf files.
//
// A program makes a Stack for each Terraform directory, declares blocks in its
// files, and ends in Main. The HCL mirrors the Go source: order, blank lines,
// line breaks and comments carry over, and never change the meaning.
//
// Mistakes are collected while the program runs, and Main reports them all at
// once. Blocks may be declared from several goroutines; those that come from a
// goroutine other than the main one are written last, in order of address.
package synth

import (
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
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
	return &Stack{expr.Stack{Dir: path.Clean(dir), Site: source.Caller(), Exact: slices.Contains(options, ExactProviders)}}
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

// declare adds a block to a file, and returns the reference to it as a T.
func declare[T any](file *File, block *expr.Block) (ref T) {
	expr.Expand(&ref, (*expr.File)(file).Declare(block))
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

// required returns the model of a stack that a call cannot do without.
func (s *Stack) required() *expr.Stack {
	if s == nil {
		expr.Complain(nil, "a *synth.Stack is nil; pass the result of synth.NewStack")
		return nil
	}
	return &s.model
}
