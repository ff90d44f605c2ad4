package synth

import (
	"reflect"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// Variables declares a variable for each field of the struct T, and returns their
// values. Callers of the module pass the same struct to Call.
//
// A field's tf tag names its variable, and may add "sensitive", a form such as "set",
// and "optional" for a default of null. A tag named description describes it, and a
// method "Defaults() T" gives defaults. Fields such as DependsOn, which belong to a
// call, declare nothing. Variable can declare further ones, with validations.
func Variables[T any](file *File) (values T) {
	declareVariables(file, reflect.ValueOf(&values).Elem())
	return values
}

func declareVariables(file *File, values reflect.Value) {
	s := structOf(file, "Variables", values)
	if s == nil {
		return
	}
	defaults, err := s.Defaults()
	if err != nil {
		file.Errorf("%v", err)
	}
	for _, f := range s.Fields {
		if f.Extra || language.IsModuleArgument(f.Name) {
			continue
		}
		args := VariableArgs[any]{Description: descriptionOf(f), Sensitive: sensitivityOf(f)}
		if defaults[f] != nil {
			args.Default = defaults[f]
		} else if f.Has("optional") {
			args.Default = tf.Null[tf.Any]()
		}
		form := tf.NoType
		if f.Type.Kind() != reflect.Interface {
			form = tf.Form(strings.Join(expr.FormWords(f.Words), ","))
			args.Type = form
		}
		declareVariable(file, f.Name, form, expr.BodyOf(&args), values.FieldByName(f.GoName).Addr().Interface())
	}
}

// Outputs declares an output for each field of a struct, and returns the struct.
// Callers of the module name its type in Call, and readers of the state in RemoteState.
//
// A field's tf tag names its output, and may add "sensitive". A tag named
// description describes it.
func Outputs[T any](file *File, values T) T {
	declareOutputs(file, reflect.ValueOf(&values).Elem())
	return values
}

func declareOutputs(file *File, values reflect.Value) {
	s := structOf(file, "Outputs", values)
	if s == nil {
		return
	}
	for _, f := range s.Fields {
		value := values.FieldByName(f.GoName)
		canBeUnset := value.Kind() == reflect.Struct || value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface
		if canBeUnset && value.IsZero() {
			file.Errorf("the field %s of %s is unset, so the output %s has no value; set it", f.GoName, s.Type, f.Name)
			continue
		}
		Output(file, f.Name, OutputArgs{Description: descriptionOf(f), Value: value.Interface(), Sensitive: sensitivityOf(f)})
	}
}

// OutputsOf returns the outputs of a terraform_remote_state that the program has
// configured itself, as the struct T. RemoteState also works out the configuration.
func OutputsOf[T any](state any) *T { return tf.Get[*T](state, "outputs") }

// structOf describes the struct that a function was given, or reports that it is none.
func structOf(file *File, function string, values reflect.Value) *expr.Struct {
	t := values.Type()
	if t.Kind() != reflect.Struct || expr.IsValue(t) {
		file.Errorf("synth.%s takes a struct, and not a %s; declare one with a field for each", function, t)
		return nil
	}
	for _, f := range expr.StructOf(t).Fields {
		if field, found := t.FieldByName(f.GoName); !found || !field.IsExported() || field.Anonymous || field.Type != f.Type {
			file.Errorf("synth.%s cannot tell what the field %s of %s is; embed a struct without a pointer, and give each field its own Go name", function, f.GoName, t)
			return nil
		}
	}
	return expr.StructOf(t)
}

func descriptionOf(f *expr.Field) string {
	field, _ := f.Owner.FieldByName(f.GoName)
	return field.Tag.Get("description")
}

func sensitivityOf(f *expr.Field) (sensitive tf.Bool) {
	if f.Sensitive {
		return tf.True
	}
	return sensitive
}

// WithPrefix returns the file for a component, whose blocks all get a prefix before
// their names: file.WithPrefix("web_") declares "role" as web_role. Prefixes add up.
// An address that is given as text, as in tf.Ref and Moved, gets none.
func (f *File) WithPrefix(prefix string) *File { return (*File)((*expr.File)(f).WithPrefix(prefix)) }
