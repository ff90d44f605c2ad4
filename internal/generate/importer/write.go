package importer

import (
	"bytes"
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/project"
)

// translate returns the project for the directories that can be imported.
func (t *tree) translate() (project.Spec, error) {
	t.namePackages()
	for _, d := range t.dirs {
		d.translate()
	}
	files := map[string]*gocode.File{"main.go": t.mainFile()}
	for _, d := range t.imported() {
		dir := d.goDir()
		files[dir+"/stack.go"] = d.stackFile()
		for i, name := range d.goFileNames() {
			files[dir+"/"+name] = d.files[i].goFile()
		}
	}

	spec := project.Spec{Module: t.module, Bindings: t.bindings, Modules: t.modules, Files: map[string][]byte{}}
	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	for name, file := range files {
		group.Go(func() error {
			code, err := file.Bytes()
			mu.Lock()
			defer mu.Unlock()
			spec.Files[name] = code
			return err
		})
	}
	return spec, group.Wait()
}

// goDir returns the slash-separated path of the package in the project.
func (d *directory) goDir() string { return strings.TrimPrefix(d.importPath, d.tree.module+"/") }

func (t *tree) mainFile() *gocode.File {
	names, taken := map[string]string{}, nameSet{}
	call := &gocode.List{Head: synth("Main"), Brackets: "()", Close: hclwrite.LineBreak}
	for _, d := range t.imported() {
		name := path.Base(d.importPath)
		names[d.importPath] = taken.take(isPlainName, name, naming.Package(path.Base(path.Dir(d.importPath)))+name)
		call.Items = append(call.Items, gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Ident{Package: d.importPath, Name: "Stack"}})
	}
	return &gocode.File{
		Head: "// This program writes the Terraform files. Run it with \"tfgo synth\" or \"go run .\".\n", Package: "main", Path: t.module,
		ImportName: func(importPath string) string { return cmp.Or(names[importPath], path.Base(importPath)) },
		Decls:      []gocode.Decl{{Code: gocode.Seq{gocode.Text("func main() {\n"), call, gocode.Text("\n}")}}},
	}
}

func (d *directory) newGoFile() *gocode.File {
	return &gocode.File{
		Package: path.Base(d.importPath), Path: d.importPath,
		ImportName: func(importPath string) string { return d.tree.importName(importPath) },
	}
}

func (d *directory) stackFile() *gocode.File {
	stack := gocode.Decl{Code: gocode.Seq{
		gocode.Text("// Stack is the directory that the files of this package are written to.\nvar Stack = "),
		gocode.Call(synth("NewStack"), gocode.String(d.path), synth("ExactProviders")),
	}}
	if d.api != nil {
		stack.Extra = d.api.code(gocode.Seq{gocode.Text("return "), synth("Call"), gocode.Text("[Outputs](file, name, Stack, inputs)")})
	}
	file := d.newGoFile()
	file.Head, file.Decls = "// Package "+file.Package+" declares one Terraform directory.\n", []gocode.Decl{stack}
	return file
}

func (f *file) goFile() *gocode.File {
	out := f.dir.newGoFile()
	out.Slashes, out.End = prefersSlashes(f.text), f.body.Close
	open := gocode.Call(gocode.Text("Stack.File"), gocode.String(f.output))
	if f.link != "" {
		open = gocode.Call(gocode.Text("Stack.Link"), gocode.String(f.output), gocode.String(f.link))
	}
	name := f.goName
	if len(f.decls) == 0 {
		name = "_"
	}
	out.Decls = []gocode.Decl{{Code: gocode.Seq{gocode.Text("var " + name + " = "), open}}}

	rest := f.decls
	for i := range f.body.Items {
		item := &f.body.Items[i]
		before := item.Before
		if scopedData(item) != nil {
			var trailing hclwrite.Gap
			trailing, before = before.Split()
			out.Decls = append(out.Decls, f.dir.goDecl(trailing.Then(hclwrite.BlankLine), rest[:1], nil))
			rest = rest[1:]
		}
		n, locals := 1, (*hclwrite.Item)(nil)
		if rest[0].kind == "local" {
			n, locals = len(item.Body.Items), item
		}
		out.Decls = append(out.Decls, f.dir.goDecl(before, rest[:n], locals))
		rest = rest[n:]
	}
	return out
}

// goDecl returns the var declaration of one block, or of the values of a locals block.
func (d *directory) goDecl(before hclwrite.Gap, decls []*decl, locals *hclwrite.Item) gocode.Decl {
	group := &gocode.List{Head: gocode.Text("var "), Brackets: "()", Lines: true}
	out := gocode.Decl{Before: before, Code: group}
	for _, dl := range decls {
		name := "_"
		if dl.referenced {
			name = dl.name.Text
		}
		group.Items = append(group.Items, gocode.Item{Before: onNewLine(dl.item.Before), Code: gocode.Seq{gocode.Text(name + " = "), dl.code}})
		if len(dl.strays) > 0 {
			out.Before = slices.Concat(onNewLine(out.Before), dl.strays)
		}
		for _, s := range d.types.owned[dl] {
			out.Extra = append(out.Extra, s.code()...)
		}
	}
	if locals == nil {
		out.Code = gocode.Seq{group.Head, group.Items[0].Code}
	} else {
		group.Close = onNewLine(locals.Body.Close)
		group.Choose(layout.Inline, locals.Inline)
	}
	return out
}

// prefersSlashes reports whether most lines that start with a comment use //.
func prefersSlashes(text []byte) bool {
	lead := 0
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("//")) {
			lead++
		} else if bytes.HasPrefix(line, []byte("#")) {
			lead--
		}
	}
	return lead > 0
}
