// Package outline reads just enough of a project's Go to tell which parts of it a
// build can do without.
package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

const (
	synthPackage    = gofiles.LibraryModule + "/synth"
	providersPrefix = gofiles.LibraryModule + "/providers/"
)

// A Project has the outline of each of its own Go files, by slash-separated path.
type Project map[string]File

// A File is the outline of one Go file.
type File struct {
	Imports []string
	// HasState is set if the file has a package-level variable or an init function, or does not parse.
	HasState bool
	// VariableBytes is the length of its package-level var declarations.
	VariableBytes int
	// Stacks has the directory of each variable of the form `var X = synth.NewStack("dir")`.
	Stacks map[string]string
	// Bindings has the names that the file takes from each package of provider bindings.
	Bindings map[string][]string

	// Size and Modified say which version of the file this is.
	Size     int64
	Modified int64
}

// Read returns the outline of the project in an absolute folder. A large one is
// cached, so that only the files that changed are parsed.
func Read(dir string) Project {
	const worthCaching = 200
	project := os.DirFS(dir)
	names := gofiles.List(project)
	entry := path.Join("outlines-2", cache.Key(dir))
	var known Project
	if len(names) < worthCaching || !cache.Open().Load(entry, &known) {
		known = nil
	}

	files := make([]File, len(names))
	var group errgroup.Group
	for worker, workers := 0, runtime.GOMAXPROCS(0); worker < workers; worker++ {
		group.Go(func() error {
			for i := worker; i < len(names); i += workers {
				files[i] = readFile(project, names[i], known[names[i]])
			}
			return nil
		})
	}
	_ = group.Wait() // none fails

	result := make(Project, len(names))
	outdated := 0
	for i, name := range names {
		result[name] = files[i]
		if files[i].Modified != known[name].Modified {
			outdated++
		}
	}
	const worthStoring = 50 // to parse a few files again is quicker than to store all
	if len(names) >= worthCaching && outdated >= worthStoring {
		cache.Open().Store(entry, result)
	}
	return result
}

func readFile(project fs.FS, name string, known File) File {
	info, err := fs.Stat(project, name)
	if err != nil {
		return File{HasState: true}
	}
	if known.Size == info.Size() && known.Modified == info.ModTime().UnixNano() {
		return known
	}
	src, _ := fs.ReadFile(project, name) // the compiler reports it
	file := Parse(src)
	// A file that has just changed may change again within the same tick of the clock.
	if time.Since(info.ModTime()) > 2*time.Second {
		file.Size = info.Size()
		file.Modified = info.ModTime().UnixNano()
	}
	return file
}

// Parse returns the outline of a Go file, or of as much of it as parses.
func Parse(src []byte) File {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", string(src), parser.SkipObjectResolution)
	file := File{HasState: err != nil}
	imported := importsByName(syntax)
	for _, spec := range syntax.Imports {
		file.Imports = append(file.Imports, gofiles.ImportPath(spec))
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			file.HasState = file.HasState || decl.Name.Name == "init"
		case *ast.GenDecl:
			if decl.Tok == token.VAR {
				file.HasState = true
				file.VariableBytes += int(decl.End() - decl.Pos())
				file.addStacks(decl, imported)
			}
		}
	}
	file.addBindings(syntax, imported)
	return file
}

func (f *File) addStacks(variables *ast.GenDecl, imported map[string]string) {
	for _, spec := range variables.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Names) != 1 || len(spec.Values) != 1 {
			continue
		}
		call, isCall := spec.Values[0].(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 || !isMember(call.Fun, imported, synthPackage, "NewStack") {
			continue
		}
		literal, isLiteral := call.Args[0].(*ast.BasicLit)
		if !isLiteral {
			continue
		}
		if dir, err := strconv.Unquote(literal.Value); err == nil {
			if f.Stacks == nil {
				f.Stacks = map[string]string{}
			}
			f.Stacks[spec.Names[0].Name] = path.Clean(dir)
		}
	}
}

func (f *File) addBindings(syntax *ast.File, imported map[string]string) {
	for node := range ast.Preorder(syntax) {
		from, name := member(node, imported)
		provider, isProvider := strings.CutPrefix(from, providersPrefix)
		if !isProvider || slices.Contains(f.Bindings[provider], name) {
			continue
		}
		if f.Bindings == nil {
			f.Bindings = map[string][]string{}
		}
		f.Bindings[provider] = append(f.Bindings[provider], name)
	}
}

// importName takes a package to be named after its folder, unless the import names it.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(gofiles.ImportPath(spec))
}

func importsByName(syntax *ast.File) map[string]string {
	imported := map[string]string{}
	for _, spec := range syntax.Imports {
		imported[importName(spec)] = gofiles.ImportPath(spec)
	}
	return imported
}

// member returns the import path and the name in a node of the form pkg.Name,
// and empty strings for any other node.
func member(node ast.Node, imported map[string]string) (from, name string) {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return "", ""
	}
	qualifier, ok := selector.X.(*ast.Ident)
	if !ok || imported[qualifier.Name] == "" {
		return "", ""
	}
	return imported[qualifier.Name], selector.Sel.Name
}

func isMember(node ast.Node, imported map[string]string, from, name string) bool {
	gotFrom, gotName := member(node, imported)
	return gotFrom == from && gotName == name
}
