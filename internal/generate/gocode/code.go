// Package gocode prints Go source in which package source finds a given layout
// of HCL again. Long lines are wrapped in ways that the HCL does not show, and
// imports follow from use.
package gocode

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// Code is a piece of Go: one of the types of this package.
type Code interface{ code() }

type (
	// Text is Go source that names no package.
	Text string

	// Prose is a string literal that may be split between words.
	Prose string

	// A Heredoc is a string literal that HCL has as a heredoc.
	Heredoc struct {
		Text  string
		Style hclwrite.Heredoc
	}

	// A Name is a variable whose name may change until it is printed.
	Name struct{ Text string }

	// An Ident is an exported name of a package.
	Ident struct{ Package, Name string }

	// A Type is a type.
	Type struct{ *gotype.Type }

	// A Seq is pieces with nothing between them.
	Seq []Code

	// A Slot is code that may be replaced until it is printed: a reference to a
	// block, or a constant.
	Slot struct {
		Code    Code
		Type    *gotype.Type
		Address string   // of the block; "" for a constant
		Path    []string // the arguments and keys that lead to a constant
	}

	// A List is a call, a composite literal, or a block of declarations.
	List struct {
		Head     Code
		Brackets string // "()" or "{}"
		Items    []Item
		Close    hclwrite.Gap
		Lines    bool // the items are declarations, which take no commas
		Stacked  bool // if the list is wrapped, each item gets a line

		Choices
		Hints []string // further words for its hint

		// What printer.width has found, once width is not 0.
		width  int
		breaks bool
	}

	// A Func is a function literal that only returns.
	Func struct {
		Params  []Code
		Result  Code
		Returns []Item
	}
)

// An Item is an element of a List.
type Item struct {
	Before hclwrite.Gap
	Code   Code
	Marker string // instead of Code: the argument or block that a hint puts here

	Choices          // for the gap before it, and for itself
	Hints   []string // further words for its hint
}

func (Prose) code()   {}
func (Heredoc) code() {}
func (Text) code()    {}
func (*Name) code()   {}
func (Ident) code()   {}
func (Type) code()    {}
func (Seq) code()     {}
func (*Slot) code()   {}
func (*List) code()   {}
func (*Func) code()   {}

// Call returns a call with no gaps.
func Call(function Code, args ...Code) *List {
	call := &List{Head: function, Brackets: "()"}
	for _, arg := range args {
		call.Items = append(call.Items, Item{Code: arg})
	}
	return call
}

// Generic returns a function or type with a type argument.
func Generic(name Code, argument *gotype.Type) Code {
	return Seq{name, Text("["), Type{argument}, Text("]")}
}

// Keyed returns "key: value".
func Keyed(key string, value Code) Code { return Seq{Text(key + ": "), value} }

// walk calls visit for some code and, while visit returns true, for its parts.
func walk(c Code, visit func(Code) bool) {
	if !visit(c) {
		return
	}
	var items []Item
	switch c := c.(type) {
	case Seq:
		for _, part := range c {
			walk(part, visit)
		}
	case *Slot:
		walk(c.Code, visit)
	case *Func:
		items = c.Returns
	case *List:
		walk(c.Head, visit)
		items = c.Items
	}
	for _, item := range items {
		walk(item.Code, visit)
	}
}
