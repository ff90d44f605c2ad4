package importer

import (
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A typeSet holds the struct types that a package declares.
type typeSet struct {
	names   nameSet
	records map[string]*gotype.Type // the structs of object literals, by their fields
	owned   map[*decl][]*structDecl // printed after the declaration that gave rise to them
}

// A structDecl is the declaration of a struct type.
type structDecl struct {
	*gotype.Struct
	layout   *hclwrite.Object // of an object type
	words    [][]string       // for each field, what its tag adds to its Go type
	hints    [][]string       // for each field, the line breaks in its type
	defaults []hclwrite.Expr  // for each field, or nil
	method   gocode.Code      // the literal that Defaults returns
}

func newTypeSet() typeSet {
	return typeSet{
		names:   nameSet{"Stack": 1, "Inputs": 1, "Outputs": 1, "Call": 1},
		records: map[string]*gotype.Type{}, owned: map[*decl][]*structDecl{},
	}
}

func (d *directory) newStruct(owner *decl, name string) *structDecl {
	exported := naming.Exported(name)
	s := &structDecl{Struct: &gotype.Struct{Package: d.importPath, Name: d.types.names.take(always, exported, exported+"Value")}}
	d.types.owned[owner] = append(d.types.owned[owner], s)
	return s
}

func (s *structDecl) asType() *gotype.Type {
	return &gotype.Type{Kind: gotype.Object, Struct: s.Struct}
}

// nameFields gives Go names to the fields of a struct, apart from some that are taken.
func nameFields(fields []*gotype.Field, taken ...string) {
	names := nameSet{}
	for _, name := range taken {
		names[name] = 1
	}
	for _, f := range fields {
		name := naming.Exported(f.Name)
		if _, err := strconv.Atoi(f.Name); err == nil {
			name = "Item" + f.Name
		}
		f.GoName = names.take(always, name, name+"Attr")
	}
}

// singular names the element of a collection, as far as plain English plurals go.
func singular(name string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"ixes", "ix"}, {"aliases", "alias"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if rest, ok := strings.CutSuffix(name, ending[0]); ok && len(name) > 3 {
			return rest + ending[1]
		}
	}
	return name
}

// hasDistinctKeys reports whether an object's keys are literals that all differ.
func hasDistinctKeys(x *hclwrite.Object) bool {
	seen := make(map[string]bool, len(x.Entries))
	for _, entry := range x.Entries {
		key, ok := keyText(entry.Key)
		if !ok || seen[key] {
			return false
		}
		seen[key] = true
	}
	return true
}

// code returns the declaration of the type, and of its Defaults method.
func (s *structDecl) code() []gocode.Code {
	fields := &gocode.List{Head: gocode.Text("type " + s.Name + " struct "), Brackets: "{}", Lines: true, Close: hclwrite.LineBreak}
	for i, f := range s.Fields {
		tag := f.Tag()
		if s.words != nil {
			tag = strings.Join(append([]string{f.Name}, s.words[i]...), ",")
		}
		field := gocode.Seq{gocode.Text(f.GoName + " "), gocode.Type{Type: f.Type}, gocode.Text(" `tf:" + strconv.Quote(tag) + "`")}
		fields.Items = append(fields.Items, gocode.Item{Before: hclwrite.LineBreak, Code: field})
	}
	if s.layout != nil {
		s.mirror(fields)
	}
	if s.method == nil {
		return []gocode.Code{fields}
	}
	method := "// Defaults returns the values of the optional attributes that a caller leaves out.\n" +
		"func (" + s.Name + ") Defaults() " + s.Name + " {\nreturn "
	return []gocode.Code{fields, gocode.Seq{gocode.Text(method), s.method, gocode.Text("\n}")}}
}

// mirror gives the fields the layout of the object type.
func (s *structDecl) mirror(fields *gocode.List) {
	x := s.layout
	inline := !x.Close.Breaks()
	for i, entry := range x.Entries {
		fields.Items[i].Before, fields.Items[i].Hints = onNewLine(entry.Before), s.hints[i]
		inline = inline && !entry.Before.Breaks()
	}
	fields.Close = onNewLine(x.Close)
	chooseObjectStyle(fields, x)
	fields.Choose(layout.Inline, inline)
}

// onNewLine returns a gap that ends a line, even if the given one does not.
func onNewLine(g hclwrite.Gap) hclwrite.Gap {
	if g.Breaks() {
		return g
	}
	return g.Then(hclwrite.LineBreak)
}
