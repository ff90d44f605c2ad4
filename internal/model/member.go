package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Member is an argument or a nested block, at any depth inside a Block.
type Member struct {
	Item *hclwrite.Item
	// Path has the names from the top of the block to the item, as a schema sees
	// them: a dynamic block has the name of the blocks that it makes, and neither
	// its content nor the escape block "_" shows. It is valid only during a visit.
	Path      []string
	Scope     *Scope
	Construct *language.Construct // nil unless the language defines it
	Field     *gotype.Field       // nil unless the block's schema has it
}

// At reports whether the member's path is exactly these names.
func (m *Member) At(names ...string) bool { return slices.Equal(m.Path, names) }

// In reports whether the member's path starts with these names.
func (m *Member) In(names ...string) bool {
	return len(m.Path) >= len(names) && slices.Equal(m.Path[:len(names)], names)
}

// String returns the path, with dots.
func (m *Member) String() string { return strings.Join(m.Path, ".") }

// Members calls visit for each argument and nested block, outer ones first. The
// for_each and labels of a dynamic block are members too. The data source of a
// check is not, since it is a block of its own. The Member is valid only during
// the visit.
func (b *Block) Members(visit func(*Member)) {
	w := memberWalks.Get().(*memberWalk)
	w.block = b
	w.visit = visit
	var construct *language.Construct
	if kind := b.Language(); kind != nil {
		construct = &kind.Construct
	}
	w.path = w.buffer[:0]
	w.body(b.Body, b.Scope(), construct, b.Schema.Arguments)
	*w = memberWalk{}
	memberWalks.Put(w)
}

// memberWalks spares an allocation for each block in each pass over a module.
var memberWalks = sync.Pool{New: func() any { return new(memberWalk) }}

type memberWalk struct {
	block  *Block
	visit  func(*Member)
	member Member
	path   []string
	buffer [4]string
}

func (w *memberWalk) emit(item *hclwrite.Item, scope *Scope, construct *language.Construct, field *gotype.Field) {
	w.member = Member{Item: item, Path: w.path, Scope: scope, Construct: construct, Field: field}
	w.visit(&w.member)
}

func (w *memberWalk) body(body *hclwrite.Body, scope *Scope, around *language.Construct, schema *gotype.Struct) {
	for i := range body.Items {
		item := &body.Items[i]
		if item.Name == "_" && item.Body != nil && around.Member("_") != nil {
			w.body(item.Body, scope, nil, schema)
			continue
		}
		name := syntax.NameOf(item)
		w.path = append(w.path, name)
		w.item(item, scope, around.Member(name), schema.Field(name))
		w.path = w.path[:len(w.path)-1]
	}
}

func (w *memberWalk) item(item *hclwrite.Item, scope *Scope, construct *language.Construct, field *gotype.Field) {
	isTop := len(w.path) == 1
	switch {
	case item.Body == nil:
		if isTop && construct != nil && (item.Name == "count" || item.Name == "for_each") {
			scope = nil // they cannot use their own variable
		}
		w.emit(item, scope, construct, field)
	case isTop && w.block.Kind == "check" && item.Name == "data":
	case syntax.IsDynamic(item):
		w.emit(item, scope, construct, field)
		w.dynamic(item, scope, field)
	default:
		w.emit(item, scope, construct, field)
		if construct != nil && construct.HasSelf {
			scope = scope.WithSelf(w.block)
		}
		w.body(item.Body, scope, construct, field.Body(item.Labels))
	}
}

func (w *memberWalk) dynamic(dynamic *hclwrite.Item, scope *Scope, field *gotype.Field) {
	inside := scope.InDynamic(dynamic)
	for i := range dynamic.Body.Items {
		item := &dynamic.Body.Items[i]
		if item.Body != nil {
			w.body(item.Body, inside, nil, field.Body(nil))
			continue
		}
		w.path = append(w.path, item.Name)
		switch item.Name {
		case "iterator":
		case "for_each":
			w.emit(item, scope, nil, nil)
		default:
			w.emit(item, inside, nil, nil)
		}
		w.path = w.path[:len(w.path)-1]
	}
}
