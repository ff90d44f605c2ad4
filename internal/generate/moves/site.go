package moves

import (
	"go/ast"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A site is a call of synth.NewStack.
type site struct {
	file       *goFile
	start, end int // offsets

	dir       string // if it is a literal
	isLiteral bool
	folder    string // the last element of the directory, if only that is a literal
	variable  string // the package-level variable that gets the result, or ""
	isHooked  bool
}

// Variables returns the names of the package-level variables that hold stacks, by directory.
func Variables(project fs.FS) map[string]string {
	variables := map[string]string{}
	for _, s := range newEditor(project).findSites() {
		if s.isLiteral {
			variables[s.dir] = s.variable
		}
	}
	return variables
}

// sitesOf returns the calls that may make the stack of a directory.
func sitesOf(sites []*site, dir string) []*site {
	if i := slices.IndexFunc(sites, func(s *site) bool { return s.isLiteral && s.dir == dir }); i >= 0 {
		return sites[i : i+1]
	}
	makesAnother := func(s *site) bool { return s.isLiteral || s.folder != "" && s.folder != path.Base(dir) }
	return slices.DeleteFunc(slices.Clone(sites), makesAnother)
}

func (e *editor) findSites() []*site {
	var sites []*site
	for _, f := range e.files {
		variables := packageVariables(f.syntax)
		hooked := map[ast.Expr]bool{}
		for node := range ast.Preorder(f.syntax) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) == 0 {
				continue
			}
			if name, ok := call.Fun.(*ast.Ident); ok && name.Name == hookName {
				hooked[call.Args[0]] = true
			}
			if f.isNewStack(call.Fun) {
				s := &site{file: f, start: f.offset(call.Pos()), end: f.offset(call.End()), variable: variables[call], isHooked: hooked[call]}
				s.dir, s.isLiteral = literalDir(call.Args[0])
				s.folder = literalFolder(call.Args[0])
				sites = append(sites, s)
			}
		}
	}
	return sites
}

func (f *goFile) isNewStack(function ast.Expr) bool {
	selector, ok := function.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != "NewStack" {
		return false
	}
	qualifier, ok := selector.X.(*ast.Ident)
	return ok && qualifier.Name == f.synth
}

func literalDir(x ast.Expr) (dir string, ok bool) {
	literal, ok := x.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return path.Clean(text), err == nil
}

// literalFolder returns "app" for an expression such as env + "/app", and else "".
func literalFolder(x ast.Expr) string {
	sum, isSum := x.(*ast.BinaryExpr)
	if !isSum {
		return ""
	}
	ending, isLiteral := literalDir(sum.Y)
	if parent, folder := path.Split(ending); isLiteral && strings.HasPrefix(parent, "/") {
		return folder
	}
	return ""
}

// packageVariables returns the names of a file's package-level variables, by their initial values.
func packageVariables(f *ast.File) map[ast.Expr]string {
	names := map[ast.Expr]string{}
	for _, declaration := range f.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			spec := spec.(*ast.ValueSpec)
			for i, value := range spec.Values {
				if i < len(spec.Names) && spec.Names[i].Name != "_" {
					names[value] = spec.Names[i].Name
				}
			}
		}
	}
	return names
}

// findHook returns the file that has the hook of a package, the name of its
// parameter, and the offset of its last statement. The file is nil if there is none.
func (e *editor) findHook(sibling *goFile) (in *goFile, parameter string, offset int) {
	for _, f := range e.files {
		if path.Dir(f.name) != path.Dir(sibling.name) {
			continue
		}
		for _, declaration := range f.syntax.Decls {
			hook, ok := declaration.(*ast.FuncDecl)
			if !ok || hook.Recv != nil || hook.Name.Name != hookName || hook.Body == nil || len(hook.Body.List) == 0 {
				continue
			}
			if parameters := hook.Type.Params.List; len(parameters) == 1 && len(parameters[0].Names) == 1 {
				last := hook.Body.List[len(hook.Body.List)-1]
				return f, parameters[0].Names[0].Name, f.offset(last.Pos())
			}
		}
	}
	return nil, "", 0
}
