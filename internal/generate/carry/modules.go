package carry

import (
	"bytes"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// localDir returns the path under the output root of a module with bindings, or "" if it is not local.
func localDir(m config.Module) string {
	if !language.IsLocalSource(m.Source) {
		return ""
	}
	return path.Clean(m.Source)
}

// isModule reports whether the source of a call in a directory leads to some version of a module.
func isModule(m config.Module, dir, source string) bool {
	if language.IsLocalSource(source) {
		return localDir(m) == path.Join(dir, source)
	}
	own, _, _ := strings.Cut(m.Source, "?")
	other, _, _ := strings.Cut(source, "?")
	return own == other
}

// calledWith returns the module through whose bindings the Go makes a call, and whether it makes it untyped.
func (b *bindings) calledWith(dir, name string) (module *config.Module, untyped bool) {
	importPath, function := b.program.Constructor(dir, "module."+name)
	for i, m := range b.Project.Modules {
		if (project.Module{Module: m}).ImportPath() == importPath {
			return &b.Project.Modules[i], false
		}
	}
	return nil, importPath == gotype.SynthPath && function == "Module"
}

func (b *bindings) moduleBefore(dir, name, _, _ string) (*importer.ModuleTypes, bool) {
	module, untyped := b.calledWith(dir, name)
	if module == nil {
		return nil, untyped
	}
	return b.typesInProject(*module), true
}

// moduleAfter keeps the form of a call that the Go has. A new one gets the
// bindings that the project has for its module, or those of the installed module.
func (b *bindings) moduleAfter(dir, oldDir, name, source, version string) (*importer.ModuleTypes, bool) {
	module, untyped := b.calledWith(oldDir, name)
	switch {
	case untyped || source == "":
		return nil, true
	case module != nil && isModule(*module, dir, source):
		return b.latestTypes(*module), true
	case language.IsLocalSource(source) && len(byDirectory(b.wanted)[path.Join(dir, source)]) > 0:
		return nil, false
	}
	known := slices.Clone(b.Project.Modules)
	for _, m := range b.modules {
		known = append(known, m.Module)
	}
	for _, m := range known {
		if isModule(m, dir, source) && (language.IsLocalSource(source) || m.Source == source && m.Version == version) {
			return b.latestTypes(m), true
		}
	}
	installed := b.installed(dir, name)
	if installed == "" || language.IsLocalSource(source) {
		return nil, true
	}
	m := config.Module{Package: naming.Package(name) + "mod", Source: source, Version: version}
	for n := 2; slices.ContainsFunc(known, func(other config.Module) bool { return other.Package == m.Package }); n++ {
		m.Package = naming.Package(name) + "mod" + strconv.Itoa(n)
	}
	code, err := importer.ModuleBindings(b.ctx, b.Options.Options, installed, m.Package, source, version)
	if err != nil {
		return nil, true // the call is written untyped, and reported as such
	}
	b.modules = append(b.modules, project.Module{Module: m, Code: code})
	return b.latestTypes(m), true
}

// installed returns the folder in which init has put the module of a call, or "".
func (b *bindings) installed(dir, name string) (folder string) {
	loader := &load.Loader{Root: b.root, DataDir: os.Getenv("TF_DATA_DIR")}
	for _, root := range b.withCallers([]string{dir}) {
		loader.Tree(root).Walk(func(n *load.Node) {
			if n.Module != nil && n.Parent != nil && n.Parent.Dir == dir && n.Call.Name() == name {
				folder = loader.DiskPath(n.Dir)
			}
		})
	}
	return folder
}

func (b *bindings) typesInProject(m config.Module) *importer.ModuleTypes {
	code, _ := project.ModuleCode(b.Project.Dir, m) // without it, calls are untyped
	return readModuleTypes(project.Module{Module: m, Code: code})
}

func (b *bindings) latestTypes(m config.Module) *importer.ModuleTypes {
	if i := slices.IndexFunc(b.modules, func(made project.Module) bool { return made.Module == m }); i >= 0 {
		return readModuleTypes(b.modules[i])
	}
	return b.typesInProject(m)
}

// refreshModules makes new bindings for the local modules in HCL whose variables or
// outputs have changed, and returns the stacks that call them.
func (b *bindings) refreshModules(s scope) (callers []string) {
	for _, m := range b.Project.Modules {
		dir := localDir(m)
		if dir == "" {
			continue
		}
		module := project.Module{Module: m}
		var users []string
		for _, stack := range b.bundle.Stacks {
			if b.program.Imports(stack.Dir, module.ImportPath()) {
				users = append(users, stack.Dir)
			}
		}
		if !s.has(dir) && !slices.ContainsFunc(users, s.has) {
			continue
		}
		var err error
		if module.Code, err = importer.ModuleBindings(b.ctx, b.Options.Options, b.locate(dir), m.Package, m.Source, m.Version); err != nil {
			b.warn("the bindings of the module %s stay as they are: %v", m.Source, err)
		} else if old, _ := project.ModuleCode(b.Project.Dir, m); !bytes.Equal(old, module.Code) {
			b.modules = append(b.modules, module)
			callers = append(callers, users...)
		}
	}
	return callers
}
