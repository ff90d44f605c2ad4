package importer

import (
	"cmp"
	"path"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/fold"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/project"
)

// namePackages gives each directory a package whose path mirrors its own, as far
// as Go allows. The packages for what directories share take names that are left.
func (t *tree) namePackages() {
	module := t.options.Module
	paths := map[string]string{".": module}
	taken := map[string]gocode.Names{".": {}} // by parent directory
	isUsable := func(name string) bool { return gocode.IsPackageName(name) && name != "root" }
	var pathOf func(dir string) string
	pathOf = func(dir string) string {
		if paths[dir] == "" {
			parent, name := path.Dir(dir), naming.Package(path.Base(dir))
			if taken[parent] == nil {
				taken[parent] = gocode.Names{}
			}
			paths[dir] = pathOf(parent) + "/" + taken[parent].TakeIf(isUsable, name, name+"dir")
		}
		return paths[dir]
	}
	for _, d := range t.dirs {
		d.ImportPath = pathOf(d.Path)
		if d.Path == "." {
			d.ImportPath += "/root"
		}
	}

	t.sharedPath = module + "/" + taken["."].Take("shared", "common", "folded")
	typesPath := module + "/" + taken["."].Take("types", "objects")
	if len(t.dirs) == 1 || t.decideModule != nil {
		typesPath = ""
	}
	t.project = translate.NewProject(module, typesPath)
	t.project.Restyle = t.options.Restyle
	if t.separateTypes {
		t.project.Structs.Separate()
	}
}

// goPath returns the slash-separated path in the project of a file of a package.
func (t *tree) goPath(importPath, name string) string {
	return strings.TrimPrefix(importPath+"/"+name, t.options.Module+"/")
}

// spec returns the project for the directories that were translated.
func (t *tree) spec() (project.Spec, error) {
	files := map[string]*gocode.File{"main.go": t.mainFile()}
	if types := t.project.TypesFile(); types != nil {
		files[t.goPath(types.Path, "types.go")] = types
	}
	t.share()
	for _, shared := range t.shared {
		for name, file := range shared.Files {
			files[t.goPath(shared.ImportPath, name)] = file
		}
	}
	for _, d := range t.imported() {
		files[t.goPath(d.ImportPath, "stack.go")] = d.pkg.StackFile()
		referenced := d.pkg.Referenced()
		for _, f := range d.pkg.Files {
			if f.GoName != "" {
				files[t.goPath(d.ImportPath, f.GoName)] = f.GoFile(referenced)
			}
		}
	}
	printed, err := printAll(files)
	return project.Spec{Module: t.options.Module, Bindings: t.bindings, Modules: t.modules, Files: printed}, err
}

// share moves what directories have in common into packages of its own: linked
// files always, and the rest on request. Otherwise it works out what that would save.
func (t *tree) share() {
	var packages []*translate.Package
	for _, d := range t.imported() {
		packages = append(packages, d.pkg)
	}
	plan := fold.NewPlan(packages, !t.options.Restyle)
	plan.Links()
	linked, before := len(plan.Groups), plan.Size()
	plan.Alike()
	if folded := plan.Groups[linked:]; len(folded) > 0 {
		t.folding = &Folding{Done: t.options.Fold, Functions: len(folded), Saved: Share{Part: before - plan.Size(), Whole: before}}
	}
	if !t.options.Fold {
		plan.Groups = plan.Groups[:linked]
	}
	t.shared = plan.Apply(t.project, t.sharedPath)
}

func printAll(files map[string]*gocode.File) (map[string][]byte, error) {
	printed := map[string][]byte{}
	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	for name, file := range files {
		group.Go(func() error {
			code, err := file.Bytes()
			mu.Lock()
			defer mu.Unlock()
			printed[name] = code
			return err
		})
	}
	err := group.Wait()
	return printed, err
}

func (t *tree) mainFile() *gocode.File {
	names, taken := map[string]string{}, gocode.Names{}
	call := &gocode.List{Head: gocode.Synth("Main"), Brackets: "()", Close: hclwrite.LineBreak}
	for _, d := range t.imported() {
		name := path.Base(d.ImportPath)
		names[d.ImportPath] = taken.TakeIf(gocode.IsPlainName, name, naming.Package(path.Base(path.Dir(d.ImportPath)))+name)
		call.Items = append(call.Items, gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Ident{Package: d.ImportPath, Name: "Stack"}})
	}
	return &gocode.File{
		Head: "// This program writes the Terraform files. Run it with \"tfgo synth\" or \"go run .\".\n", Package: "main", Path: t.options.Module,
		ImportName: func(importPath string) string { return cmp.Or(names[importPath], path.Base(importPath)) },
		Decls:      []gocode.Decl{{Code: gocode.Seq{gocode.Text("func main() {\n"), call, gocode.Text("\n}")}}},
	}
}
