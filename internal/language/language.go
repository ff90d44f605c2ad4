// Package language is the one table of the configuration language of Terraform
// and OpenTofu: its kinds of block, what each holds, how the engines read each
// argument, its operators and its addresses.
package language

// A Reading says how the engines read an argument.
type Reading uint8

// The readings. Those from Keyword on are static: the engines look at how the
// expression is written and do not evaluate it, so parentheses are an error.
const (
	Evaluated Reading = iota
	Constant          // evaluated with no references and no functions
	AtInit            // evaluated by init, from locals and variables at most

	Keyword           // a bare word, or a list of them
	Type              // a type constraint
	Dependencies      // a list of whole blocks
	Triggers          // a list of resources, their attributes, or actions
	Endpoint          // a resource or module in the state, which need not be declared
	AttributePaths    // a list of paths inside the resource itself, or "all"
	ProviderAddress   // aws, aws.west or aws.west[key]
	ProviderAddresses // an object whose keys and values are provider addresses
	Requirement       // an entry of required_providers
	EncryptionAddress // a method of OpenTofu's encryption
)

// IsStatic reports whether the engines read the syntax instead of evaluating it.
func (r Reading) IsStatic() bool { return r >= Keyword }

// A Construct is a block or an argument that the language itself defines. A nil
// Construct stands for one that a provider or a module defines.
type Construct struct {
	IsBlock bool
	Labels  int  // of a block
	HasSelf bool // of a block: self is in scope inside it

	Reading  Reading // of an argument
	Quotable bool    // of an argument: the engines also take it in quotes, as before Terraform 0.12

	inside members
	others *Construct // stands for every name that inside lacks
}

type members map[string]*Construct

// Member returns the argument or nested block of a name, or nil if the language
// does not define it.
func (c *Construct) Member(name string) *Construct {
	if c == nil {
		return nil
	}
	if member := c.inside[name]; member != nil {
		return member
	}
	return c.others
}

// Read returns how the engines read an argument. The construct may be nil.
func (c *Construct) Read() Reading {
	if c == nil {
		return Evaluated
	}
	return c.Reading
}

// A Kind is a kind of top-level block.
type Kind struct {
	Construct
	Name string
	// Root is the first name of the address of such a block. It is "" for a
	// resource, whose address starts with its type, and for a kind with no address.
	Root       string
	HasAddress bool
	HasValue   bool // an expression can refer to it
	// HasProvider marks the kinds whose first label is a type that a provider defines.
	HasProvider bool
}

// Local is the kind that tfgo gives to each value in a locals block.
const Local = "local"

// KindOf returns a kind of block by its name, or nil.
func KindOf(name string) *Kind { return kinds[name] }

// At returns the construct that some names lead to from a kind of block, or nil.
func At(kind string, path ...string) *Construct {
	k := kinds[kind]
	if k == nil {
		return nil
	}
	c := &k.Construct
	for _, name := range path {
		c = c.Member(name)
	}
	return c
}

// Defines reports whether a name at the top of a kind of block is the language's
// own, such as count, and so not an argument for a provider or a module.
func Defines(kind, name string) bool { return At(kind, name) != nil }
