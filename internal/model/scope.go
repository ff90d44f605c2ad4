package model

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Scope is a name that a loop or a block binds, inside an outer scope. A nil
// Scope binds nothing.
type Scope struct {
	Outer *Scope
	Name  string // "" for the element of a splat
	Role  Role

	// Collection is what a loop, a splat, for_each or a dynamic block goes over.
	// It is written in the scope Around.
	Collection hclwrite.Expr
	Around     *Scope

	Block *Block // what self stands for

	typ *gotype.Type // once it is worked out
}

// A Role says what kind of name a Scope binds.
type Role uint8

// The roles.
const (
	LoopKey      Role = iota
	LoopValue         // an element of the collection
	SplatElement      // the same, but a value that is no list is its own element
	Each              // each, with a key and a value
	Iterator          // that of a dynamic block, with a key and a value
	Count             // count, with an index
	Self
)

// Lookup returns the innermost scope that binds a name, or nil.
func (s *Scope) Lookup(name string) *Scope {
	for s != nil && s.Name != name {
		s = s.Outer
	}
	return s
}

// InLoop returns the scope inside a for expression or directive.
func (s *Scope) InLoop(loop *hclwrite.Loop) *Scope {
	outer := s
	if loop.KeyVar != nil {
		outer = &Scope{Outer: s, Name: loop.KeyVar.Text, Role: LoopKey, Collection: loop.Collection, Around: s}
	}
	return &Scope{Outer: outer, Name: loop.ValueVar.Text, Role: LoopValue, Collection: loop.Collection, Around: s}
}

// InSplat returns the scope of the steps after a splat.
func (s *Scope) InSplat(splat *hclwrite.Splat) *Scope {
	return &Scope{Outer: s, Role: SplatElement, Collection: splat.X, Around: s}
}

// InDynamic returns the scope of a dynamic block's content.
func (s *Scope) InDynamic(dynamic *hclwrite.Item) *Scope {
	return &Scope{Outer: s, Name: syntax.Iterator(dynamic), Role: Iterator, Collection: syntax.Argument(dynamic.Body, "for_each"), Around: s}
}

// WithSelf returns the scope in which self is a block.
func (s *Scope) WithSelf(b *Block) *Scope {
	return &Scope{Outer: s, Name: "self", Role: Self, Block: b}
}

// Scope returns the scope of the block's arguments, which has count or each if
// the block is repeated.
func (b *Block) Scope() *Scope {
	repetition := b.Repetition()
	switch {
	case repetition == nil:
		return nil
	case repetition.Name == "count":
		return &Scope{Name: "count", Role: Count}
	}
	return &Scope{Name: "each", Role: Each, Collection: repetition.Value}
}

// Walk calls visit for an expression and, while visit returns true, for those
// inside it, each with its scope. A chain of attributes and indexes is visited
// once, as a whole. A bare key of an object is text, and is not visited.
func Walk(x hclwrite.Expr, scope *Scope, visit func(hclwrite.Expr, *Scope) bool) {
	if x == nil || !visit(x, scope) {
		return
	}
	switch x := x.(type) {
	case hclwrite.Text, *hclwrite.Number, *hclwrite.Name:
	case *hclwrite.Attr, *hclwrite.Index:
		walkChain(x, scope, visit)
	case *hclwrite.Splat:
		Walk(x.X, scope, visit)
		Walk(x.Each, scope.InSplat(x), visit)
	case *hclwrite.Object:
		for _, entry := range x.Entries {
			if syntax.Word(entry.Key) == "" {
				Walk(entry.Key, scope, visit)
			}
			Walk(entry.Value, scope, visit)
		}
	case *hclwrite.For:
		Walk(x.Collection, scope, visit)
		inside := scope.InLoop(&x.Loop)
		Walk(x.Key, inside, visit)
		Walk(x.Value, inside, visit)
		Walk(x.If, inside, visit)
	case *hclwrite.Template:
		walkParts(x.Parts, scope, visit)
	case *hclwrite.Call:
		for i, element := range x.Elements {
			if isType := i == 1 && FunctionName(x) == "convert"; !isType {
				Walk(element.X, scope, visit)
			}
		}
	default:
		hclwrite.Children(x, func(child hclwrite.Expr) { Walk(child, scope, visit) })
	}
}

// walkChain visits the base of a chain, unless it is a name, and the keys of its indexes.
func walkChain(x hclwrite.Expr, scope *Scope, visit func(hclwrite.Expr, *Scope) bool) {
	switch x := x.(type) {
	case *hclwrite.Name:
	case *hclwrite.Attr:
		walkChain(x.X, scope, visit)
	case *hclwrite.Index:
		walkChain(x.X, scope, visit)
		Walk(x.Key, scope, visit)
	default:
		Walk(x, scope, visit)
	}
}

func walkParts(parts []hclwrite.Part, scope *Scope, visit func(hclwrite.Expr, *Scope) bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *hclwrite.Interpolation:
			Walk(part.X, scope, visit)
		case *hclwrite.IfDirective:
			Walk(part.Cond, scope, visit)
			walkBranch(part.Then, scope, visit)
			walkBranch(part.Else, scope, visit)
		case *hclwrite.ForDirective:
			Walk(part.Collection, scope, visit)
			walkBranch(part.Body, scope.InLoop(&part.Loop), visit)
		}
	}
}

// walkBranch visits the body of a directive as a template of its own. The empty
// text keeps a lone interpolation a string, as it is there.
func walkBranch(parts []hclwrite.Part, scope *Scope, visit func(hclwrite.Expr, *Scope) bool) {
	if len(parts) > 0 {
		Walk(&hclwrite.Template{Parts: append([]hclwrite.Part{hclwrite.Text("")}, parts...)}, scope, visit)
	}
}
