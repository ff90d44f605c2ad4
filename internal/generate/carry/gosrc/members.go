package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// literals returns the composite literals that a value may be, or point to.
func (t *trace) literals(v Value) []Value {
	var all []Value
	for _, origin := range t.origins(v, nil) {
		switch x := origin.Expr.(type) {
		case *ast.CompositeLit:
			if origin.Omitted == "" {
				all = append(all, origin)
			}
		case *ast.UnaryExpr:
			if x.Op == token.AND {
				all = append(all, t.literals(origin.Part(x.X))...)
			}
		}
	}
	return all
}

func (t *trace) fields(structs []Value, name string) []Value {
	var values []Value
	for _, s := range structs {
		for _, origin := range t.origins(s, nil) {
			assigned := t.assignedFields(origin, name)
			values = append(values, assigned...)
			for _, literal := range t.literals(origin) {
				if field, ok := t.field(literal, name); ok && (field.Omitted == "" || len(assigned) == 0) {
					values = append(values, field)
				}
			}
		}
	}
	return values
}

// assignedFields returns all that the package of a struct's type assigns to one of its fields.
func (t *trace) assignedFields(s Value, name string) []Value {
	for _, field := range Fields(t.info.TypeOf(s.Expr)) {
		if field.Name() == name {
			return t.valuesOf(field, s.frame)
		}
	}
	return nil
}

func (t *trace) field(v Value, name string) (Value, bool) {
	literal := v.Expr.(*ast.CompositeLit)
	place := slices.IndexFunc(Fields(t.info.TypeOf(literal)), func(f *types.Var) bool { return f.Name() == name })
	for i, element := range literal.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		if !keyed && i == place {
			return v.Part(element), true
		}
		if keyed && t.Text(pair.Key) == name {
			return v.Part(pair.Value), true
		}
	}
	v.Omitted = name
	return v, place >= 0
}

// Fields returns the fields of one of the project's structs, or of a pointer to one.
func Fields(t types.Type) []*types.Var {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil {
		return nil
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(s.Fields())
	}
	return nil
}

// elements returns the keys or the values of a slice or a map.
func (t *trace) elements(collection Value, part how) []Value {
	var values []Value
	for _, literal := range t.literals(collection) {
		for _, element := range literal.Expr.(*ast.CompositeLit).Elts {
			switch pair, keyed := element.(*ast.KeyValueExpr); {
			case keyed && part == rangeKey:
				values = append(values, literal.Part(pair.Key))
			case keyed:
				values = append(values, literal.Part(pair.Value))
			case part == rangeValue:
				values = append(values, literal.Part(element))
			}
		}
	}
	return values
}
