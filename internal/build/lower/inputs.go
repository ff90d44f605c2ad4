package lower

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// settleZeroInputs deals with the inputs that are a Go string, number or bool.
// Go cannot tell whether such a field is left out or set to its zero value,
// which matters where the variable has another default.
func (l *lowering) settleZeroInputs(callee *stack) {
	b := l.block
	if b.body.Struct == nil {
		return
	}
	for _, f := range b.body.Struct.Fields {
		zero := zeroOf(f)
		variable := callee.variable(f.Name)
		if zero == nil || variable == nil {
			continue
		}
		if given := b.body.Value(f.Name); given != nil && !sameLiteral(given, zero) {
			continue
		}
		if fallback := variable.body.Value("default"); fallback == nil {
			b.body = b.body.With(expr.Item{Name: f.Name, Field: f, Value: zero})
		} else if !sameLiteral(fallback, zero) {
			l.fail("the field %s is the zero %s, which may mean that value or the default of %s; make it a type of package tf, or a pointer",
				f.GoName, f.Type, variable.Address)
		}
	}
}

// zeroOf returns the zero value of a plain Go input that does not say how to read it, or nil.
func zeroOf(f *expr.Field) *expr.Node {
	if v := reflect.Zero(f.Type); !f.Omits() && !f.First && (v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.String || v.Kind() == reflect.Bool) {
		return expr.Of(v.Interface())
	}
	return nil
}

func sameLiteral(a, b *expr.Node) bool { return a.Kind == b.Kind && a.Text == b.Text }

// variable returns the declaration in Go that gives a variable its default, if any has one, or nil.
func (s *stack) variable(name string) *block {
	if s.variables == nil {
		s.variables = map[string]*block{}
		for _, b := range s.blocks {
			overridesDefault := b.isOverride() && b.body.Item("default") != nil
			if b.Type == "variable" && (s.variables[b.Address] == nil || overridesDefault) {
				s.variables[b.Address] = b
			}
		}
	}
	return s.variables["var."+name]
}
