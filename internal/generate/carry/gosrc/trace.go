package gosrc

import (
	"go/ast"
	"go/constant"
	"go/types"
)

// A Value is an expression, together with the calls through which it was reached.
type Value struct {
	Expr ast.Expr

	// Omitted is set for the zero value of a field. It is the name of that field,
	// and Expr is the struct literal that leaves it out.
	Omitted string

	frame *frame
}

// A frame is one call of a function of the project.
type frame struct {
	function *ast.FuncDecl
	call     Value
}

// Part returns a part of the value's expression, as reached through the same calls.
func (v Value) Part(x ast.Expr) Value { return Value{Expr: x, frame: v.frame} }

// maxSteps ends a trace through recursion, or through very many callers.
const maxSteps = 5000

// A trace is one search for origins. Its results are possibilities: it does not
// know which branches run.
type trace struct {
	*Project
	steps int
}

// Origins returns the expressions that a value may come from, through variables,
// constants, fields, parameters and the project's functions. It is the value
// itself if that comes from nowhere else. If stop is not nil, the search ends
// at each value for which it returns true.
func (p *Project) Origins(v Value, stop func(Value) bool) []Value {
	return (&trace{Project: p}).origins(v, stop)
}

// Sources returns the expressions that a value comes from in one step, if any.
func (p *Project) Sources(v Value) []Value { return (&trace{Project: p}).sources(v) }

// VariableOrigins is Origins for a variable, or for a field that some names lead to from it.
func (p *Project) VariableOrigins(variable *types.Var, fields []string, stop func(Value) bool) []Value {
	t := &trace{Project: p}
	values := t.valuesOf(variable, nil)
	for _, name := range fields {
		values = t.fields(values, name)
	}
	var all []Value
	for _, v := range values {
		all = append(all, t.origins(v, stop)...)
	}
	return all
}

// Strings returns the constant strings that a value may be, and whether it is always one of them.
func (p *Project) Strings(v Value) (texts []string, complete bool) {
	complete = true
	for _, origin := range p.Origins(v, func(v Value) bool { return p.Constant(v.Expr) != nil }) {
		if value := p.Constant(origin.Expr); value != nil && value.Kind() == constant.String {
			texts = append(texts, constant.StringVal(value))
		} else {
			complete = false
		}
	}
	return texts, complete
}

// Constant returns the value of a constant expression, or nil.
func (p *Project) Constant(x ast.Expr) constant.Value {
	if literal, ok := x.(*ast.BasicLit); ok {
		return constant.MakeFromLiteral(literal.Value, literal.Kind, 0)
	}
	return p.info.Types[x].Value
}

func (t *trace) origins(v Value, stop func(Value) bool) []Value {
	if stop != nil && stop(v) {
		return []Value{v}
	}
	var all []Value
	for _, source := range t.sources(v) {
		all = append(all, t.origins(source, stop)...)
	}
	if len(all) == 0 {
		return []Value{v}
	}
	return all
}

func (t *trace) sources(v Value) []Value {
	t.steps++
	if t.steps > maxSteps || v.Omitted != "" {
		return nil
	}
	switch x := v.Expr.(type) {
	case *ast.Ident:
		return t.valuesOf(t.Object(x), v.frame)
	case *ast.SelectorExpr:
		if importPath, _ := t.Qualified(x); importPath != "" {
			return t.valuesOf(t.Object(x.Sel), nil)
		}
		return t.fields([]Value{v.Part(x.X)}, x.Sel.Name)
	case *ast.IndexExpr:
		return t.elements(v.Part(x.X), rangeValue)
	case *ast.CallExpr:
		return t.results(v, 0)
	}
	return nil
}

func (t *trace) valuesOf(object types.Object, in *frame) []Value {
	var values []Value
	for _, b := range t.indexFor(object).bindings[object] {
		bound := Value{Expr: b.value, frame: in}
		switch b.how {
		case assigned:
			values = append(values, bound)
		case result:
			values = append(values, t.results(bound, b.index)...)
		case rangeKey, rangeValue:
			values = append(values, t.elements(bound, b.how)...)
		case parameter, receiver:
			values = append(values, t.arguments(b, in)...)
		}
	}
	return values
}

// arguments returns what the call in the frame passes for a parameter, or else what all callers do.
func (t *trace) arguments(b binding, in *frame) []Value {
	var calls, values []Value
	if in != nil && in.function == b.of {
		calls = []Value{in.call}
	} else {
		for _, call := range t.callers(b.of) {
			calls = append(calls, Value{Expr: call})
		}
	}
	for _, v := range calls {
		call := v.Expr.(*ast.CallExpr)
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && b.how == receiver {
			values = append(values, v.Part(method.X))
		} else if b.how == parameter && b.index < len(call.Args) && !isVariadic(b) {
			values = append(values, v.Part(call.Args[b.index]))
		}
	}
	return values
}

func isVariadic(b binding) bool {
	params := b.of.Type.Params
	_, endsInDots := params.List[len(params.List)-1].Type.(*ast.Ellipsis)
	return endsInDots && b.index == params.NumFields()-1
}

// results returns result i of each return statement of the function that v calls.
func (t *trace) results(v Value, i int) []Value {
	call, ok := v.Expr.(*ast.CallExpr)
	if !ok {
		return nil
	}
	function := t.function(call)
	if function == nil || function.Body == nil {
		return nil
	}
	var values []Value
	inside := &frame{function: function, call: v}
	ast.Inspect(function.Body, func(n ast.Node) bool {
		if statement, ok := n.(*ast.ReturnStmt); ok && i < len(statement.Results) {
			values = append(values, Value{Expr: statement.Results[i], frame: inside})
		}
		_, isClosure := n.(*ast.FuncLit)
		return !isClosure
	})
	return values
}
