package translate

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Module is the structs through which a module is called.
type Module struct {
	Inputs, Outputs *gotype.Struct
	// Source and Version are what its Call function fills in, where that is known. A
	// local source is a path from the output root.
	Source, Version string

	imports map[string]bool // the names of the packages that its types may need
}

// An engineBlock is the block that one engine sees at an address.
type engineBlock struct {
	engine  model.Engine
	address string
}

// noteCertainOutputs asks the model for the types of the outputs, before it is told
// of Go types that are only a convenience, such as that of a variable's default.
func (p *Package) noteCertainOutputs() {
	p.outputs = map[engineBlock]*gotype.Type{}
	for _, m := range p.Model.Modules() {
		for _, output := range m.OfKind("output") {
			p.outputs[engineBlock{m.Engine, output.Address}] = m.TypeOfInstance(output)
		}
	}
}

// Module returns the types of the directory's variables and outputs, and has its
// stack file declare them, with a function that calls it.
func (p *Package) Module() *Module {
	p.isCalled = true
	return p.Outputs()
}

// Outputs is Module for a stack whose state is read. Only its outputs are declared.
func (p *Package) Outputs() *Module {
	if p.api == nil {
		p.api = p.newModule()
		p.api.Source = language.RelativeSource(".", p.Path)
	}
	return p.api
}

// newModule returns the types of the variables and outputs that any engine sees,
// with their overrides.
func (p *Package) newModule() *Module {
	inputs := &gotype.Struct{Package: p.ImportPath, Name: "Inputs", Fields: p.fields("variable", p.input, goAnyType)}
	outputs := &gotype.Struct{Package: p.ImportPath, Name: "Outputs", Fields: p.fields("output", p.output, anyType)}
	p.structs.NameFields(inputs.Fields, "Source", "Version", "Providers", "DependsOn", "Lifecycle", "Extra")
	p.structs.NameFields(outputs.Fields)
	return &Module{Inputs: inputs, Outputs: outputs, imports: p.imports}
}

// fields returns a field for each block of a kind. Where the engines disagree on
// its type, it has the untyped one.
func (p *Package) fields(kind string, describe func(*model.Module, *model.Block) *gotype.Field, untyped *gotype.Type) []*gotype.Field {
	var fields []*gotype.Field
	byName := map[string]*gotype.Field{}
	for _, m := range p.Model.Modules() {
		for _, b := range m.OfKind(kind) {
			if !language.IsIdentifier(b.Name()) || kind == "variable" && language.IsReservedVariable(b.Name()) {
				continue
			}
			f := describe(m, b)
			f.Doc, _ = syntax.Text(b.Argument("description"))
			earlier := byName[f.Name]
			if earlier == nil {
				byName[f.Name] = f
				fields = append(fields, f)
				continue
			}
			earlier.Sensitive = earlier.Sensitive || f.Sensitive
			if !sameType(earlier.Type, f.Type) {
				earlier.Type = untyped
			}
		}
	}
	return fields
}

func (p *Package) input(_ *model.Module, variable *model.Block) *gotype.Field {
	isRequired := every(p.Model.Modules(), func(m *model.Module) bool {
		seen := m.Lookup(variable.Address)
		return seen != nil && seen.Argument("default") == nil
	})
	return &gotype.Field{Name: variable.Name(), Type: p.inputType(variable), Required: isRequired, Sensitive: variable.IsTrue("sensitive")}
}

func (p *Package) output(m *model.Module, output *model.Block) *gotype.Field {
	written := anyType
	if value := output.Value(); value != nil {
		written = p.structs.GoType(m.TypeOf(value, nil))
	}
	return &gotype.Field{Name: output.Name(), Type: p.certain(written, p.outputs[engineBlock{m.Engine, output.Address}])}
}

// inputType returns the Go type of the last part of a variable that declares one.
func (p *Package) inputType(variable *model.Block) *gotype.Type {
	for _, part := range slices.Backward(append([]*model.Block{variable.Written()}, variable.Parts...)) {
		if part.Constraint() == nil {
			continue
		}
		if c := p.byBlock[part].constraint; c.Written && isKnown(c.Type) {
			return c.Type
		}
		break
	}
	return goAnyType
}

// certain returns as much of a Go type as the model's type of the value bears out.
func (p *Package) certain(written, t *gotype.Type) *gotype.Type {
	switch {
	case written.Kind == gotype.Object && bearsOut(t, written):
		return written
	case isCollection(written) && model.ShapeOf(t) == model.ShapeOf(written):
		return &gotype.Type{Kind: written.Kind, Elem: p.certain(written.Elem, model.ElemOf(t)), Ordering: t.Ordering}
	}
	return p.structs.GoType(t)
}

// bearsOut reports whether every value of the model's type t has a Go type.
func bearsOut(t, written *gotype.Type) bool {
	switch {
	case t == nil, written.Kind == gotype.Any, t.Struct != nil && t.Struct == written.Struct:
		return true
	case isCollection(written):
		return model.ShapeOf(t) == model.ShapeOf(written) && bearsOut(model.ElemOf(t), written.Elem)
	case written.Kind == gotype.Object && t.Kind == gotype.Object:
		return every(written.Struct.Fields, func(f *gotype.Field) bool {
			own := t.Struct.Field(f.Name)
			return own != nil && bearsOut(own.Type, f.Type)
		})
	}
	return t.Kind == written.Kind
}

func line(parts ...gocode.Code) gocode.Item {
	return gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Seq(parts)}
}

func text(s string) gocode.Code { return gocode.Text(s) }

// structCode returns the declaration of Inputs or Outputs, whose comment goes on with doc.
func structCode(s *gotype.Struct, doc string) *gocode.List {
	out := &gocode.List{Head: text("// " + s.Name + " " + doc + "\ntype " + s.Name + " struct "), Brackets: "{}", Lines: true, Close: hclwrite.LineBreak}
	for _, f := range s.Fields {
		out.Items = append(out.Items, line(gocode.Comment(f.Doc), text(f.GoName+" "), typeCode(f.Type), text(" `tf:\""+f.Tag()+"\"`")))
	}
	return out
}

// code returns the declarations of Inputs, Outputs and Call, given the body of Call.
func (m *Module) code(body gocode.Code) []gocode.Code {
	inputs := structCode(m.Inputs, "are the variables of the module.")
	inputs.Items = append(inputs.Items,
		line(text("\nSource string `tf:\"source,first\"`")),
		line(text("Version string `tf:\"version,first\"`")),
		line(text("Providers map[string]"), tf("Provider"), text(" `tf:\"providers\"`")),
		line(text("DependsOn []any `tf:\"depends_on,last\"`")),
		line(text("Lifecycle *"), synth("Lifecycle"), text(" `tf:\"lifecycle,block,last\"`")),
		line(text("Extra "), tf("Body"), text(" `tf:\",extra\"`")))
	outputs := structCode(m.Outputs, "are the outputs of the module.")
	if len(outputs.Items) == 0 {
		outputs.Items = append(outputs.Items, line(text("Module "), tf("Any"), text(" `tf:\",self\"`")))
	}
	call := gocode.Seq{
		text("// Call calls the module.\nfunc Call(file *"), synth("File"), text(", name string, inputs Inputs) *Outputs {\n"), body, text("\n}"),
	}
	return []gocode.Code{inputs, outputs, call}
}
