package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// A moduleID says which module a call asks for.
type moduleID struct{ source, version string }

func idOf(m *model.Module, call *model.Block) moduleID {
	source, _ := m.Source(call)
	version, _ := m.Constant(call.Argument("version"), nil)
	return moduleID{source, version}
}

// findInstalled finds the modules that init has installed for the calls of the
// imported directories, and that those calls still ask for.
func (t *tree) findInstalled() {
	t.installed = map[moduleID]*model.Directory{}
	var search func(caller *load.Node)
	search = func(caller *load.Node) {
		for _, child := range caller.Children() {
			id := idOf(caller.Module, child.Call)
			switch {
			case child.Module == nil:
			case language.IsLocalSource(id.source):
				search(child)
			case t.installed[id] == nil:
				t.installed[id] = child.Module.Directory
			}
		}
	}
	for _, d := range t.imported() {
		if installations, _ := t.loader.Installations(d.Path); len(installations) > 0 {
			search(t.loader.Tree(d.Path))
		}
	}
}

// callee returns the directory that a module block calls, or nil if it is not at hand.
func (d *directory) callee(m *model.Module, call *model.Block) *model.Directory {
	dir, isLocal := load.LocalCallee(d.Path, m, call)
	if !isLocal {
		return d.tree.installed[idOf(m, call)]
	}
	callee, problems := d.tree.loader.Directory(dir)
	if len(callee.Files) == 0 || problems.Err() != nil {
		return nil
	}
	return callee
}

// bindCalls finds the types of the modules that the directory calls. An override
// of a call has none, since a typed call would write a source.
func (d *directory) bindCalls() {
	for _, f := range d.Model.Files {
		m := d.Model.ModuleOf(f)
		for _, b := range f.Blocks {
			if b.Kind != "module" || b.Language() == nil || f.IsOverride() {
				continue
			}
			types, whyNot := d.typesOf(m, cmp.Or(m.Lookup(b.Address), b))
			if types == nil {
				d.note(Untyped, b.Address, b.Position(), whyNot)
				continue
			}
			d.Callees[b] = types
		}
	}
}

// typesOf returns the types for a call, or else why it has none.
func (d *directory) typesOf(m *model.Module, call *model.Block) (types *translate.Module, whyNot string) {
	t, id := d.tree, idOf(m, call)
	if _, isLiteral := syntax.Text(call.Argument("source")); !isLiteral {
		return nil, "its source is computed"
	}
	if idOf(m, call.Written()) != id {
		return nil, "an override file changes its source or version"
	}
	dir, isLocal := load.LocalCallee(d.Path, m, call)
	if t.decideModule != nil {
		if types, decided := t.decideModule(d.Path, call.Name(), id.source, id.version); decided {
			return t.givenModule(types), "the project has no bindings for the module"
		}
	}
	switch other := t.byPath[dir]; {
	case isLocal && other != nil:
		return other.asModule(), "the module's directory could not be imported, or calls this one"
	case isLocal && t.staysHCL(dir):
		id = moduleID{source: language.RelativeSource(".", dir)}
		return t.boundModule(id, path.Base(dir), d.callee(m, call)), "the module's directory has no files that can be read"
	case isLocal:
		return nil, "the module's directory is not part of this import; import one that holds both for typed inputs and outputs"
	}
	return t.boundModule(id, call.Name(), t.installed[id]), "the module is not installed; run the engine's init before import for typed inputs and outputs"
}

// asModule translates a directory, and returns the types through which it is called, or nil.
func (d *directory) asModule() *translate.Module {
	d.translate()
	if d.pkg == nil {
		return nil
	}
	name, parent := path.Base(d.ImportPath), path.Base(path.Dir(d.ImportPath))
	d.tree.project.NameImport(d.ImportPath, name+"mod", parent+name+"mod")
	module := d.pkg.Module()
	if d.tree.decideModule != nil {
		module.Source = "" // a sketch spells out every source, so that a change of one shows
	}
	return module
}

// boundModule gives the project bindings for a module that stays HCL, and returns
// their types. They are nil if the directory is.
func (t *tree) boundModule(id moduleID, name string, dir *model.Directory) *translate.Module {
	if dir == nil || t.decideModule != nil || t.moduleOf[id] != nil {
		return t.moduleOf[id]
	}
	module := project.Module{Module: config.Module{Source: id.source, Version: id.version}}
	module.Package = t.project.NewPackageName(naming.Package(name) + "mod")
	types, code, err := t.moduleBindings(dir, module.Module)
	if err != nil {
		return nil // the call is written untyped, and reported as such
	}
	module.Code = code
	t.modules = append(t.modules, module)
	t.moduleOf[id] = types
	return types
}

// moduleBindings returns the types and the Go of the bindings for a module.
func (t *tree) moduleBindings(dir *model.Directory, module config.Module) (*translate.Module, []byte, error) {
	if err := t.bindResources(dir, map[*model.Directory]bool{}); err != nil {
		return nil, nil, err
	}
	return translate.Bindings(dir, project.Module{Module: module}.ImportPath(), module.Source, module.Version)
}

// bindResources gives the resources of a module that stays HCL their schemas, and
// so those of the modules that it calls. The types of its outputs follow from them.
func (t *tree) bindResources(dir *model.Directory, bound map[*model.Directory]bool) (failure error) {
	if bound[dir] || t.isImported(dir) {
		return nil
	}
	bound[dir] = true
	dir.Bind(func(m *model.Module, b *model.Block) model.Schema {
		if !b.HasProvider() {
			return model.Schema{}
		}
		required, _ := m.ProviderOf(b)
		bindings, err := t.bindingsFor("", dir.Path, required)
		if !errors.Is(err, bindgen.ErrNoSchema) {
			failure = cmp.Or(failure, err)
		}
		if bindings == nil || bindings.Block(b.Kind, b.Labels[0]) == nil {
			return model.Schema{}
		}
		return schemaIn(bindings, b)
	})
	for _, m := range dir.Modules() {
		for _, call := range m.OfKind("module") {
			if callee := m.Callee(call); callee != nil {
				failure = cmp.Or(failure, t.bindResources(callee.Directory, bound))
			}
		}
	}
	return failure
}

func (t *tree) isImported(dir *model.Directory) bool {
	return slices.ContainsFunc(t.dirs, func(d *directory) bool { return d.Model == dir })
}

// ModuleBindings returns the one Go file of a package with typed inputs and
// outputs for the module in dir, which callers find at source and version.
func ModuleBindings(ctx context.Context, opts bindgen.Options, dir, packageName, source, version string) ([]byte, error) {
	t := newTree(ctx, bindgen.NewResolver(opts), Options{Dir: dir})
	module, problems := t.loader.Directory(".")
	if err := problems.Err(); err != nil {
		return nil, err
	}
	if len(module.Files) == 0 {
		return nil, fmt.Errorf("%s: there is no .tf file in the module's own directory; correct its source", dir)
	}
	_, code, err := t.moduleBindings(module, config.Module{Package: packageName, Source: source, Version: version})
	return code, err
}
