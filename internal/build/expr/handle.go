package expr

import (
	"fmt"
	"io"
)

// A Handle is the opaque content of every value of package tf. It cannot be
// compared, and it notices being printed.
//
// With a field set it stands for that attribute of the node, which spares a
// node for each of a resource's many attributes that are never used.
type Handle struct {
	_     [0]func()
	node  *Node
	field *Field
}

// Hold returns the handle of a node.
func Hold(n *Node) Handle { return Handle{node: n} }

// Node returns the expression, or nil if the value is unset.
func (h Handle) Node() *Node {
	if h.field == nil {
		return h.node
	}
	return h.field.of(h.node)
}

// Placeholder is the text that a value turns into in fmt or encoding/json.
const Placeholder = "(tfgo value known only to Terraform)"

// Misuse says what to do about a Placeholder.
const Misuse = "a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode"

// Format implements fmt.Formatter by making synthesis fail.
func (h Handle) Format(f fmt.State, _ rune) {
	h.reportMisuse()
	_, _ = io.WriteString(f, Placeholder)
}

// MarshalText implements encoding.TextMarshaler, which encoders of JSON, YAML
// and XML all call, by making synthesis fail.
func (h Handle) MarshalText() ([]byte, error) {
	h.reportMisuse()
	return []byte(Placeholder), nil
}

// Format is that of a Handle, since a node is what a user's variable of type any holds.
func (n *Node) Format(f fmt.State, verb rune) { Hold(n).Format(f, verb) }

// MarshalText is that of a Handle.
func (n *Node) MarshalText() ([]byte, error) { return Hold(n).MarshalText() }

// reportMisuse complains at once, since the placeholder may be encoded or cut
// beyond recognition before it reaches an argument.
func (h Handle) reportMisuse() {
	if h.node != nil {
		Complain(h.node, Misuse)
	}
}
