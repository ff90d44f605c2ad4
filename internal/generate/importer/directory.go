package importer

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A directory is one Terraform module, and becomes one Go package.
type directory struct {
	tree       *tree
	path       string // slash-separated, under the root
	importPath string
	files      []*file
	decls      []*decl
	byAddress  map[string]*decl
	errs       []error
	notes      []Note
	state      progress

	requirements map[string]*bindgen.Requirement // by local name
	bindings     map[string]*bindgen.Bindings    // by local name; nil if there are none
	aliases      map[string]bool                 // the provider configurations that callers pass in
	imports      map[string]bool                 // the names of packages that its Go may use
	types        typeSet
	inferred     map[hclwrite.Expr]*gotype.Type
	records      map[*hclwrite.Object]record
	api          *moduleAPI // set once another directory calls it

	allArguments, typedArguments int // of resources and data sources
}

type progress uint8

const (
	notStarted progress = iota
	underWay
	done
)

// A decl is a top-level block, one local value, or the data source of a check.
type decl struct {
	file    *file
	item    *hclwrite.Item
	kind    string // the block's type, or "local"
	address string
	partial bool // it overrides a block, or one overrides it

	name       *gocode.Name
	referenced bool
	binding    *bindgen.Block
	bindings   *bindgen.Bindings
	callee     *moduleAPI
	constraint *constraint  // of a variable
	typ        *gotype.Type // of one instance
	inferring  bool
	when       string           // "When" or "Unless" if its Go variable is the one instance that such a call returns
	ordering   *gotype.Ordering // of a local

	code   gocode.Code
	strays hclwrite.Gap // comments to write before it
	edges  []*edge
	visit  progress
}

func newDirectory(t *tree, name string) *directory {
	return &directory{
		tree: t, path: name, byAddress: map[string]*decl{},
		requirements: map[string]*bindgen.Requirement{}, bindings: map[string]*bindgen.Bindings{},
		aliases: map[string]bool{}, imports: map[string]bool{}, types: newTypeSet(),
		inferred: map[hclwrite.Expr]*gotype.Type{}, records: map[*hclwrite.Object]record{},
	}
}

func (d *directory) diskPath() string { return filepath.Join(d.tree.root, filepath.FromSlash(d.path)) }

func (d *directory) segments() []string {
	if d.path == "." {
		return nil
	}
	return strings.Split(d.path, "/")
}

// fail records why the directory cannot be imported. The file may be nil and the line 0.
func (d *directory) fail(f *file, line int, format string, args ...any) {
	where := d.diskPath()
	if f != nil {
		where = f.path()
	}
	if line > 0 {
		where = fmt.Sprintf("%s:%d", where, line)
	}
	d.errs = append(d.errs, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
}

func (d *directory) declare() {
	for _, f := range d.files {
		for i := range f.body.Items {
			d.declareItem(f, &f.body.Items[i])
		}
	}
	for _, dl := range d.decls {
		if base := d.byAddress[dl.address]; hclfile.IsOverride(dl.file.name) && base != nil {
			base.partial = true
		}
	}
}

func (d *directory) declareItem(f *file, item *hclwrite.Item) {
	switch {
	case item.Body == nil:
		d.fail(f, item.Source, "the argument %s stands outside any block; move it into one, or into a .tfvars file", item.Name)
	case item.Name == "locals" && len(item.Labels) == 0 && len(item.Body.Items) > 0:
		for i := range item.Body.Items {
			if local := &item.Body.Items[i]; local.Body != nil {
				d.fail(f, local.Source, "a locals block cannot hold the block %s; write %s = { ... }", local.Name, local.Name)
			} else {
				d.add(&decl{file: f, item: local, kind: "local", address: "local." + local.Name})
			}
		}
	default:
		if data := scopedData(item); data != nil {
			d.declareItem(f, data)
		}
		dl := &decl{file: f, item: item, kind: item.Name}
		if labels, known := model.TopLevelLabels[item.Name]; !known || labels != len(item.Labels) || item.Name == "locals" {
			dl.kind = unknownKind
		} else if alias, ok := literalText(argument(item.Body, "alias")); ok && dl.kind == "provider" && alias != "" {
			dl.address = expr.AddressOf(dl.kind, []string{item.Labels[0], alias})
		} else {
			dl.address = expr.AddressOf(dl.kind, item.Labels)
		}
		d.add(dl)
	}
}

// unknownKind is the kind of a block that has no typed form.
const unknownKind = "?"

// scopedData returns the data source inside a check block, or nil.
func scopedData(check *hclwrite.Item) *hclwrite.Item {
	if check.Name != "check" || len(check.Labels) != 1 {
		return nil
	}
	var found []*hclwrite.Item
	for i, item := range check.Body.Items {
		if item.Name == "data" {
			found = append(found, &check.Body.Items[i])
		}
	}
	if len(found) != 1 || len(found[0].Labels) != 2 || repetition(found[0].Body) != nil {
		return nil
	}
	return found[0]
}

func (d *directory) add(dl *decl) {
	dl.partial = hclfile.IsOverride(dl.file.name)
	if repeat := dl.repetition(); repeat != nil && repeat.Name == "count" {
		dl.when = conditionalCount(dl.item.Body)
	}
	d.decls, dl.file.decls = append(d.decls, dl), append(dl.file.decls, dl)
	if dl.address == "" || dl.partial {
		return
	}
	switch first := d.byAddress[dl.address]; {
	case first == nil:
		d.byAddress[dl.address] = dl
	case d.loadedTogether(first.file, dl.file):
		d.fail(dl.file, dl.item.Source, "%s is already declared at %s:%d; remove or rename one of the two", dl.address, first.file.path(), first.item.Source)
	}
}

func (d *directory) loadedTogether(a, b *file) bool {
	return hclfile.LoadedTogether(a.name, b.name, func(name string) bool {
		return slices.ContainsFunc(d.files, func(f *file) bool { return f.name == name })
	})
}

// callee returns the directory that a local source leads to, if it is imported.
func (d *directory) callee(source string) *directory {
	other := d.tree.byPath[path.Join(d.path, source)]
	if other == nil || !expr.IsLocalSource(source) {
		return nil
	}
	if other.translate(); other.state != done || len(other.errs) > 0 {
		return nil
	}
	return other
}
