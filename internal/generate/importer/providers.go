package importer

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
)

// readRequirements collects what the terraform blocks say about providers.
func (d *directory) readRequirements() {
	for _, f := range d.files {
		body := f.body
		if f.json != nil {
			body = d.jsonBody(f, "terraform")
		}
		for _, block := range body.Items {
			if block.Name != "terraform" || block.Body == nil {
				continue
			}
			for _, required := range block.Body.Items {
				if required.Name == "required_providers" && required.Body != nil {
					for _, item := range required.Body.Items {
						d.require(item.Name, item.Value)
					}
				}
			}
		}
	}
}

func (d *directory) requirement(name string) *bindgen.Requirement {
	if d.requirements[name] == nil {
		d.requirements[name] = &bindgen.Requirement{Source: name}
		if name == "terraform" {
			d.requirements[name].Source = "terraform.io/builtin/terraform"
		}
	}
	return d.requirements[name]
}

func (d *directory) require(name string, x hclwrite.Expr) {
	requirement := d.requirement(name)
	if version, ok := literalText(x); ok {
		requirement.Constraints = append(requirement.Constraints, version)
	}
	settings, _ := x.(*hclwrite.Object)
	if settings == nil {
		return
	}
	for _, entry := range settings.Entries {
		key, _ := keyText(entry.Key)
		switch text, isText := literalText(entry.Value); {
		case key == "source" && isText:
			requirement.Source = text
		case key == "version" && isText:
			requirement.Constraints = append(requirement.Constraints, text)
		case key == "configuration_aliases":
			aliases, _ := elements(entry.Value)
			for _, alias := range aliases {
				address, _ := staticAddress(alias)
				d.aliases[address] = true
			}
		}
	}
}

// provider returns the bindings of the provider with a local name, or nil.
func (d *directory) provider(name string) *bindgen.Bindings {
	if b, known := d.bindings[name]; known {
		return b
	}
	d.bindings[name] = nil
	requirement := *d.requirement(name)
	source, err := bindgen.ShortSource(requirement.Source)
	if err != nil {
		return nil // the engine will say so
	}
	locked, err := bindgen.LockedVersions(d.diskPath())
	if err != nil {
		d.errs = append(d.errs, err)
		return nil
	}
	requirement.Locked = locked[source]
	b, err := d.resolveProvider(requirement)
	switch {
	case errors.Is(err, bindgen.ErrNoSchema):
		d.notes = append(d.notes, Note{Kind: NoSchema, File: filepath.ToSlash(d.diskPath()), Text: err.Error()})
		return nil
	case err != nil:
		d.errs = append(d.errs, err)
		return nil
	}
	if !slices.Contains(d.tree.bindings, b) {
		d.tree.bindings = append(d.tree.bindings, b)
	}
	d.bindings[name] = b
	d.imports[d.tree.importName(b.ImportPath, b.Package)] = true
	return b
}

// resourceBinding returns the bindings for a resource, a data source or the like.
// A provider with no schema, such as google-beta, may borrow those that the
// type's prefix names.
func (d *directory) resourceBinding(kind, resourceType, providerName string) (*bindgen.Bindings, *bindgen.Block) {
	prefix, _, _ := strings.Cut(resourceType, "_")
	for _, name := range []string{providerName, prefix} {
		if name == "" {
			continue
		}
		if b := d.provider(name); b != nil {
			return b, b.Block(kind, resourceType)
		}
	}
	return nil, nil
}

// bind finds the bindings or the module of each declaration.
func (d *directory) bind() {
	for _, dl := range d.decls {
		switch dl.kind {
		case "resource", "data", "ephemeral", "action":
			base, _ := splitSteps(argument(dl.item.Body, "provider"))
			dl.bindings, dl.binding = d.resourceBinding(dl.kind, dl.item.Labels[0], word(base))
		case "provider":
			if b := d.provider(dl.item.Labels[0]); b != nil && b.Name == dl.item.Labels[0] {
				dl.bindings = b
			}
		case "module":
			d.bindModule(dl)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.requirements)) {
		// Only a provider's functions are left that could need its bindings.
		if slices.ContainsFunc(d.files, func(f *file) bool { return strings.Contains(string(f.text), "provider::"+name+"::") }) {
			d.provider(name)
		}
	}
}
