// Package hclwrite parses HCL into a document tree, walks such a tree, and prints
// it as readable HCL.
//
// The tree carries comments, order and line breaks. The printer adds whatever
// the grammar needs (parentheses, commas, escapes, line ends), so any tree
// prints as HCL with the tree's meaning, spaced as "terraform fmt" would.
// It knows nothing of providers.
package hclwrite

// A Body is the content of a file or a block.
type Body struct {
	Items []Item
	Close Gap // after the last item
}

// An Item is an argument (Value is set) or a block (Body is set).
type Item struct {
	Before Gap
	Name   string // the argument's name or the block's type
	Value  Expr
	Labels []string
	Body   *Body
	Inline bool // keep a block of one argument on one line

	File   string // the file that the item came from, or ""
	Source int    // the line in that file, or 0
}

// An Expr is an expression: one of this package's pointer types, or Text.
type Expr interface{ expr() }

type (
	// A Name is an identifier or a keyword, such as var or null.
	Name struct{ Text string }

	// A Number is a decimal number as it is spelled, perhaps with a minus sign.
	Number struct{ Text string }

	// Text is a literal string, or the literal part of a Template.
	Text string

	// A Paren is an expression in parentheses, whether it needs them or not.
	Paren struct {
		Open, Close Gap
		X           Expr
	}

	// A Tuple is [a, b].
	Tuple struct{ List }

	// A Call is name(a, b), or name(a, b...) if Expand is set.
	Call struct {
		Name string
		List
		Expand bool
	}

	// An Object is { a = b }.
	Object struct {
		Entries []Entry
		Close   Gap
		Comma   bool // write a comma after the last entry
	}

	// An Attr is x.name.
	Attr struct {
		X    Expr
		Name string
	}

	// An Index is x[key], or x.0 if Legacy is set and the key allows it.
	Index struct {
		X           Expr
		Open, Close Gap
		Key         Expr
		Legacy      bool
	}

	// A Splat is x[*] followed by the steps of Each, a chain of Attr, Index and
	// Splat that starts at a nil expression. Legacy asks for x.* where that
	// means the same.
	Splat struct {
		X, Each Expr
		Legacy  bool
	}

	// A Unary is !x or -x.
	Unary struct {
		Op string
		X  Expr
	}

	// A Binary is two or more operands joined by one operator, left to right.
	// The gap of the first operand is not used.
	Binary struct {
		Op       string
		Operands []Operand
	}

	// A Conditional is cond ? a : b.
	Conditional struct {
		Cond       Expr
		Then, Else Operand
	}

	// A For is [for ... : value], or {for ... : key => value} if Key is set.
	For struct {
		Loop
		Key, Value, If   Expr
		Group            bool
		Open, Close      Gap // inside the brackets
		Result, BeforeIf Gap // around the colon, and before "if"
		BeforeValue      Gap // after "=>"
		Colon            Place
		BreakIn          bool // a line ends after "in"
	}
)

// A List holds the elements of a Tuple or the arguments of a Call.
type List struct {
	Elements []Element
	Close    Gap
	Comma    bool // write a comma after the last element
}

// An Element is an expression with the gap before it.
type Element struct {
	Before Gap
	X      Expr
}

// An Operand is an expression after an operator, with the gap around that operator.
type Operand struct {
	Before Gap
	Place  Place
	X      Expr
}

// A Place is where an operator stands in the gap around it.
type Place uint8

// The places of an operator, named for a gap that ends a line.
const (
	Trailing Place = iota // at the end of the line before
	Leading               // at the start of the line after
	Alone                 // on a line of its own
)

// An Entry is one key of an Object. A Name as key is a string, as in HCL.
type Entry struct {
	Before     Gap
	Key, Value Expr
	Comma      bool // write a comma before the gap, even if that ends a line
	Colon      bool // write "a : b"
}

// A Loop is "for KeyVar, ValueVar in Collection". KeyVar may be nil.
type Loop struct {
	KeyVar, ValueVar *Name
	Collection       Expr
}

// A Template is a string with interpolations or directives, or a heredoc. One
// whose only part is an Interpolation has the value and type of that part.
type Template struct {
	Parts   []Part
	Heredoc *Heredoc // a wish, granted where it keeps the value
}

// A Part of a Template is Text, *Interpolation, *IfDirective or *ForDirective.
type Part interface{ part() }

type (
	// An Interpolation is ${x}.
	Interpolation struct {
		Open, Close Gap
		X           Expr
	}

	// An IfDirective is %{if cond}...%{else}...%{endif}.
	IfDirective struct {
		Cond       Expr
		Then, Else []Part
	}

	// A ForDirective is %{for ...}...%{endfor}.
	ForDirective struct {
		Loop
		Body []Part
	}
)

// A Heredoc says how to write a Template as a heredoc.
type Heredoc struct {
	Marker string
	Flush  bool // "<<-"

	// Indent is the number of spaces before each line of a flush heredoc, and
	// CloseIndent the number before the closing marker. Either may be Auto.
	Indent, CloseIndent int
	Tabs                bool // indent with tabs
}

// Auto is the indent of a Heredoc that follows the line on which it starts.
const Auto = -1

func (*Name) expr()        {}
func (*Number) expr()      {}
func (Text) expr()         {}
func (*Paren) expr()       {}
func (*Tuple) expr()       {}
func (*Call) expr()        {}
func (*Object) expr()      {}
func (*Attr) expr()        {}
func (*Index) expr()       {}
func (*Splat) expr()       {}
func (*Unary) expr()       {}
func (*Binary) expr()      {}
func (*Conditional) expr() {}
func (*For) expr()         {}
func (*Template) expr()    {}

func (Text) part()           {}
func (*Interpolation) part() {}
func (*IfDirective) part()   {}
func (*ForDirective) part()  {}
