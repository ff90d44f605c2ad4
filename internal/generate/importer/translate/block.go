package translate

import (
	"maps"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/forms"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// declaration writes the call that declares the block, inside the one that repeats it.
func (t *translator) declaration() gocode.Code {
	d := t.decl
	repetition := d.repetition()
	if repetition == nil {
		return t.declaringCall()
	}
	x := hclwrite.Unwrap(repetition.Value)
	leave := t.enter(repetition, repetition.Name)
	if d.when != "" {
		condition := t.condition(x.(*hclwrite.Conditional))
		leave()
		return gocode.Call(tf(d.when), condition, t.declaringClosure())
	}

	var call *gocode.List
	var paramType gocode.Code
	if repetition.Name == "count" {
		call = gocode.Call(tf("Count"), t.like(x, numberType))
		leave()
		paramType = typeCode(numberType)
		t.bind(d.Block.Scope(), "index", numberType)
	} else {
		collection, elem := t.collection(x)
		call = gocode.Call(tf("ForEach"), collection)
		leave()
		paramType = eachType(elem)
		t.bind(d.Block.Scope(), "each", elem)
	}
	closure := t.declaringClosure()
	closure.Params = []gocode.Code{t.unbind(paramType, false)}
	call.Items = append(call.Items, gocode.Item{Code: closure})
	return call
}

// declaringClosure returns a function, with no parameters yet, that declares the block.
func (t *translator) declaringClosure() *gocode.Func {
	return &gocode.Func{Result: typeCode(t.decl.instance), Returns: []gocode.Item{{Code: t.declaringCall()}}}
}

func (t *translator) declaringCall() gocode.Code {
	d, b := t.decl, t.decl.Block
	d.FileSlot = &gocode.Slot{Code: t.use(d.File.Var, nil), Type: anyType, Address: "file"}
	var call *gocode.List
	switch d.kind() {
	case language.Local:
		call = gocode.Call(synth("Local"), d.FileSlot, gocode.String(b.Name()), t.value(b.Value(), d.instance))
	case unknownKind:
		if b.Kind != "locals" {
			t.noteUntyped("tfgo has no type for a %s block", b.Kind)
		}
		call = gocode.Call(synth("Block"), d.FileSlot, gocode.String(b.Kind), stringSlice(b.Labels), t.body(tf("Body"), b.Item, forms.Untyped))
	default:
		call = t.typedCall()
	}
	code := gocode.Code(call)
	if t.Unchecked[b] {
		code = around(synth("Unchecked"), code)
	}
	if writer := t.Reads[b]; writer != nil {
		code = around(gocode.Generic(synth("OutputsOf"), &gotype.Type{Kind: gotype.Object, Struct: writer.Outputs}), code)
	}
	return code
}

// around returns a call whose one argument stays on its line.
func around(function, argument gocode.Code) gocode.Code {
	return gocode.Seq{function, gocode.Text("("), argument, gocode.Text(")")}
}

func stringSlice(texts []string) gocode.Code {
	if len(texts) == 0 {
		return gocode.Text("nil")
	}
	slice := &gocode.List{Head: gocode.Text("[]string"), Brackets: "{}"}
	for _, text := range texts {
		slice.Items = append(slice.Items, gocode.Item{Code: gocode.String(text)})
	}
	return slice
}

// formCode returns the Go type of a form.
func formCode(f *forms.Form) gocode.Code {
	if f.Type == nil {
		return tf("Body")
	}
	return typeCode(f.Type)
}

// typedCall writes the call for a kind of block that the library knows.
func (t *translator) typedCall() *gocode.List {
	b := t.decl.Block
	function, args, labels := t.constructor()
	call := gocode.Call(function, t.decl.FileSlot)
	for _, label := range labels {
		call.Items = append(call.Items, gocode.Item{Code: gocode.String(label)})
	}
	f := t.forms.TopLevel(b.Kind, args)
	head := formCode(f)
	if b.Kind == "variable" {
		f = withDefault(f, t.decl.instance)
		head = gocode.Generic(synth("VariableArgs"), t.decl.instance)
	}
	call.Items = append(call.Items, gocode.Item{Code: t.body(head, b.Item, f)})
	return call
}

// constructor returns the function that declares the block, the labels that it
// takes, and the struct of its arguments unless that is the library's.
func (t *translator) constructor() (function gocode.Code, args *gotype.Struct, labels []string) {
	b := t.decl.Block
	switch bindings, callee := t.Bindings[b], t.Callees[b]; {
	case callee != nil:
		return gocode.Ident{Package: callee.Inputs.Package, Name: "Call"}, callee.Inputs, b.Labels
	case bindings == nil:
		return synth(naming.Exported(b.Kind)), nil, b.Labels
	case b.Kind == "provider":
		return gocode.Ident{Package: bindings.ImportPath, Name: "NewProvider"}, bindings.Config, nil
	default:
		binding := bindings.Block(b.Kind, b.Labels[0])
		return gocode.Ident{Package: bindings.ImportPath, Name: binding.Constructor}, binding.Args, b.Labels[1:]
	}
}

// withDefault returns the form of a variable whose default has a type.
func withDefault(f *forms.Form, t *gotype.Type) *forms.Form {
	own := *f
	own.Fields = maps.Clone(f.Fields)
	own.Fields["default"] = &gotype.Field{Name: "default", GoName: "Default", Type: t}
	return &own
}

// writeDefaults writes the Defaults methods of the declaration's struct types.
func (t *translator) writeDefaults() {
	for _, s := range t.structs.Owned(t.decl.Block) {
		if s.Defaults == nil {
			continue
		}
		literal := &gocode.List{Head: typeCode(&gotype.Type{Kind: gotype.Object, Struct: s.Struct}), Brackets: "{}", Close: hclwrite.LineBreak}
		for i, x := range s.Defaults {
			if f := s.Fields[i]; x != nil {
				literal.Items = append(literal.Items, gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Keyed(f.GoName, t.value(x, f.Type))})
			}
		}
		s.DefaultsCode = literal
	}
}
