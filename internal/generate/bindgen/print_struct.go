package bindgen

import (
	"strconv"
	"unicode/utf8"
)

// A row is a field as it is printed.
type row struct {
	doc, name, goType, tag string
}

// structType prints the schema's fields, the language's, and the hidden one as
// three groups.
func (p *printer) structType(d *declaration) {
	var own, fixed, hidden []row
	for _, field := range d.Fields {
		note := p.notes[d.Name+"."+field.GoName]
		goType := field.Type
		if c := p.commons[d.Struct]; c != nil {
			// The other names of its fields' types are in files that may not be built.
			goType = withCommonName(goType, p.commons)
			note = c.note(field.GoName, p.known.Kept)
		}
		own = append(own, row{withSecondParagraph(field.Doc, note), field.GoName, goType.Go(qualify), field.Tag()})
	}
	if d.role == arguments {
		for _, field := range d.fixed {
			fixed = append(fixed, row{"", field.goName, field.goType, field.tag})
		}
	}
	if d.hasRef {
		hidden = []row{{name: "ref", goType: "tf.Any"}}
	}

	p.printf("type %s struct {", d.Name)
	for _, group := range [][]row{own, fixed, hidden} {
		if len(group) > 0 {
			p.out.WriteByte('\n')
			p.rows(group)
		}
	}
	p.out.WriteString("}\n")
}

// widestPadding is the most that a field is padded to line up with the first of its
// columns. Type names can be long, and a blank line is cheaper.
const widestPadding = 12

// rows aligns fields in columns. A comment or a blank line starts new columns.
func (p *printer) rows(rows []row) {
	for len(rows) > 0 {
		count, nameWidth, typeWidth := 0, 0, 0
		for count < len(rows) && (count == 0 || rows[count].alignsWith(rows[0])) {
			nameWidth = max(nameWidth, utf8.RuneCountInString(rows[count].name))
			typeWidth = max(typeWidth, utf8.RuneCountInString(rows[count].goType))
			count++
		}
		if rows[0].doc != "" {
			writeComment(&p.out, "\t", rows[0].doc)
		}
		for _, r := range rows[:count] {
			if r.tag == "" {
				p.printf("\t%s %s\n", r.name, r.goType)
			} else {
				p.printf("\t%-*s %-*s %s\n", nameWidth, r.name, typeWidth, r.goType, tagLiteral(r.tag))
			}
		}
		rows = rows[count:]
		if len(rows) > 0 && rows[0].doc == "" {
			p.out.WriteByte('\n')
		}
	}
}

func (r row) alignsWith(first row) bool {
	difference := len(r.goType) - len(first.goType)
	return r.doc == "" && max(difference, -difference) <= widestPadding
}

func tagLiteral(value string) string {
	tag := "tf:" + strconv.Quote(value)
	if strconv.CanBackquote(tag) {
		return "`" + tag + "`"
	}
	return strconv.Quote(tag)
}
