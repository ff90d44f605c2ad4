package importer

import (
	"maps"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	library "github.com/tfgo-dev/tfgo/synth"
	values "github.com/tfgo-dev/tfgo/synth/tf"
)

// translate writes the Go for each declaration of the directory.
func (d *directory) translate() {
	if d.state != notStarted {
		return
	}
	d.state = underWay
	for _, step := range []func(){d.readRequirements, d.convertJSON, d.declare, d.bind, d.nameDecls, d.translateDecls, d.breakCycles} {
		if len(d.errs) == 0 {
			step()
		}
	}
	d.state = done
}

func (d *directory) translateDecls() {
	for _, dl := range d.decls {
		if dl.kind == "variable" {
			d.instanceType(dl) // the types of variables get the first choice of names
		}
	}
	for _, dl := range d.decls {
		t := &translator{directory: d, decl: dl, seen: map[string]bool{}, line: dl.item.Source}
		dl.code = t.declaration()
		t.writeDefaults()
		dl.strays = t.strays
	}
}

func (t *translator) declaration() gocode.Code {
	dl := t.decl
	repeat := dl.repetition()
	if repeat == nil {
		if dl.kind != "local" && find(dl.item.Body, "count") != nil && find(dl.item.Body, "for_each") != nil {
			t.mismatch("it has both count and for_each")
		}
		return t.uncheckedIfNeeded(t.declaringCall())
	}
	leave, x := t.enter(repeat, repeat.Name), hclwrite.Unwrap(repeat.Value)
	if dl.when != "" {
		condition := t.condition(x.(*hclwrite.Conditional))
		leave()
		return gocode.Call(tf(dl.when), condition, t.declaringClosure())
	}
	var call *gocode.List
	var paramType gocode.Code
	variable, name := &scope{name: "count", role: countVariable}, "index"
	if repeat.Name == "count" {
		call, paramType = gocode.Call(tf("Count"), t.like(x, numberType)), typeCode(numberType)
	} else {
		if dl.kind != "import" && t.orderingOf(x, nil) == gotype.Ordered {
			t.mismatch("for_each over a list")
		}
		collection, elem := t.collection(x)
		variable, name = &scope{name: "each", role: eachVariable, typ: elem}, "each"
		call, paramType = gocode.Call(tf("ForEach"), collection), eachType(elem)
	}
	leave()

	t.bind(variable, name)
	closure := t.declaringClosure()
	closure.Params = []gocode.Code{t.unbind(paramType, false)}
	call.Items = append(call.Items, gocode.Item{Code: closure})
	return call
}

// declaringClosure returns a function, with no parameters yet, that declares the block.
func (t *translator) declaringClosure() *gocode.Func {
	call := t.uncheckedIfNeeded(t.declaringCall())
	return &gocode.Func{Result: typeCode(t.instanceType(t.decl)), Returns: []gocode.Item{{Code: call}}}
}

func (t *translator) uncheckedIfNeeded(call gocode.Code) gocode.Code {
	if t.unchecked {
		return gocode.Seq{synth("Unchecked"), gocode.Text("("), call, gocode.Text(")")}
	}
	return call
}

func (t *translator) declaringCall() gocode.Code {
	dl := t.decl
	call := gocode.Call(synth("Local"), t.use(&gocode.Name{Text: dl.file.goName}, nil))
	add := func(arg gocode.Code) { call.Items = append(call.Items, gocode.Item{Code: arg}) }
	if dl.kind == "local" {
		add(gocode.String(dl.item.Name))
		add(t.value(hclwrite.Unwrap(dl.item.Value), t.instanceType(dl)))
		return call
	}
	t.checkLabels()
	f, labels := untypedForm, []string(nil)
	if dl.kind == unknownKind {
		call.Head = synth("Block")
		add(gocode.String(dl.item.Name))
		add(stringSlice(dl.item.Labels))
		if dl.item.Name != "locals" {
			t.note(Untyped, "tfgo has no type for a %s block", dl.item.Name)
		}
	} else {
		call.Head, f, labels = t.constructor()
	}
	for _, label := range labels {
		add(gocode.String(label))
	}
	head := f.code()
	if dl.kind == "variable" {
		head = gocode.Generic(synth("VariableArgs"), dl.constraint.typ)
	}
	add(t.body(head, dl.item, f))
	t.needDefaultProvider()
	return call
}

