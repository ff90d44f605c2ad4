package patch

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// referTo returns Go for a block of the new sketch, with the sketch's type: the
// project's own variable if one is in reach and not hidden, and else its address.
func (s scope) referTo(b *block, hidden []string) string {
	value := cmp.Or(s.borrowed[b], s.blockValue(b))
	root, _, _ := strings.Cut(value, ".")
	if value != "" && !slices.Contains(hidden, root) {
		if s.borrowed[b] != "" {
			return s.borrowedValue(b)
		}
		return s.withSketchType(b, value)
	}
	address := strings.TrimPrefix(b.Address, "provider.")
	if s.isConditional(b.value()) {
		return s.tf("At") + "(" + s.tf("Ref") + "[" + s.tf("List") + "[" + s.plain(b.goType) + "]](" + strconv.Quote(address) + "), 0)"
	}
	return s.tf("Ref") + "[" + s.plain(b.goType) + "](" + strconv.Quote(address) + ")"
}

// isConditional reports whether a declaration's value is the one instance of a block that may not exist.
func (p *Program) isConditional(outer ast.Expr) bool {
	return calleeName(outer) == "When" || calleeName(outer) == "Unless"
}

// withSketchType converts the project's value for a block where its Go type is not that of the sketch.
func (s scope) withSketchType(b *block, value string) string {
	if b.was == nil || b.was.site == nil || s.helper != nil && s.helper.values[b] == value {
		return value
	}
	own := b.was.site
	if s.isConditional(b.was.value()) && s.isConditional(b.value()) && calleeName(own.outer) == "Count" {
		value = s.tf("At") + "(" + value + ", 0)"
	}
	// Only the compiler knows the type of a local, or of a struct of the project.
	mayDiffer := b.Kind == "local" || b.Kind == "variable" || b.Kind == "module"
	agrees := calleeName(own.call) == s.constructorOf(b.was) || s.declaresFields(own.call)
	if agrees && mayDiffer {
		agrees = s.take(Choice{kind: "type", at: own.call.Pos(), Clue: value, OnlyCompiles: true})
	}
	if agrees || b.Kind == "provider" {
		return value
	}
	return s.tf("As") + "[" + s.plain(b.goType) + "](" + value + ")"
}

// blockValue returns the project's own Go for a block, or "" if none is in reach.
func (s scope) blockValue(b *block) string {
	if s.helper != nil {
		return s.helper.blockValue(s, b)
	}
	if arrival := s.arrivals[b]; arrival != nil && !arrival.moves {
		return s.arrivalValue(arrival)
	}
	if b.was == nil || b.was.site == nil {
		return ""
	}
	own := b.was.site
	if calleeName(own.call) == "RemoteState" || calleeName(own.outer) == "OutputsOf" {
		return "" // the project's value is only the block's outputs
	}
	if s.declaresFields(own.call) {
		return s.variableField(b)
	}
	if !s.repeatsIn(own, b.was.file.dir.Dir) || s.inSameRound(own) {
		if name := s.holder(own.outer, b.Var); name != "" {
			return name
		}
	}
	return s.findValue(func(v gosrc.Value) bool {
		if v.Expr != own.outer {
			return false
		}
		labels, known := s.Go.Strings(v.Part(own.call.Args[1]))
		return !s.repeatsIn(own, b.was.file.dir.Dir) || known && len(labels) == 1 && labels[0] == b.was.label()
	})
}

// inSameRound reports whether the place is repeated along with a site, as in one loop.
func (s scope) inSameRound(other *site) bool {
	return other.local && other.entry.To <= s.at && s.at < s.blockAround(other.outer).End()
}

// arrivalValue returns the name of a new block, or "" if it is out of reach.
func (s scope) arrivalValue(b *arrival) string {
	reachable := s.Go.FileAt(b.at).Package == s.goPackage()
	if b.inside != nil {
		isEarlier := b.at < s.at || b.at == s.at && b.order < s.order
		reachable = isEarlier && b.helper == s.helper && (b.helper != nil || s.at < b.inside.End())
	}
	if !reachable {
		return ""
	}
	return b.name
}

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

// fileValue returns Go for a *synth.File.
func (s scope) fileValue(f *sketchFile) string {
	if s.shown != nil && f == s.shown.file {
		f = s.shown.host
	}
	if home := s.files[f]; home != nil && home.helper == s.helper && (s.helper != nil || home.code.Package == s.goPackage()) {
		return home.name
	}
	if f.was != nil {
		for _, open := range f.was.opens {
			if name := s.holder(open, f.Var); name != "" {
				return name
			}
		}
		if found := s.findValue(func(v gosrc.Value) bool { return slices.Contains(gosrc.Nodes(f.was.opens), ast.Node(v.Expr)) }); found != "" {
			return found
		}
	}
	if s.neighbour != nil && s.neighbour.file == f.was {
		return s.Go.Text(s.neighbour.site.call.Args[0]) // its name is computed
	}
	return s.stackValue(f.dir) + ".File(" + strconv.Quote(f.Name) + ")"
}

// stackValue returns Go for a *synth.Stack.
func (s scope) stackValue(d *directory) string {
	if s.helper != nil && s.helper.dir == d {
		return s.helper.stack
	}
	if d.was == nil || d.was.stack == nil {
		if home := s.homes[d]; home != nil {
			return s.edits.Qualifier(s.at, home.pkg.Path, home.pkg.Name) + "Stack"
		}
		return "stack"
	}
	if name := s.holder(d.was.stack, "stack"); name != "" {
		return name
	}
	return cmp.Or(s.findValue(func(v gosrc.Value) bool { return v.Expr == d.was.stack }), "stack")
}
