// Package gotype models the Go types that stand for Terraform's types and
// blocks. The bindings generator prints this model, and the importer writes Go
// against it, so the two cannot disagree.
package gotype

// Import paths of the packages that generated code uses.
const (
	SynthPath = "github.com/tfgo-dev/tfgo/synth"
	TFPath    = SynthPath + "/tf"
	FnPath    = SynthPath + "/fn"
)

// A Kind is the outermost form of a Type.
type Kind uint8

// The kinds of Type. Those up to Object hold any Terraform expression; the
// later ones are plain Go.
const (
	Any      Kind = iota // tf.Any
	String               // tf.String
	Number               // tf.Number
	Bool                 // tf.Bool
	Provider             // tf.Provider
	List                 // tf.List[Elem]
	Map                  // tf.Map[Elem]
	Object               // Struct, or a pointer to it

	GoAny    // any
	GoString // string
	GoInt    // int
	GoBool   // bool
	Keyword  // tf.Keyword
	GoSlice  // []Elem
	GoMap    // map[string]Elem
)

// An Ordering says whether a List is known to be a set or known not to be one.
type Ordering uint8

// The orderings of a List.
const (
	MaybeSet Ordering = iota
	Ordered
	Set
)

// A Type is the Go type of a value or a field.
type Type struct {
	Kind     Kind
	Elem     *Type    // of a List, Map, GoSlice or GoMap
	Ordering Ordering // of a List
	Struct   *Struct  // of an Object
	Pointer  bool     // of an Object: *Struct
	Alias    string   // of an Object: another name of Struct in its package, to use here
}

// A Struct is a named struct type: an object, the arguments of a block, or the
// references to one.
type Struct struct {
	Package string // import path
	Name    string // "" for an object type that has no Go name yet
	Doc     string
	Fields  []*Field
}

// A Field is an argument, an attribute or a kind of nested block.
type Field struct {
	Name   string // in HCL
	GoName string
	Doc    string
	Type   *Type

	// Block marks nested blocks. Type is then a pointer Object (at most one), a
	// GoSlice of Object (any number), or a GoMap of Object (one for each label).
	Block bool
	// Assignable marks blocks that may also be set with "=".
	Assignable bool
	// Min and Max limit the number of blocks. Zero is no limit.
	Min, Max int
	// Variants has the struct for each label, where the label of a block decides
	// its content, as that of a backend does.
	Variants map[string]*Struct

	Required  bool // an argument that must be set
	Optional  bool // an attribute that an object type lets callers leave out
	Sensitive bool // sensitive or write-only
	Computed  bool // the provider may fill it in; only set by bindgen.Shapes
}

// Body returns the struct of a nested block with some labels, or nil if it is
// not known. The field may be nil.
func (f *Field) Body(labels []string) *Struct {
	if f == nil {
		return nil
	}
	if f.Variants != nil && len(labels) == 1 {
		return f.Variants[labels[0]]
	}
	t := f.Type
	if t.Elem != nil {
		t = t.Elem
	}
	return t.Struct
}

// Field returns the field with the given HCL name, or nil. The struct may be nil.
func (s *Struct) Field(name string) *Field {
	if s == nil {
		return nil
	}
	for _, f := range s.Fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// StructIn returns the struct of an object or of a collection's innermost elements, or nil.
func StructIn(t *Type) *Struct {
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Struct
}
