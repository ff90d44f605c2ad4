// Package bind is what generated code calls. Other code has no use for it.
//
// Nothing that bindings call is generic, so that thousands of them compile quickly.
package bind

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// Format1 is the form of bindings that this library reads. Each package of
// bindings refers to it, so one of another form does not compile.
const Format1 = true

// Provider names the provider that some bindings were generated from.
type Provider struct {
	Name, Source, Version string
}

func (p *Provider) requirement() *expr.Requirement { return (*expr.Requirement)(p) }

// Resource declares a resource. args points to its arguments, and ref to the
// struct that gets the references to its attributes.
func Resource(file *synth.File, p *Provider, resourceType, name string, args, ref any) {
	declare(file, &expr.Block{Type: "resource", Labels: []string{resourceType, name}, Requires: p.requirement()}, args, ref)
}

// Data declares a data source, as Resource does a resource.
func Data(file *synth.File, p *Provider, dataType, name string, args, ref any) {
	declare(file, &expr.Block{Type: "data", Labels: []string{dataType, name}, Requires: p.requirement()}, args, ref)
}

// Ephemeral declares an ephemeral resource, as Resource does a resource.
func Ephemeral(file *synth.File, p *Provider, resourceType, name string, args, ref any) {
	declare(file, &expr.Block{Type: "ephemeral", Labels: []string{resourceType, name}, Requires: p.requirement()}, args, ref)
}

// Action declares an action.
func Action(file *synth.File, p *Provider, actionType, name string, args any) (ref tf.Any) {
	declare(file, &expr.Block{Type: "action", Labels: []string{actionType, name}, Requires: p.requirement()}, args, &ref)
	return ref
}

// Module calls a module, from source and version unless the inputs set their own.
func Module(file *synth.File, name, source, version string, inputs, outputs any) {
	block := &expr.Block{Type: "module", Labels: []string{name}, Body: expr.BodyOf(inputs), GoType: reflect.TypeOf(outputs)}
	if block.Body.Item("source") == nil {
		if file != nil && language.IsLocalSource(source) {
			source = language.RelativeSource((*expr.File)(file).Stack().Dir, source)
		}
		if version != "" && block.Body.Item("version") == nil {
			block.Body = block.Body.With(expr.First("version", version))
		}
		block.Body = block.Body.With(expr.First("source", source))
	}
	(*expr.File)(file).Declare(block, outputs)
}

// Configure declares a provider block.
func Configure(file *synth.File, p *Provider, args any) (ref tf.Provider) {
	block := expr.NewProvider(p.Name, args)
	block.Requires = p.requirement()
	(*expr.File)(file).Declare(block, &ref)
	return ref
}

// Function returns a call of a provider's function.
func Function(p *Provider, name string, args ...any) tf.Any {
	call := expr.New(expr.Call, "provider::"+p.Name+"::"+name, expr.All(args)...)
	return tf.Val(call.With(&expr.Detail{Requires: p.requirement()}))
}

func declare(file *synth.File, block *expr.Block, args, ref any) {
	block.Body = expr.BodyOf(args)
	block.GoType = reflect.TypeOf(ref)
	(*expr.File)(file).Declare(block, ref)
}
