package synth

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// VariableArgs are the arguments of an input variable.
//
// The variable's Terraform type comes from T: a type of package tf, or a struct
// of them for an object. A field is optional if its tag says so, as in
// `tf:"port,optional"`, or if the struct has a method "Defaults() T" that sets it.
type VariableArgs[T any] struct {
	Type        tf.Form     `tf:"type"` // tf.Set or tf.NoType, where T does not say it all
	Description string      `tf:"description"`
	Default     T           `tf:"default"` // unset makes the variable required
	Sensitive   tf.Bool     `tf:"sensitive"`
	Nullable    tf.Bool     `tf:"nullable"`
	Ephemeral   tf.Bool     `tf:"ephemeral"`
	Const       tf.Bool     `tf:"const"` // in OpenTofu from 1.12
	Deprecated  string      `tf:"deprecated"`
	Validations []Condition `tf:"validation,block"` // tf.Self is the variable
	Extra       tf.Body     `tf:",extra"`
}

// A Condition is a validation, an assertion, a precondition or a postcondition.
type Condition struct {
	Condition    tf.Bool   `tf:"condition,required"`
	ErrorMessage tf.String `tf:"error_message,required"`
	Extra        tf.Body   `tf:",extra"`
}

// Variable declares an input variable, and returns its value.
func Variable[T any](file *File, name string, args VariableArgs[T]) (value T) {
	form := args.Type
	if form == tf.NoType {
		args.Type = ""
	}
	declareVariable(file, name, form, expr.BodyOf(&args), &value)
	return value
}

// declareVariable is kept apart from Variable, which is compiled for each type.
func declareVariable(file *File, name string, form tf.Form, body *expr.Body, value any) {
	t := reflect.TypeOf(value).Elem()
	if form != tf.NoType {
		constraint := expr.Item{Name: "type", Value: expr.NewType(t, string(form))}
		if form != "" {
			constraint.Field = body.Item("type").Field
		}
		body = body.With(constraint)
	}
	(*expr.File)(file).Declare(&expr.Block{Type: "variable", Labels: []string{name}, Body: body, GoType: t}, value)
}

// Local declares a local value, and returns the reference to it. T is a type of
// package tf or a struct of them. Locals in one var ( ) share a locals block.
func Local[T any](file *File, name string, value T) T {
	return declare[T](file, newLocal(name, value))
}

func newLocal(name string, value any) *expr.Block {
	n := expr.Of(value)
	if n == nil {
		n = expr.Unset
	}
	return &expr.Block{Type: "local", Labels: []string{name}, Body: &expr.Body{Items: []expr.Item{{Name: name, Value: n}}}}
}

// OutputArgs are the arguments of an output.
type OutputArgs struct {
	Type          tf.Any      `tf:"type"` // from tf.TypeOf; Terraform only
	Description   string      `tf:"description"`
	Value         any         `tf:"value,required"`
	Sensitive     tf.Bool     `tf:"sensitive"`
	Ephemeral     tf.Bool     `tf:"ephemeral"`
	Deprecated    string      `tf:"deprecated"`
	Preconditions []Condition `tf:"precondition,block"`
	DependsOn     []any       `tf:"depends_on,last"`
	Extra         tf.Body     `tf:",extra"`
}

// Output declares an output. Like every declaration it has a result, so that it
// can stand at package level as var _ = synth.Output(...).
func Output(file *File, name string, args OutputArgs) tf.Any {
	return plain(file, "output", &args, name)
}

// plain declares a block whose reference has no Go type of its own.
func plain(file *File, blockType string, args any, labels ...string) tf.Any {
	return declare[tf.Any](file, &expr.Block{Type: blockType, Labels: labels, Body: expr.BodyOf(args)})
}
