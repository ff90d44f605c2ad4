// Package schema reads provider schemas into a compact form, in which equal
// bodies are stored once. That takes the AWS provider from 74,000 bodies to a
// tenth of that, and lets the rest of tfgo tell equal shapes by their number.
package schema

// Revision changes whenever the compact form of a schema does, since cached
// schemas outlive the tfgo that wrote them.
const Revision = "2"

// The kinds of Block.
const (
	Resource  = "resource"
	Data      = "data"
	Ephemeral = "ephemeral"
	Action    = "action"
)

// A Provider is the schema of one provider.
type Provider struct {
	Digest    string // equal for equal schemas
	Bodies    []Body
	Config    BodyID
	Blocks    []Block    // by kind, in the order of the constants, then by type
	Functions []Function // by name
}

// A BodyID is an index into Provider.Bodies.
type BodyID int

// A Body holds the fields of a block or an object, in order of name.
type Body []Field

// A Block is a type of resource, data source, ephemeral resource or action.
type Block struct {
	Kind, Type  string
	Description string
	Deprecated  bool
	Body        BodyID
}

// A Field is an attribute or a type of nested block.
type Field struct {
	Name        string
	Description string
	Type        Type
	Flags       Flags
	Min, Max    int // of nested blocks; zero is no limit
}

// Flags are the marks of a Field.
type Flags uint8

// The marks of a Field. A field that is neither Required nor Optional cannot be set.
const (
	Required Flags = 1 << iota
	Optional
	Computed
	Sensitive
	WriteOnly
	Deprecated
	Nested     // written as blocks
	Assignable // with Nested: really an attribute, so "=" works too
)

// Is reports whether the field has any of the flags.
func (f Field) Is(flags Flags) bool { return f.Flags&flags != 0 }

// A Type is a Leaf inside any number of collections.
type Type struct {
	Collections string // List, Set and Map, outermost first
	Leaf        Leaf
	Body        BodyID // of an Object
}

// The letters of Type.Collections.
const (
	List = "l"
	Set  = "s"
	Map  = "m"
)

// A Leaf is a type that is not a collection.
type Leaf uint8

// The leaves. Tuples count as Dynamic.
const (
	Dynamic Leaf = iota
	String
	Number
	Bool
	Object
)

// A Function is a function that a provider defines.
type Function struct {
	Name        string
	Description string
	Deprecated  bool
	Params      []Field
	Variadic    bool // the last of Params
	Result      Type
}
