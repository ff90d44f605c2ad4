package review

import (
	_ "embed"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/synth/backend"
)

// A blockType is a kind of block with its first label, such as resource aws_vpc.
type blockType struct{ kind, name string }

// A body is the schema of one block.
type body struct {
	provider *schema.Provider
	id       schema.BodyID
}

// Schemas knows which arguments providers and backends mark sensitive.
type Schemas struct {
	find   func(schema.Address) (*schema.Provider, error)
	sought map[requirement]bool
	bodies map[blockType][]body          // one for each version at hand
	listed map[blockType]map[string]bool // dotted paths
	typed  map[blockType]bool            // those whose list is complete
	holds  map[body]bool                 // whether there is a secret at any depth
}

// A requirement is a provider's name in one directory, and its source.
type requirement struct{ name, source string }

// unguessable has a line, "kind type path", for each argument that a common
// provider marks sensitive and whose name does not give it away. It serves when no
// schema is at hand. The tests write it, with -update.
//
//go:embed unguessable.txt
var unguessable string

// NewSchemas returns Schemas that call find for each provider in use. It
// returns nil for one that it does not know.
func NewSchemas(find func(schema.Address) (*schema.Provider, error)) *Schemas {
	s := &Schemas{
		find: find, sought: map[requirement]bool{},
		bodies: map[blockType][]body{}, listed: map[blockType]map[string]bool{},
		typed: map[blockType]bool{}, holds: map[body]bool{},
	}
	for _, settings := range backend.All() {
		for _, secret := range (expr.Secrets{}).Of(expr.StructOf(reflect.TypeOf(settings))) {
			s.list(blockType{"backend", settings.BackendType()}, secret)
		}
	}
	for line := range strings.Lines(unguessable) {
		words := strings.Fields(line)
		s.list(blockType{words[0], words[1]}, words[2])
	}
	return s
}

// require adds the schemas of the providers that the blocks of a directory use.
func (s *Schemas) require(d *model.Directory) error {
	for _, m := range d.Modules() {
		for _, b := range m.Blocks {
			if r, ok := m.ProviderOf(b); ok {
				if err := s.seek(requirement{r.Name, r.Source}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *Schemas) seek(r requirement) error {
	if s.sought[r] {
		return nil
	}
	s.sought[r] = true
	address, err := schema.ParseAddress(r.source)
	if err != nil {
		return nil // a bad source is the engine's to report
	}
	provider, err := s.find(address)
	if provider != nil {
		s.addProvider(r.name, provider)
	}
	return err
}

func (s *Schemas) addProvider(name string, provider *schema.Provider) {
	add := func(typ blockType, id schema.BodyID) { s.bodies[typ] = append(s.bodies[typ], body{provider, id}) }
	add(blockType{"provider", name}, provider.Config)
	for _, block := range provider.Blocks {
		add(blockType{block.Kind, block.Type}, block.Body)
	}
}

// AddBundle adds what a program's bindings say.
func (s *Schemas) AddBundle(b *bundle.Bundle) {
	for _, stack := range b.Stacks {
		for _, block := range stack.Blocks {
			name, _, _ := strings.Cut(strings.TrimPrefix(block.Address, block.Type+"."), ".")
			if block.Type == "module" {
				name = path.Join(stack.Dir, name)
			}
			typ := blockType{block.Type, name}
			s.typed[typ] = s.typed[typ] || block.Typed
			for _, secret := range block.Secrets {
				s.list(typ, secret)
			}
		}
	}
}

func (s *Schemas) list(typ blockType, secret string) {
	if s.listed[typ] == nil {
		s.listed[typ] = map[string]bool{}
	}
	s.listed[typ][secret] = true
}

// Suspects reports whether an argument of a block that has no schema may be a
// secret, by its name or as one of the common providers'. The names have dots between them.
func (s *Schemas) Suspects(b *model.Block, names string) bool {
	listed := s.listed[typeOf("", b)][names]
	// The list has only what neither guess finds, at any name of the path.
	isGuessed := func(name string) bool { return looksSecret(name) || looksDoubtful(name) }
	return listed || isSecretData(b, names) || slices.ContainsFunc(strings.Split(names, "."), isGuessed)
}

// lacks reports whether a block belongs to a provider whose schema is not at hand.
func (s *Schemas) lacks(b *model.Block) bool {
	_, hasProvider := b.ProviderConfig()
	typ := typeOf("", b)
	return hasProvider && s.bodies[typ] == nil && !s.typed[typ]
}

// describe says whether an argument is sensitive, is inside something
// sensitive or has room for it, and how many of its names a schema knows.
func (s *Schemas) describe(typ blockType, names []string) (sensitive bool, known int) {
	if typ.kind == schema.Action && len(names) > 0 && names[0] == "config" {
		names = names[1:]
		known = 1
	}
	dotted := strings.Join(names, ".") + "."
	for secret := range s.listed[typ] {
		sensitive = sensitive || strings.HasPrefix(dotted, secret+".") || strings.HasPrefix(secret, dotted)
	}
	deepest := 0
	for _, b := range s.bodies[typ] {
		marked, depth := s.follow(b, names)
		sensitive = sensitive || marked
		deepest = max(deepest, depth)
	}
	return sensitive, known + deepest
}

func (s *Schemas) follow(b body, names []string) (sensitive bool, known int) {
	for _, name := range names {
		fields := b.provider.Bodies[b.id]
		i, found := slices.BinarySearchFunc(fields, name, func(f schema.Field, name string) int { return strings.Compare(f.Name, name) })
		if !found {
			return false, known
		}
		known++
		if field := fields[i]; field.Is(schema.Sensitive|schema.WriteOnly) || field.Type.Leaf != schema.Object {
			return field.Is(schema.Sensitive | schema.WriteOnly), known
		}
		b.id = fields[i].Type.Body
	}
	return s.holdsSecret(b), known
}

func (s *Schemas) holdsSecret(b body) bool {
	holds, done := s.holds[b]
	if !done {
		holds = slices.ContainsFunc(b.provider.Bodies[b.id], func(f schema.Field) bool {
			return f.Is(schema.Sensitive|schema.WriteOnly) || f.Type.Leaf == schema.Object && s.holdsSecret(body{b.provider, f.Type.Body})
		})
		s.holds[b] = holds
	}
	return holds
}
