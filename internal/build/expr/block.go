package expr

import (
	"cmp"
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// A Block is a top-level block, or one local value.
type Block struct {
	File *File
	Site *source.Site
	// Concurrent is set if another goroutine than the stack's own declared the
	// block, so that a scheduler decided its place among the others.
	Concurrent bool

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
	Plaintext bool // its literals may reach sensitive places

	Exceptions []Exception

	// result is the struct of references that the program was given, if it shares it by pointer.
	result reflect.Value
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

// NewProvider returns a provider block, whose address includes its alias.
func NewProvider(name string, args any) *Block {
	b := &Block{Type: "provider", Labels: []string{name}, Body: BodyOf(args)}
	if alias := b.Body.Text("alias"); alias != "" {
		b.Labels = append(b.Labels, alias)
	}
	return b
}

// Name returns how messages call the block.
func (b *Block) Name() string { return cmp.Or(b.Address, b.Type) }

// watch remembers the struct that stands for a resource or a module call.
func (b *Block) watch(target any) {
	if b.Type == "variable" || b.Type == "local" {
		return // their structs are values, which a program may change for its own use
	}
	result := reflect.Indirect(reflect.ValueOf(target).Elem())
	if result.Kind() == reflect.Struct && !IsValue(result.Type()) {
		b.result = result
	}
}

// AssignedField returns a field of the block's result that the program has
// assigned to, or nil. Such an assignment sets no argument.
func (b *Block) AssignedField() *Field {
	if !b.result.IsValid() {
		return nil
	}
	at := address(b.result)
	for _, f := range StructOf(b.result.Type()).Fields {
		if !f.isValue && (f.Type.Size() == 0 || reflect.Indirect(f.value(at)).Kind() != reflect.Struct) {
			continue // it never held a reference that can be told
		}
		if from := f.origin(at); from == nil || from.Block != b {
			return f
		}
	}
	return nil
}