func (t *translator) checkLabels() {
	for _, label := range t.decl.item.Labels {
		if !expr.IsIdentifier(label) || t.decl.kind == "variable" && expr.IsReservedVariable(label) {
			t.mismatch("%q is not a valid name", label)
		}
	}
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

func (f *form) code() gocode.Code {
	if f.typ == nil {
		return tf("Body")
	}
	return typeCode(f.typ)
}

// constructor returns the function that declares the block, the form of its
// arguments, and the labels that it takes.
func (t *translator) constructor() (gocode.Code, *form, []string) {
	dl, labels := t.decl, t.decl.item.Labels
	f := t.tree.forms.topLevel(dl.kind, dl.bindings, dl.binding)
	switch {
	case dl.binding != nil:
		return gocode.Ident{Package: dl.bindings.ImportPath, Name: dl.binding.Constructor}, f, labels[1:]
	case dl.kind == "provider" && dl.bindings != nil:
		return gocode.Ident{Package: dl.bindings.ImportPath, Name: "NewProvider"}, f, nil
	case dl.callee != nil:
		return gocode.Ident{Package: dl.callee.inputs.Package, Name: "Call"}, t.tree.forms.module(dl.callee), labels
	case dl.kind == "variable":
		own := *f
		own.fields = maps.Clone(f.fields)
		own.fields["default"] = &gotype.Field{Name: "default", GoName: "Default", Type: t.instanceType(dl)}
		own.fields["default"].Sensitive = word(argument(dl.item.Body, "sensitive")) == "true"
		f = &own
	case len(labels) == 2 || dl.kind == "provider":
		t.note(Untyped, "there are no bindings for %s", labels[0])
	case dl.kind == "module" && callsByPath(dl):
		t.note(Untyped, "the module's directory is not part of this import; import one that holds both for typed inputs and outputs")
	case dl.kind == "module":
		t.note(Untyped, "the module is not installed; run init before import for typed inputs and outputs")
	}
	return synth(naming.Exported(dl.kind)), f, labels
}

// topLevel returns the form of a block, whose bindings may be nil.
func (fs *forms) topLevel(kind string, bindings *bindgen.Bindings, binding *bindgen.Block) *form {
	meta := []string{"provider", "depends_on", "lifecycle", "connection", "provisioner"}
	switch kind {
	case "resource", "data", "ephemeral", "action":
		untyped := formOf[library.ResourceArgs](fs)
		if binding == nil {
			return untyped
		}
		return fs.generated(binding.Args, untyped, meta[:map[string]int{"resource": 5, "data": 3, "ephemeral": 3, "action": 1}[kind]]...)
	case "provider":
		if bindings == nil {
			return formOf[library.ProviderArgs](fs)
		}
		return fs.generated(bindings.Config, formOf[library.ProviderArgs](fs), "alias")
	case "variable":
		return formOf[library.VariableArgs[values.Any]](fs)
	case "output":
		return formOf[library.OutputArgs](fs)
	case "module":
		return formOf[library.ModuleArgs](fs)
	case "terraform":
		return formOf[library.TerraformArgs](fs)
	case "check":
		return formOf[library.CheckArgs](fs)
	case "moved":
		return formOf[library.MovedArgs](fs)
	case "import":
		return formOf[library.ImportArgs](fs)
	case "removed":
		return formOf[library.RemovedArgs](fs)
	}
	return untypedForm
}

// writeDefaults writes the Defaults methods of the declaration's struct types.
func (t *translator) writeDefaults() {
	for _, s := range t.types.owned[t.decl] {
		if !slices.ContainsFunc(s.defaults, func(x hclwrite.Expr) bool { return x != nil }) {
			continue
		}
		literal := &gocode.List{Head: gocode.Text(s.Name), Brackets: "{}", Close: hclwrite.LineBreak}
		for i, x := range s.defaults {
			if f := s.Fields[i]; x != nil {
				literal.Items = append(literal.Items, gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Keyed(f.GoName, t.value(x, f.Type))})
			}
		}
		s.method = literal
	}
}
