package expr

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Struct describes a Go struct type by its fields and their tags.
type Struct struct {
	Type   reflect.Type
	Fields []*Field
	Tuple  bool // the fields are named 0, 1, 2...

	self   *Field // holds the reference, or the dynamic block, that the struct stands for
	labels []*Field
	byName map[string]*Field
	hidden []*Field // not exported, and with no tag that leaves them out
	flaw   string   // why the type has no form in Terraform, if it has none
}

// A Field is an exported field of a struct. Its tag is `tf:"name,word,..."`.
type Field struct {
	Name, GoName string
	Type         reflect.Type
	Owner        reflect.Type
	Words        []string
	Min, Max     int

	Block, Extra, Required, Sensitive, First, Last bool

	offset    uintptr
	isValue   bool
	omitEmpty bool
	omitZero  bool
	ownTag    bool   // the tag is a tf tag
	named     bool   // by its tag
	skipped   bool   // by the tag "-"
	inline    bool   // its fields count as the struct's own
	promoted  bool   // an inline pointer
	depth     int    // of embedding
	rival     *Field // has the same name, and neither hides the other
	detail    Detail
}

// structs remembers the description of each struct type, which never changes.
var structs sync.Map // reflect.Type -> *Struct

// holdsValues reports whether t is a value type, a collection of one, or a struct with such a field.
func holdsValues(t reflect.Type, enclosing ...reflect.Type) bool {
	switch kind := t.Kind(); {
	case IsValue(t):
		return true
	case slices.Contains(enclosing, t):
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return holdsValues(t.Elem(), append(enclosing, t)...)
	case kind == reflect.Struct:
		return slices.ContainsFunc(StructOf(t).Fields, func(f *Field) bool { return holdsValues(f.Type, append(enclosing, t)...) })
	}
	return false
}

// StructOf describes a struct type.
func StructOf(t reflect.Type) *Struct {
	if known, ok := structs.Load(t); ok {
		return known.(*Struct)
	}
	s := &Struct{Type: t, byName: map[string]*Field{}}
	s.addFields(t, 0, 0)
	s.Tuple = len(s.Fields) > 0
	for i, f := range s.Fields {
		s.Tuple = s.Tuple && f.Name == strconv.Itoa(i) && !f.Omits()
		if f.rival != nil {
			s.flaw = fmt.Sprintf("the fields %s and %s of %s are both named %q; give one another tag", f.GoName, f.rival.GoName, t, f.Name)
		}
	}
	known, _ := structs.LoadOrStore(t, s)
	return known.(*Struct)
}

// Field returns the field with an HCL name, or nil.
func (s *Struct) Field(name string) *Field { return s.byName[name] }

func (s *Struct) addFields(t reflect.Type, base uintptr, depth int) {
	for i := range t.NumField() {
		field := t.Field(i)
		f := newField(field, s.Type, base)
		switch kind := field.Type.Kind(); {
		case f.skipped || field.Name == "_":
		case f.isValue && (field.Name == "ref" && field.Type.Name() == "Any" || f.Has("self")):
			s.self = f
		case f.inline && f.isValue:
			s.flaw = fmt.Sprintf("%s embeds %s, which has no fields to promote; give the field a name, or use %[2]s itself", t, field.Type)
		case f.inline && kind == reflect.Struct:
			s.addFields(field.Type, f.offset, depth+1)
		case f.inline && kind == reflect.Pointer:
			f.promoted = true
			s.Fields = append(s.Fields, f)
		case !field.IsExported() && (!field.Anonymous || !f.named):
			s.hidden = append(s.hidden, f)
		case f.Has("label"):
			s.labels = append(s.labels, f)
		default:
			f.depth = depth
			s.add(f)
		}
	}
}

// add lets a field hide one of its name from an embedded struct, as Go does, or
// one that no tag names, as encoding/json does.
func (s *Struct) add(f *Field) {
	switch old := s.byName[f.Name]; {
	case old == nil:
		s.Fields = append(s.Fields, f)
		s.byName[f.Name] = f
	case f.depth < old.depth, f.depth == old.depth && f.named && !old.named:
		s.Fields = slices.DeleteFunc(s.Fields, func(other *Field) bool { return other == old })
		s.Fields = append(s.Fields, f)
		s.byName[f.Name] = f
	case f.Block, f.First, f.Last: // a provider's schema may use the name of a meta-argument
	case f.depth == old.depth && f.named == old.named:
		old.rival = f
	}
}

// newField reads a field's tf tag, or else its json or yaml tag.
func newField(field reflect.StructField, owner reflect.Type, base uintptr) *Field {
	tag, own := field.Tag.Lookup("tf")
	if !own {
		tag = cmp.Or(field.Tag.Get("json"), field.Tag.Get("yaml"))
	}
	words := strings.Split(tag, ",")
	f := &Field{
		Name: words[0], GoName: field.Name, Type: field.Type, Owner: owner, Words: words[1:],
		offset: base + field.Offset, isValue: IsValue(field.Type),
		ownTag: own, named: words[0] != "", skipped: tag == "-",
	}
	f.Block = f.Has("block")
	f.Extra = f.Has("extra")
	f.Required = f.Has("required")
	f.Extra = f.Extra || f.Has("inline") && field.Type.Kind() == reflect.Map
	f.Sensitive = f.Has("sensitive")
	f.First = f.Has("first")
	f.Last = f.Has("last")
	f.inline = field.Anonymous && !f.named || f.Has("inline")
	f.omitEmpty = f.Has("omitempty")
	f.omitZero = f.Has("omitzero")
	if f.Name == "" && !f.Extra {
		f.Name = field.Name
	}
	for _, word := range f.Words {
		if name, number, ok := strings.Cut(word, "="); ok && name == "min" {
			f.Min, _ = strconv.Atoi(number)
		} else if ok && name == "max" {
			f.Max, _ = strconv.Atoi(number)
		}
	}
	f.detail.Field = f
	return f
}

// Omits reports whether the field's tag leaves its zero value out.
func (f *Field) Omits() bool { return f.omitEmpty || f.omitZero }

// Has reports whether the field's tag has a word.
func (f *Field) Has(word string) bool { return slices.Contains(f.Words, word) }

// of returns this field of the object n.
func (f *Field) of(n *Node) *Node {
	if f.Name != "" && f.Name[0] >= '0' && f.Name[0] <= '9' && StructOf(f.Owner).Tuple {
		return New(Index, "", n, New(Number, f.Name)).With(&f.detail)
	}
	return New(Attr, f.Name, n).With(&f.detail)
}
