package patch

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// holder returns the variable that the project assigns an expression to, if that
// is in reach. One that is _ or missing gets a name like wish.
func (s scope) holder(x ast.Expr, wish string) string {
	if !s.isWhole(x) {
		return ""
	}
	var name *ast.Ident
	switch parent := s.Go.Parent(x).(type) {
	case *ast.ValueSpec:
		name = parent.Names[0]
	case *ast.AssignStmt:
		name, _ = parent.Lhs[0].(*ast.Ident)
		if name == nil || parent.Tok != token.DEFINE && name.Name != "_" {
			return ""
		}
	}
	if name != nil && name.Name != "_" {
		return s.variable(s.Go.Object(name))
	}
	if s.asIs || !s.reaches(x) {
		return ""
	}
	if s.named[x] == "" {
		s.named[x] = s.giveName(x, name, wish)
	}
	return s.named[x]
}

// reaches reports whether a variable for a whole entry's value would be in scope.
func (s scope) reaches(x ast.Expr) bool {
	if !s.Go.InFunction(x) {
		return s.Go.FileAt(x.Pos()).Package == s.goPackage()
	}
	return x.End() <= s.at && s.at < s.blockAround(x).End()
}

func (p *Program) blockAround(n ast.Node) ast.Node {
	for {
		switch n = p.Go.Parent(n); n.(type) {
		case *ast.BlockStmt, *ast.CaseClause, nil:
			return n
		}
	}
}

func (s scope) giveName(x ast.Expr, blank *ast.Ident, wish string) string {
	name := ""
	if s.Go.InFunction(x) {
		name = s.edits.LocalName(s.Go.TopLevel(x).Node, wish)
	} else {
		name = s.edits.PackageName(s.Go.FileAt(x.Pos()).Package, wish)
	}
	switch statement := s.Go.Parent(x).(type) {
	case *ast.ValueSpec:
		s.edits.Replace(blank.Pos(), blank.End(), gosrc.Plain(name))
	case *ast.AssignStmt:
		s.edits.Replace(blank.Pos(), statement.TokPos+1, gosrc.Plain(name+" :="))
	default:
		s.edits.Insert(x.Pos(), math.MaxInt, gosrc.Plain(name+" := "))
	}
	return name
}

// variable returns the Go for one of the project's names, or "" if it is out of reach.
func (s scope) variable(object types.Object) string {
	if object == nil {
		return ""
	}
	if s.Go.Lookup(object.Name(), s.at) == object {
		return object.Name()
	}
	home := s.Go.FileAt(object.Pos()).Package
	if object.Exported() && home.Declared(object.Name()) == object && home != s.goPackage() && s.Go.MayImport(s.goPackage(), home) {
		return s.edits.Qualifier(s.at, home.Path, home.Name) + object.Name()
	}
	return ""
}

// findValue returns a variable in scope, or a field of one, whose origins all pass a test. It is "" if there is none.
func (s scope) findValue(test func(gosrc.Value) bool) string {
	const maxDepth = 2
	stop := func(v gosrc.Value) bool { return s.declares(v.Expr) }
	var search func(variable *types.Var, fields []string, t types.Type) string
	search = func(variable *types.Var, fields []string, t types.Type) string {
		origins := s.Go.VariableOrigins(variable, fields, stop)
		if len(origins) > 0 && !slices.ContainsFunc(origins, func(v gosrc.Value) bool { return !test(v) }) {
			return strings.Join(append([]string{variable.Name()}, fields...), ".")
		}
		for _, field := range gosrc.Fields(t) {
			if len(fields) == maxDepth || !field.Exported() && field.Pkg().Path() != s.goPackage().Path {
				continue
			}
			if found := search(variable, append(slices.Clip(fields), field.Name()), field.Type()); found != "" {
				return found
			}
		}
		return ""
	}
	for _, variable := range s.Go.Variables(s.at) {
		if found := search(variable, nil, variable.Type()); found != "" {
			return found
		}
	}
	return ""
}
