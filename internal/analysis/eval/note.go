package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// A Reference names an instance of a resource or data source, or a part of one.
type Reference struct {
	Stack    string // the name of the expansion, if it has one
	Instance string // such as module.net.aws_subnet.private["a"]
	Path     string // such as .tags["Name"], or "" for the whole instance
}

func (r Reference) String() string { return r.Instance + r.Path }

// An Object is a value whose attributes are computed only when they are read,
// such as an instance of a resource or of a module.
type Object interface {
	// Attribute returns the value of an attribute.
	Attribute(name string) (cty.Value, error)
	// Names lists the attributes, if they are known.
	Names() (names []string, known bool)
}

// A note is a mark that says what a value is. It has one of three forms: a
// reference, a cause, or an operation on other values.
type note struct {
	reference Reference
	object    Object // what a reference leads to, if that has attributes

	name  string // how a cause is written, such as var.region
	cause string // why a reference or a name is unknown; "" if it is known

	operation string // such as "+", "[]" or the name of a function
	operands  []cty.Value
	depth     int // of the key or the element of a loop: how many loops of unknown rounds are around that one

	causes []cause // once they are asked for
	shown  string  // what Describe writes for it, once that is asked for

	fingerprint *fingerprint // the latest that was asked for
}

// An influence is a mark that says that a value was computed from the one that
// has the note.
type influence struct{ *note }

// A secrecy is a mark that keeps a value from being shown.
type secrecy string

const (
	sensitive secrecy = "sensitive"
	ephemeral secrecy = "ephemeral"
	suspected secrecy = "suspected" // the engines may not take it for a secret
)

// Unknown returns a value that is not known. The name is how it is written, such
// as var.region, and the cause completes the words "it depends on".
func Unknown(typ cty.Type, name, cause string) cty.Value {
	return cty.UnknownVal(typ).Mark(&note{name: name, cause: cause})
}

// Pending returns the unknown value of a reference.
func Pending(typ cty.Type, to Reference, cause string) cty.Value {
	return cty.UnknownVal(typ).Mark(&note{reference: to, cause: cause})
}

// Referring returns a value that was read through a reference.
func Referring(value cty.Value, to Reference) cty.Value {
	if objectOf(value) != nil {
		return value
	}
	bare, marks := value.Unmark()
	result := bare.WithMarks(secrecies(marks))
	if value.IsKnown() {
		return result.Mark(&note{reference: to})
	}
	return result.Mark(&note{reference: to, operands: []cty.Value{value}})
}

// Lazy returns a value that stands for an object. It is unknown to whatever
// does not read it by its attributes. The reference may be empty.
func Lazy(object Object, to Reference, cause string) cty.Value {
	return cty.DynamicVal.Mark(&note{reference: to, object: object, cause: cause})
}

// Sensitive returns the value, marked as a secret.
func Sensitive(value cty.Value) cty.Value { return value.Mark(sensitive) }

// Ephemeral returns the value, marked as one that the engine does not keep.
func Ephemeral(value cty.Value) cty.Value { return value.Mark(ephemeral) }

// Suspected returns the value, marked as one that may be a secret.
func Suspected(value cty.Value) cty.Value { return value.Mark(suspected) }

// IsSensitive reports whether a value as a whole must not be shown: it is
// sensitive, ephemeral or suspected.
func IsSensitive(value cty.Value) bool { return IsSecret(value) || value.HasMark(suspected) }

// IsSecret reports whether the engines themselves hide a value as a whole.
func IsSecret(value cty.Value) bool { return value.HasMark(sensitive) || value.HasMark(ephemeral) }

// HoldsSensitive reports whether a value or any part of it must not be shown.
func HoldsSensitive(value cty.Value) bool { return len(secrecies(deepMarks(value))) > 0 }

// HoldsDeclaredSensitive reports whether the engines take a value, or any part of it, for sensitive.
func HoldsDeclaredSensitive(value cty.Value) bool {
	_, found := deepMarks(value)[sensitive]
	return found
}

// noteOf returns the note that says what a value is, or nil.
func noteOf(value cty.Value) *note {
	if !value.IsMarked() {
		return nil
	}
	for mark := range value.Marks() {
		if n, isNote := mark.(*note); isNote {
			return n
		}
	}
	return nil
}

// objectOf returns the object that a lazy value stands for, or nil.
func objectOf(value cty.Value) Object {
	if n := noteOf(value); n != nil {
		return n.object
	}
	return nil
}

// withInfluences gives a value the marks of one that it was computed from.
func withInfluences(value cty.Value, marks cty.ValueMarks) cty.Value {
	if len(marks) == 0 {
		return value
	}
	weakened := make(cty.ValueMarks, len(marks))
	for mark := range marks {
		if n, isNote := mark.(*note); isNote {
			mark = influence{n}
		}
		weakened[mark] = struct{}{}
	}
	return value.WithMarks(weakened)
}

// Derive marks a plain result as that of an operation on some values. It is a
// secret if any part of them is. If it is not wholly known, it keeps them, to
// tell its causes and what it refers to.
func Derive(result cty.Value, operation string, operands ...cty.Value) cty.Value {
	known := result.IsWhollyKnown()
	for _, operand := range operands {
		marks := deepMarks(operand)
		if !known {
			marks = secrecies(marks)
		}
		result = withInfluences(result, marks)
	}
	if known {
		return result
	}
	return result.Mark(&note{operation: operation, operands: slices.Clone(operands)})
}

// deepMarks returns the marks of a value and of all its parts.
func deepMarks(value cty.Value) cty.ValueMarks {
	if value.Type().IsPrimitiveType() || !value.IsKnown() {
		return value.Marks()
	}
	if !value.ContainsMarked() {
		return nil
	}
	_, marks := value.UnmarkDeep()
	return marks
}

func secrecies(marks cty.ValueMarks) cty.ValueMarks {
	for mark := range marks {
		if _, isSecrecy := mark.(secrecy); !isSecrecy {
			delete(marks, mark)
		}
	}
	return marks
}

// Part returns the element of a collection that has a key, with what it takes
// from the collection: its secrecy, what it refers to, and why it is unknown.
func Part(collection, key, element cty.Value) cty.Value {
	if !collection.IsMarked() && !key.IsMarked() {
		return element
	}
	if noteOf(element) == nil && (!element.IsKnown() || isResult(collection) && !element.IsWhollyKnown()) {
		element = element.Mark(&note{operation: "[]", operands: []cty.Value{collection, key}})
	}
	return withInfluences(withInfluences(element, collection.Marks()), key.Marks())
}

// isResult reports whether a value is the result of an operation, and is not wholly
// known. Its unknown parts may have no notes of their own.
func isResult(value cty.Value) bool {
	n := noteOf(value)
	return n != nil && n.operation != ""
}
