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
	if b.body.Struct == nil || b.partial {
		return
	}
	for _, f := range b.body.Struct.Fields {
		zero, variable := zeroOf(f), callee.declared["var."+f.Name]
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

// checkSecretInputs refuses a literal for a sensitive variable, where no tag does so already.
func (l *lowering) checkSecretInputs(callee *stack) {
	body := l.block.body
	for _, item := range body.Items {
		variable := callee.declared["var."+item.Name]
		if variable == nil || variable.body.Value("sensitive") != expr.True || item.Value == nil || isSensitive(body, &item) {
			continue
		}
		l.refuseLiteral(item.Name, item.Value)
	}
}
