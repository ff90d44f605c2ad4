package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A Reader finds and parses Go files, and keeps them until Trim.
type Reader struct {
	project string
	dirs    map[string]string // as the compiler recorded it -> on disk
	files   map[string]*goFile
	scopes  map[string]*packageScope
	decls   map[*Site]*Decl
}

// NewReader returns a reader for a program in a project directory, or "" if that
// is not known.
func NewReader(project string) *Reader {
	return &Reader{
		project: project,
		dirs:    map[string]string{},
		files:   map[string]*goFile{},
		scopes:  map[string]*packageScope{},
		decls:   map[*Site]*Decl{},
	}
}

// Trim forgets what the reader has parsed, if that is much. What it has returned
// stays valid, but is no longer what it returns for the same site.
func (r *Reader) Trim() {
	const manyFiles = 200
	if len(r.files) > manyFiles {
		clear(r.files)
		clear(r.scopes)
		clear(r.decls)
	}
}

// Path returns where a file that the compiler recorded is on disk. Under
// -trimpath the compiler records import paths.
func (r *Reader) Path(recorded string) string {
	if recorded == "" || filepath.IsAbs(recorded) {
		return filepath.FromSlash(recorded)
	}
	pkg := path.Dir(recorded)
	dir, ok := r.dirs[pkg]
	if !ok {
		dir = r.packageDir(pkg)
		r.dirs[pkg] = dir
	}
	return filepath.Join(dir, path.Base(recorded))
}

func (r *Reader) packageDir(pkg string) string {
	if info, ok := debug.ReadBuildInfo(); ok && r.project != "" {
		if rest, ok := strings.CutPrefix(pkg+"/", info.Main.Path+"/"); ok {
			return filepath.Join(gofiles.ModuleRoot(r.project), rest)
		}
	}
	version := regexp.MustCompile(`@[^/]*`)
	list := exec.Command("go", "list", "-find", "-f", "{{.Dir}}", "--", version.ReplaceAllString(pkg, ""))
	list.Dir = r.project
	out, err := list.Output()
	if err != nil {
		return pkg
	}
	return strings.TrimSpace(string(out))
}

// A goFile is a parsed Go file.
type goFile struct {
	reader   *Reader
	path     string
	syntax   *ast.File
	lines    *token.File
	comments []*ast.Comment
	style    layout.Style
	exports  bool            // its structs give their layout to other packages too
	library  map[string]bool // the names under which tf and fn are imported
	calls    map[int][]call  // by line; built on first use
	nodes    map[ast.Expr]*Node
	groups   map[*ast.GenDecl]*Group
	locals   map[ast.Decl]map[string][]definition
}

// file returns a parsed file, or nil.
func (r *Reader) file(name string) *goFile {
	f, ok := r.files[name]
	if !ok {
		f = r.parse(name)
		r.files[name] = f
	}
	return f
}

func (r *Reader) parse(name string) *goFile {
	src, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, name, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	f := &goFile{
		reader: r, path: name, syntax: syntax, lines: positions.File(syntax.Pos()), style: layout.Default,
		library: map[string]bool{}, nodes: map[ast.Expr]*Node{}, groups: map[*ast.GenDecl]*Group{},
		locals: map[ast.Decl]map[string][]definition{},
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			f.comments = append(f.comments, comment)
			if text, ok := layout.CutHint(comment.Text); ok && strings.HasPrefix(text, layout.HintStyle+" ") {
				f.style = f.style.With(strings.Fields(text))
			}
			f.exports = f.exports || comment.Text == "//"+layout.HintPrefix+layout.HintExport
		}
	}
	for _, spec := range syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if imported != module+"synth/tf" && imported != module+"synth/fn" {
			continue
		}
		if spec.Name != nil {
			imported = spec.Name.Name
		}
		f.library[path.Base(imported)] = true
	}
	return f
}

func (f *goFile) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }
