package importer

import (
	"context"
	"errors"
	"path"
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/engine/download"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	library "github.com/tfgo-dev/tfgo/synth"
)

// A moduleAPI is the structs through which a module is called.
type moduleAPI struct {
	inputs, outputs *gotype.Struct
	imports         map[string]bool // the names of the packages that its types may need
}

// module returns the form of a module's inputs.
func (fs *forms) module(api *moduleAPI) *form {
	return fs.generated(api.inputs, formOf[library.ModuleArgs](fs), "source", "version", "providers", "depends_on", "lifecycle")
}

// bindModule finds the types of the module that a block calls, if it is at hand.
func (d *directory) bindModule(dl *decl) {
	source, _ := argument(dl.item.Body, "source").(hclwrite.Text)
	if d.tree.sketch != nil && d.bindSketchedModule(dl, string(source)) {
		return
	}
	if callee := d.callee(string(source)); callee != nil {
		dl.callee = callee.moduleAPI(false)
		name := path.Base(callee.importPath)
		d.imports[d.tree.importName(callee.importPath, name+"mod", path.Base(path.Dir(callee.importPath))+name+"mod")] = true
	} else if source != "" && !expr.IsLocalSource(string(source)) && !d.tree.typesOnly {
		version, _ := argument(dl.item.Body, "version").(hclwrite.Text)
		dl.callee = d.installedModule(dl.item.Labels[0], string(source), string(version))
	}
	if dl.callee != nil {
		for name := range dl.callee.imports {
			d.imports[name] = true
		}
	}
}

// moduleAPI returns the types of a translated directory's variables and outputs.
// Portable ones name no type of another package.
func (d *directory) moduleAPI(portable bool) *moduleAPI {
	if d.api != nil {
		return d.api
	}
	d.api = &moduleAPI{
		inputs:  &gotype.Struct{Package: d.importPath, Name: "Inputs"},
		outputs: &gotype.Struct{Package: d.importPath, Name: "Outputs"},
		imports: d.imports,
	}
	for _, dl := range d.decls {
		if d.byAddress[dl.address] != dl || dl.kind != "variable" && dl.kind != "output" || !expr.IsIdentifier(dl.item.Labels[0]) {
			continue
		}
		f := &gotype.Field{Name: dl.item.Labels[0]}
		f.Doc, _ = literalText(argument(dl.item.Body, "description"))
		if dl.kind == "output" {
			f.Type = d.outputType(dl, portable)
			d.api.outputs.Fields = append(d.api.outputs.Fields, f)
		} else if !expr.IsReservedVariable(f.Name) {
			f.Type, f.Required = d.instanceType(dl), !dl.partial && find(dl.item.Body, "default") == nil
			f.Sensitive = word(argument(dl.item.Body, "sensitive")) == "true"
			if !isKnown(f.Type) || !dl.constraint.written {
				f.Type = goAnyType
			}
			d.api.inputs.Fields = append(d.api.inputs.Fields, f)
		}
	}
	nameFields(d.api.inputs.Fields, "Source", "Version", "Providers", "DependsOn", "Lifecycle", "Extra")
	nameFields(d.api.outputs.Fields)
	return d.api
}

func (d *directory) outputType(dl *decl, portable bool) *gotype.Type {
	value := argument(dl.item.Body, "value")
	if value == nil || dl.partial {
		return anyType
	}
	t := complete(d.typeOf(value, nil))
	if portable {
		return d.portable(t)
	}
	return t
}

// portable replaces each struct that is not the type of a variable by tf.Any.
func (d *directory) portable(t *gotype.Type) *gotype.Type {
	switch {
	case isCollection(t):
		return &gotype.Type{Kind: t.Kind, Elem: d.portable(t.Elem), Ordering: t.Ordering}
	case t.Kind == gotype.Object && !slices.ContainsFunc(d.variableStructs(), func(s *structDecl) bool { return s.Struct == t.Struct }):
		return anyType
	}
	return t
}

func (d *directory) variableStructs() []*structDecl {
	var all []*structDecl
	for _, dl := range d.decls {
		if dl.kind == "variable" {
			all = append(all, d.types.owned[dl]...)
		}
	}
	return all
}

// code returns the declarations of Inputs, Outputs and Call, given the body of Call.
func (api *moduleAPI) code(body gocode.Code) []gocode.Code {
	line := func(parts ...gocode.Code) gocode.Item {
		return gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Seq(parts)}
	}
	text := func(s string) gocode.Code { return gocode.Text(s) }
	fields := func(s *gotype.Struct, doc string) *gocode.List {
		out := &gocode.List{Head: text("// " + s.Name + doc + "\ntype " + s.Name + " struct "), Brackets: "{}", Lines: true, Close: hclwrite.LineBreak}
		for _, f := range s.Fields {
			out.Items = append(out.Items, line(gocode.Comment(f.Doc), text(f.GoName+" "), typeCode(f.Type), text(" `tf:\""+f.Tag()+"\"`")))
		}
		return out
	}
	inputs, outputs := fields(api.inputs, " are the variables of the module."), fields(api.outputs, " are the outputs of the module.")
	inputs.Items = append(inputs.Items,
		line(text("\nSource string `tf:\"source,first\"`")),
		line(text("Version string `tf:\"version,first\"`")),
		line(text("Providers map[string]"), tf("Provider"), text(" `tf:\"providers\"`")),
		line(text("DependsOn []any `tf:\"depends_on,last\"`")),
		line(text("Lifecycle *"), synth("Lifecycle"), text(" `tf:\"lifecycle,block,last\"`")),
		line(text("Extra "), tf("Body"), text(" `tf:\",extra\"`")))
	if len(outputs.Items) == 0 {
		outputs.Items = append(outputs.Items, line(text("Module "), tf("Any"), text(" `tf:\",self\"`")))
	}
	call := gocode.Seq{
		text("// Call calls the module.\nfunc Call(file *"), synth("File"), text(", name string, inputs Inputs) *Outputs {\n"), body, text("\n}"),
	}
	return []gocode.Code{inputs, outputs, call}
}

// installedModule returns the types of a module that "init" has downloaded for a block, or nil.
func (d *directory) installedModule(key, source, version string) *moduleAPI {
	t, id := d.tree, source+"@"+version
	if api := t.installed[id]; api != nil {
		return api
	}
	dir, _, err := download.Installed(d.diskPath(), key)
	if err != nil {
		return nil
	}
	module := project.Module{Module: config.Module{Source: source, Version: version}}
	module.Package = t.packageNames.take(isPlainName, naming.Package(key)+"mod")
	api, code, err := bindModule(t.ctx, t.resolver, dir, module)
	if err != nil {
		return nil // the call is written untyped, and reported as such
	}
	module.Code, api.imports = code, map[string]bool{module.Package: true}
	t.modules, t.installed[id] = append(t.modules, module), api
	return api
}

// ModuleBindings returns the one Go file of a package with typed inputs and
// outputs for the module in dir, which callers find at source and version.
func ModuleBindings(ctx context.Context, opts bindgen.Options, dir, packageName, source, version string) ([]byte, error) {
	module := project.Module{Module: config.Module{Package: packageName, Source: source, Version: version}}
	_, code, err := bindModule(ctx, bindgen.NewResolver(opts), dir, module)
	return code, err
}

func bindModule(ctx context.Context, resolver *bindgen.Resolver, dir string, module project.Module) (*moduleAPI, []byte, error) {
	t := newTree(ctx, resolver, dir, "module")
	t.typesOnly = true
	if err := t.load(nil); err != nil {
		return nil, nil, err
	}
	t.namePackages()
	d := t.directory(".")
	d.importPath = module.ImportPath()
	if len(d.files) == 0 {
		d.fail(nil, 0, "there is no .tf file in the module's own directory; correct its source")
	}
	if d.translate(); len(d.errs) > 0 {
		return nil, nil, errors.Join(d.errs...)
	}

	bind := func(name string) gocode.Code { return gocode.Ident{Package: gotype.SynthPath + "/bind", Name: name} }
	call := gocode.Call(bind("Module"), gocode.Text("file, name"), gocode.String(module.Source), gocode.String(module.Version), gocode.Text("&inputs, outputs"))
	decls := d.moduleAPI(true).code(gocode.Seq{gocode.Text("outputs := new(Outputs)\n"), call, gocode.Text("\nreturn outputs")})
	for _, s := range d.variableStructs() {
		s.layout = nil
		decls = append(decls, s.code()[0])
	}
	file := gocode.File{
		Head:    "// Code generated by tfgo. DO NOT EDIT.\n\n// Package " + module.Package + " has the bindings of a Terraform module.\n",
		Package: module.Package, Path: d.importPath, ImportName: path.Base,
		Decls: []gocode.Decl{{Code: gocode.Seq{gocode.Text("const _ = "), bind("Format" + strconv.Itoa(bindgen.Format))}, Extra: decls}},
	}
	code, err := file.Bytes()
	return d.api, code, err
}

func callsByPath(call *decl) bool {
	source, _ := literalText(argument(call.item.Body, "source"))
	return expr.IsLocalSource(source)
}
