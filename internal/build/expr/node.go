// Package expr is the model that a user's program builds: expression trees,
// blocks and stacks, and the conversion of Go values to and from them. It holds
// meaning only; layout comes from package source.
package expr

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// A Kind is the form of a Node.
type Kind uint8

// The kinds of Node, with the fields that each uses.
const (
	Invalid     Kind = iota // Text says what is wrong
	String                  // Text
	Number                  // Text
	Keyword                 // Text: true, false, null, or a word such as destroy
	Reference               // to Block
	Address                 // Text is the address of a declaration
	Provider                // Text is the address of a provider configuration
	Variable                // of a loop, count or for_each; the node is its identity, and Text its default name
	Self                    // GoType
	Attr                    // Args[0].Text; Field if a struct gave it
	Index                   // Args[0][Args[1]]
	Splat                   // Args: the source, a Variable, and steps from that Variable
	Tuple                   // Args
	Object                  // Args alternates keys and values; Fields if a struct gave it
	Call                    // Text(Args); Requires for a provider's function
	Spread                  // Args[0]...
	Operation               // Text is the operator, of one or more Args
	Conditional             // Args[0] ? Args[1] : Args[2]
	For                     // Vars; Args: the collection, the value, and any key
	Where                   // Args[0] if Args[1]
	Template                // Texts, with Args between them
	Interp                  // "${Args[0]}"
	TemplateIf              // Args: the condition and one or two strings
	TemplateFor             // Vars; Args: the collection and a string
	Raw                     // Syntax, and Texts, the names that its references start with
	Type                    // GoType, and Texts, the words that refine it
	Blocks                  // Nested, or Args[0] if assigned, stands for the struct that holds this node
	Dynamic                 // Nested[0] has the collection and the iterator for the struct that holds this node
)

// A Node is an expression. It is never changed once built, and may be shared.
type Node struct {
	Kind Kind

	Plaintext    bool // tf.Plaintext allows it in a sensitive argument
	AllInstances bool // a Reference is to all instances of a repeated block
	KeepsOrder   bool // the keys of an Object may be computed or repeated
	Groups       bool // a For collects the values that have the same key
	// CallsProvider is set if a provider's function is called in or below the node.
	CallsProvider bool

	depth int32
	width int32
	Text  string
	Args  []*Node
	Block *Block
	*Detail
}

// Detail holds the parts that few nodes have.
type Detail struct {
	Field    *Field
	Fields   []*Field
	Vars     []*Node // the key, which may be nil, and the value
	Texts    []string
	GoType   reflect.Type
	Syntax   hclwrite.Expr
	Nested   []Nested
	Requires *Requirement
	Expanded any // of an Invalid node: the value of an instance that a check gets
}

// Limits on one expression, far above real use. An expression that is used
// twice is written twice, so a few lines of Go can describe terabytes of HCL.
const (
	MaxWidth = 1 << 28
	MaxDepth = 20_000
)

// Nodes that need no more than one copy.
var (
	True  = New(Keyword, "true")
	False = New(Keyword, "false")
	Null  = New(Keyword, "null")
	Unset = Errorf("an unset value is used inside an expression; give it a value, or use tf.Null")
)

// New returns a node. Arguments that are nil become Unset.
func New(kind Kind, text string, args ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Args: args}
	width := int64(len(text)) + 2
	for i, arg := range args {
		if arg == nil {
			args[i] = Unset
		}
		width += int64(args[i].width) + 1
		n.CallsProvider = n.CallsProvider || args[i].CallsProvider
		n.depth = max(n.depth, args[i].depth+1)
	}
	n.width = int32(min(width, math.MaxInt32))
	return n
}

// With returns the node after giving it details. Only its builder may call it.
func (n *Node) With(d *Detail) *Node {
	n.Detail = d
	n.CallsProvider = n.CallsProvider || d.Requires != nil
	for _, text := range d.Texts {
		n.width = int32(min(int64(n.width)+int64(len(text)), math.MaxInt32))
	}
	return n
}

// Copy returns a node that its builder may still change.
func (n *Node) Copy() *Node { return new(*n) }

// Errorf returns a node that makes synthesis fail where it is used.
func Errorf(format string, args ...any) *Node {
	return &Node{Kind: Invalid, Text: fmt.Sprintf(format, args...)}
}

// AsText returns the text of a literal that a template can hold as plain text.
func (n *Node) AsText() (string, bool) {
	if n.Kind == String || n == True || n == False {
		return n.Text, true
	}
	if n.Kind == Number {
		if whole, err := strconv.Atoi(n.Text); err == nil {
			return strconv.Itoa(whole), true
		}
	}
	return "", false
}

// HasNoText reports whether n is a literal that no template can hold.
func (n *Node) HasNoText() bool { return n.Kind == Tuple || n.Kind == Object || n == Null }

// Width estimates how long the expression is on one line.
func (n *Node) Width() int { return int(n.width) }

// TooLarge reports whether the expression is past the limits.
func (n *Node) TooLarge() bool { return n.width > MaxWidth || n.depth > MaxDepth }

// Walk calls visit for the node and, while visit returns true, for those below.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}
