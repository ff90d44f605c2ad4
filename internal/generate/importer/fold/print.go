package fold

import (
	"fmt"
	"path"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language"
)

func text(format string, args ...any) gocode.Code { return gocode.Text(fmt.Sprintf(format, args...)) }

// files returns the Go files of the function's package, by name.
func (f *function) files() map[string]*gocode.File {
	f.link()
	files := map[string]*gocode.File{}
	if f.kind != family {
		file := f.partFile(f.parts[0], f.declareHead(f.fileName, "File"), f.declareEnd(f.fileName))
		file.Head = f.packageDoc()
		files[f.parts[0].goName] = file
		return files
	}

	body := gocode.Seq{f.declareHead("stack", "Stack")}
	for _, p := range f.parts {
		params := gocode.Seq{text("%s *", f.fileName), gocode.Synth("File")}
		call := gocode.Call(gocode.Text(p.name), p.blocks[0].file.Open("stack"))
		if p.usesSettings {
			params = append(params, text(", %s Settings", f.settingsName))
			call.Items = append(call.Items, gocode.Item{Code: gocode.Text(f.settingsName)})
		}
		if p.usesRefs {
			params = append(params, text(", %s *Refs", f.refsName))
			call.Items = append(call.Items, gocode.Item{Code: gocode.Text(f.refsName)})
		}
		files[p.goName] = f.partFile(p, gocode.Seq{text("func %s(", p.name), params, text(") {")}, text("}"))
		body = append(body, text("\n"), call)
	}
	declare := f.newFile()
	declare.Head = f.packageDoc()
	declare.Decls = []gocode.Decl{{Code: append(body, text("\n"), f.declareEnd("stack"))}}
	files["declare.go"] = declare
	return files
}

func (f *function) newFile() *gocode.File {
	return &gocode.File{Package: path.Base(f.importPath), Path: f.importPath, ImportName: f.project.ImportName, NoHints: f.project.Restyle}
}

func (f *function) packageDoc() string {
	const mostListed = 4
	var dirs []string
	for _, m := range f.members[:min(len(f.members), mostListed)] {
		dirs = append(dirs, m.dir.Path)
	}
	if more := len(f.members) - len(dirs); more > 0 {
		dirs = append(dirs, fmt.Sprintf("%d more", more))
	}
	users := strings.Join(dirs[:len(dirs)-1], ", ") + " and " + dirs[len(dirs)-1]
	what := "what " + users + " have in common"
	switch first := f.parts[0].blocks[0].file; f.kind {
	case linkedFile:
		what = "the file " + first.target() + ", which " + users + " have through links"
	case copiedFile:
		what = "a file like " + first.Name + ", which " + users + " have"
	}
	return string(gocode.Comment("Package " + path.Base(f.importPath) + " declares " + what + "."))
}

// declareHead returns the package's types, and its function Declare up to the
// first statement. The first parameter has a type of package synth.
func (f *function) declareHead(param, typeName string) gocode.Code {
	var head gocode.Seq
	params := gocode.Seq{text("%s *", param), gocode.Synth(typeName)}
	if len(f.settings) > 0 {
		head = append(head, text("// Settings are the values in which the directories differ.\ntype Settings struct {\n"))
		for _, s := range f.settings {
			head = append(head, text("%s ", s.name), gocode.Type{Type: s.typ}, text("\n"))
		}
		head = append(head, text("}\n\n"))
		params = append(params, text(", %s Settings", f.settingsName))
	}
	if len(f.fields) == 0 {
		doc := text("// Declare declares the blocks. It has a result so that it can be called at package level.\n")
		return append(head, doc, text("func Declare("), params, text(") *"), gocode.Synth(typeName), text(" {"))
	}
	head = append(head, text("// Refs are the blocks that other Go refers to.\ntype Refs struct {\n"))
	for _, d := range f.decls {
		if f.fields[d] != "" {
			head = append(head, text("%s ", f.fields[d]), gocode.Type{Type: d.Type()}, text("\n"))
		}
	}
	return append(head, text("}\n\n// Declare declares the blocks.\nfunc Declare("), params, text(") *Refs {\n%s := new(Refs)", f.refsName))
}

func (f *function) declareEnd(param string) gocode.Code {
	if len(f.fields) == 0 {
		return text("return %s\n}", param)
	}
	return text("return %s\n}", f.refsName)
}

// partFile returns the Go file with the blocks of a part, in a function with a head and an end.
func (f *function) partFile(p *part, head, end gocode.Code) *gocode.File {
	file := f.newFile()
	file.Slashes = p.blocks[0].file.Slashes
	file.End = p.end

	file.Func = &gocode.Function{Head: head}
	if f.kind != family && len(f.fields) > 0 {
		file.Func.Prologue = text("") // the head ends in a statement
	}
	if len(p.outside) > 0 {
		before := gocode.Seq{text("\n// These are declared elsewhere in the stack.\nvar (\n")}
		for _, ref := range p.outside {
			before = append(before, ref.To.Name, text(" = "), ref.ByAddress, text("\n"))
		}
		file.Func.Prologue = append(before, text(")"))
	}
	var after gocode.Seq
	for _, b := range p.blocks {
		file.Decls = append(file.Decls, b.GoDecls(func(d *translate.Decl) gocode.Code { return f.binding(p, d) })...)
		for _, d := range b.Decls {
			if b.IsLocals() && f.fields[d] != "" {
				after = append(after, text("%s.%s = %s\n", f.refsName, f.fields[d], d.Name.Text))
			}
		}
	}
	if len(after) > 0 || f.kind != family {
		after = append(gocode.Seq{text("\n")}, after...)
	}
	file.Func.Epilogue = append(after, end)
	return file
}

// binding returns what stands before the call that declares a block. Locals stand
// in a var group, which is what makes them one block.
func (f *function) binding(p *part, d *translate.Decl) gocode.Code {
	isLocal, isExported := d.Block.Kind == language.Local, f.fields[d] != ""
	switch {
	case isLocal && (isExported || p.local[d]):
		return text("%s = ", d.Name.Text)
	case isLocal:
		return text("_ = ")
	case isExported:
		return text("%s.%s = ", f.refsName, f.fields[d])
	case p.local[d]:
		return text("%s := ", d.Name.Text)
	}
	return text("")
}
