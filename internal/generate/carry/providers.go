package carry

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// bindings gives the importer the bindings that the project has, and makes those that it lacks.
type bindings struct {
	*run
	resolver *bindgen.Resolver
	loaded   map[string]func() (*bindgen.Bindings, error) // by package
	untyped  map[providerUse]bool                         // those that do without bindings

	withoutSchemas bool // every provider does without bindings

	// What the project gets if its new Go imports it:
	providers []*bindgen.Bindings
	modules   []project.Module
}

// A providerUse is a provider, by its source, in one directory.
type providerUse struct{ dir, source string }

func newBindings(r *run) *bindings {
	opts := r.Options.Options
	opts.Existing = project.ProvidersDir(r.Project.Dir)
	return &bindings{
		run: r, resolver: bindgen.NewResolver(opts),
		loaded: map[string]func() (*bindgen.Bindings, error){}, untyped: map[providerUse]bool{},
	}
}

// before returns the options for a sketch of what the Go synthesizes now.
func (b *bindings) before() importer.SketchOptions {
	return importer.SketchOptions{
		Provider: func(dir string, requirement bindgen.Requirement) (*bindgen.Bindings, error) {
			if b.withoutSchemas {
				return nil, bindgen.ErrNoSchema
			}
			found, err := b.inProject(dir, requirement)
			if found == nil && err == nil {
				b.untyped[providerUse{dir, requirement.Source}] = true
				return nil, bindgen.ErrNoSchema
			}
			return found, err
		},
		Module: b.moduleBefore,
	}
}

// after returns the options for a sketch of what the Go is to synthesize, once that of before is made.
func (b *bindings) after(renamed map[string]string) importer.SketchOptions {
	return importer.SketchOptions{
		Provider: func(dir string, requirement bindgen.Requirement) (*bindgen.Bindings, error) {
			dir = cmp.Or(renamed[dir], dir)
			if b.withoutSchemas || b.untyped[providerUse{dir, requirement.Source}] {
				return nil, bindgen.ErrNoSchema
			}
			if found, err := b.inProject(dir, requirement); found != nil || err != nil {
				return found, err
			}
			return b.newProvider(requirement)
		},
		Module: func(dir, name, source, version string) (*importer.ModuleTypes, bool) {
			return b.moduleAfter(dir, cmp.Or(renamed[dir], dir), name, source, version)
		},
	}
}

// inProject returns the project's bindings for a provider, or nil if it has none.
// A directory keeps the package that it uses, whatever version it comes to require.
func (b *bindings) inProject(dir string, requirement bindgen.Requirement) (*bindgen.Bindings, error) {
	address, err := schema.ParseAddress(requirement.Source)
	if err != nil {
		return nil, nil // the engine will say so
	}
	entries := slices.DeleteFunc(slices.Clone(b.Project.Providers), func(p config.Provider) bool {
		short, _ := bindgen.ShortSource(p.Source)
		return short != address.Short().String()
	})
	if version, isBundled := schema.BundledVersions[address.Short()]; isBundled && !b.hasPackage(address.Name) {
		entries = append(entries, config.Provider{Package: address.Name, Source: address.Short().String(), Version: version})
	}
	i := slices.IndexFunc(entries, func(p config.Provider) bool {
		return b.program.Imports(dir, gofiles.LibraryModule+"/providers/"+p.Package)
	})
	if i < 0 {
		i = slices.IndexFunc(entries, func(p config.Provider) bool { return b.Schemas != "" || requirement.AllowsMajorOf(p.Version) })
	}
	if i < 0 {
		return nil, nil
	}
	found, err := b.load(entries[i], requirement)
	if errors.Is(err, bindgen.ErrNoSchema) {
		b.lacksSchema = true
		b.warn("new Go for the provider %s cannot be typed: %v", entries[i].Source, err)
	}
	return found, err
}

func (b *bindings) hasPackage(name string) bool {
	return slices.ContainsFunc(b.Project.Providers, func(p config.Provider) bool { return p.Package == name })
}

// load returns the bindings of an entry of tfgo.hcl. If they are limited to some
// types, those of the edited files are added.
func (b *bindings) load(entry config.Provider, required bindgen.Requirement) (*bindgen.Bindings, error) {
	if b.loaded[entry.Package] == nil {
		b.loaded[entry.Package] = sync.OnceValues(func() (*bindgen.Bindings, error) { return b.generate(entry, required) })
	}
	return b.loaded[entry.Package]()
}

