package structs

import (
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A Decl is the declaration of a struct type.
type Decl struct {
	*gotype.Struct
	// Defaults has the default of each field, or nil. It is nil if no field has one.
	Defaults []hclwrite.Expr
	// DefaultsCode is the literal that the method Defaults returns, once it is translated.
	DefaultsCode gocode.Code

	written  *hclwrite.Object // the object type in HCL; nil for a tuple or a record
	words    [][]string       // for each field, what its tag adds to its Go type
	hints    [][]string       // for each field, the line breaks in its type
	portable bool             // it can move to the shared package
	shared   bool             // it is to move there
}

func (d *Decl) asType() *gotype.Type { return &gotype.Type{Kind: gotype.Object, Struct: d.Struct} }

// Code returns the declaration of the type in the layout of its HCL, and that of
// any Defaults method.
func (d *Decl) Code() []gocode.Code {
	fields := d.PlainCode()
	if d.written != nil {
		d.mirror(fields)
	}
	if d.DefaultsCode == nil {
		return []gocode.Code{fields}
	}
	method := "// Defaults returns the values of the optional attributes that a caller leaves out.\n" +
		"func (" + d.Name + ") Defaults() " + d.Name + " {\nreturn "
	return []gocode.Code{fields, gocode.Seq{gocode.Text(method), d.DefaultsCode, gocode.Text("\n}")}}
}

// PlainCode returns the declaration of the type alone, with no comments.
func (d *Decl) PlainCode() *gocode.List {
	fields := &gocode.List{Head: gocode.Text("type " + d.Name + " struct "), Brackets: "{}", Lines: true, Close: hclwrite.LineBreak}
	for i, f := range d.Fields {
		tag := f.Tag()
		if d.words != nil {
			tag = strings.Join(append([]string{f.Name}, d.words[i]...), ",")
		}
		field := gocode.Seq{gocode.Text(f.GoName + " "), gocode.Type{Type: f.Type}, gocode.Text(" `tf:" + strconv.Quote(tag) + "`")}
		fields.Items = append(fields.Items, gocode.Item{Before: hclwrite.LineBreak, Code: field})
	}
	return fields
}

// mirror gives the fields the layout of the object type.
func (d *Decl) mirror(fields *gocode.List) {
	x := d.written
	inline := !x.Close.Breaks()
	for i, entry := range x.Entries {
		fields.Items[i].Before = gocode.OnNewLine(entry.Before)
		fields.Items[i].Hints = d.hints[i]
		inline = inline && !entry.Before.Breaks()
	}
	fields.Close = gocode.OnNewLine(x.Close)
	fields.ChooseLike(x)
	fields.Choose(layout.Inline, inline)
}
