package gotype

import (
	"strconv"
	"strings"
)

// A Qualifier returns a package's name for use in one file, or "" for the
// file's own package.
type Qualifier func(importPath string) string

var valueNames = map[Kind]string{
	Any: "Any", String: "String", Number: "Number", Bool: "Bool",
	Provider: "Provider", List: "List", Map: "Map", Keyword: "Keyword",
}

// Go returns the type as Go source.
func (t *Type) Go(qualify Qualifier) string {
	switch t.Kind {
	case GoAny:
		return "any"
	case GoString:
		return "string"
	case GoInt:
		return "int"
	case GoBool:
		return "bool"
	case GoSlice:
		return "[]" + t.Elem.Go(qualify)
	case GoMap:
		return "map[string]" + t.Elem.Go(qualify)
	case List, Map:
		return qualify(TFPath) + "." + valueNames[t.Kind] + "[" + t.Elem.Go(qualify) + "]"
	case Object:
		return t.structName(qualify)
	default:
		return qualify(TFPath) + "." + valueNames[t.Kind]
	}
}

func (t *Type) structName(qualify Qualifier) string {
	name := t.Struct.Name
	if t.Alias != "" {
		name = t.Alias
	}
	if pkg := qualify(t.Struct.Package); pkg != "" {
		name = pkg + "." + name
	}
	if t.Pointer {
		return "*" + name
	}
	return name
}

// Tag returns the value of the field's "tf" struct tag, which tells synthesis
// what the Go type cannot.
func (f *Field) Tag() string {
	words := []string{f.Name}
	add := func(on bool, word string) {
		if on {
			words = append(words, word)
		}
	}
	add(f.Block, "block")
	add(f.Assignable, "assignable")
	add(f.Required, "required")
	add(f.Optional, "optional")
	add(f.Sensitive, "sensitive")
	add(f.Min > 0, "min="+strconv.Itoa(f.Min))
	add(f.Max > 0, "max="+strconv.Itoa(f.Max))
	return strings.Join(append(words, f.Type.SetWords()...), ",")
}

// SetWords says "set" or "list" for each List in the type, outermost first, up
// to the last set.
func (t *Type) SetWords() []string {
	var words []string
	upToLastSet := 0
	for ; t != nil; t = t.Elem {
		switch {
		case t.Kind == List && t.Ordering == Set:
			words = append(words, "set")
			upToLastSet = len(words)
		case t.Kind == List:
			words = append(words, "list")
		}
	}
	return words[:upToLastSet]
}