func (b *bindings) generate(entry config.Provider, required bindgen.Requirement) (*bindgen.Bindings, error) {
	if entry.Version == "" && b.Schemas == "" {
		// The bindings are from a file of schemas, which says no version.
		near, err := b.resolver.Resolve(b.ctx, required)
		if err != nil {
			return nil, err
		}
		entry.Version = near.Version
	}
	resolver := b.resolver
	if !b.hasPackage(entry.Package) {
		resolver = bindgen.NewResolver(bindgen.Options{}) // for the bundled schema
	}
	requirement := bindgen.Requirement{Source: entry.Source, Constraints: []string{entry.Version}}
	found, err := resolver.Types(b.ctx, requirement, entry.Package, entry.Resources)
	if err != nil {
		return nil, err
	}
	if len(entry.Resources) > 0 && len(b.blocksOutside(found)) > 0 {
		return b.widen(found, requirement)
	}
	return found, nil
}

// blocksOutside returns the edited blocks that seem to be a provider's, and that its bindings lack.
func (b *bindings) blocksOutside(limited *bindgen.Bindings) (blocks []hclwrite.Item) {
	prefix, _, _ := strings.Cut(limited.Name, "-") // google-beta has the types of google
	for _, item := range b.editedBlocks() {
		if len(item.Labels) == 2 && strings.HasPrefix(item.Labels[0], prefix) && limited.Block(item.Name, item.Labels[0]) == nil {
			blocks = append(blocks, item)
		}
	}
	return blocks
}

func (b *bindings) widen(limited *bindgen.Bindings, requirement bindgen.Requirement) (*bindgen.Bindings, error) {
	whole, err := b.resolver.Types(b.ctx, requirement, limited.Package, nil)
	if err != nil {
		return nil, err
	}
	types := slices.Clone(limited.Resources)
	for _, block := range b.blocksOutside(limited) {
		if whole.Block(block.Name, block.Labels[0]) != nil {
			types = append(types, block.Labels[0])
		}
	}
	if len(types) == len(limited.Resources) {
		return limited, nil
	}
	slices.Sort(types)
	wider, err := b.resolver.Get(b.ctx, requirement, limited.Package, slices.Compact(types))
	b.providers = append(b.providers, wider)
	return wider, err
}

// newProvider makes bindings for a provider, or for a major version of one, that the project lacks.
func (b *bindings) newProvider(requirement bindgen.Requirement) (*bindgen.Bindings, error) {
	found, err := b.resolver.Resolve(b.ctx, requirement)
	if err != nil {
		return nil, err
	}
	if name := found.Package; b.hasPackage(name) {
		major, _, _ := strings.Cut(found.Version, ".")
		name += major
		for n := 2; b.hasPackage(name); n++ {
			name = fmt.Sprintf("%s%sn%d", found.Package, major, n)
		}
		exact := bindgen.Requirement{Source: found.Source, Constraints: []string{found.Version}}
		if found, err = b.resolver.Types(b.ctx, exact, name, nil); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(b.providers, func(other *bindgen.Bindings) bool { return other.Package == found.Package }) {
		b.providers = append(b.providers, found)
	}
	return found, nil
}

// filesFor returns the files of the bindings that the project needs along with some changed Go.
func (b *bindings) filesFor(changed map[string][]byte) (map[string][]byte, error) {
	isUnused := func(importPath string) bool {
		for _, content := range changed {
			if bytes.Contains(content, []byte(strconv.Quote(importPath))) {
				return false
			}
		}
		return true
	}
	providers := slices.DeleteFunc(slices.Clone(b.providers), func(p *bindgen.Bindings) bool { return isUnused(p.ImportPath) })
	for i, p := range providers {
		if !b.hasPackage(p.Package) {
			var err error
			if providers[i], err = b.resolver.Trimmed(p); err != nil {
				return nil, err
			}
		}
	}
	modules := slices.DeleteFunc(slices.Clone(b.modules), func(m project.Module) bool {
		return isUnused(m.ImportPath()) && !slices.Contains(b.Project.Modules, m.Module)
	})
	return project.Additions(b.Project.Dir, providers, modules)
}
