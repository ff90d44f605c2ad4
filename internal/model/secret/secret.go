// Package secret follows literals into the places that a schema, a module or
// the language marks as sensitive. Such a literal would be committed for all to read.
package secret

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Place is a part of an argument that holds a secret.
type Place struct {
	Block *model.Block // as it is written
	Item  *hclwrite.Item
	Slot  *hclwrite.Expr // the item's value, or a part of it
	Name  string         // how messages call it
}

// A Literal is a string in the configuration that reaches a Place.
type Literal struct {
	Block *model.Block // in which it is written: that of the place, a local or a variable
	Item  *hclwrite.Item
	// Slot holds the literal, or the template or call that it is a part of.
	Slot *hclwrite.Expr

	Reaches Place
}

// Literals returns every literal of a directory that reaches a sensitive place.
func Literals(d *model.Directory) []Literal { return Follow(d, Places(d), nil) }

// Places returns the sensitive places of a directory.
func Places(d *model.Directory) []Place { return placesOf(d, takenSecrets{}) }

func placesOf(d *model.Directory, taken takenSecrets) []Place {
	var places []Place
	schemas := sensitiveSchemas{}
	for _, f := range d.Files {
		m := d.ModuleOf(f)
		for _, b := range f.Blocks {
			if schemas.has(b.Schema.Arguments) {
				places = appendArguments(places, b)
			}
			places = appendOthers(places, m, b, taken)
		}
	}
	return places
}

// sensitiveSchemas remembers which structs have a sensitive field, at any depth.
type sensitiveSchemas map[*gotype.Struct]bool

func (known sensitiveSchemas) has(s *gotype.Struct) bool {
	found, isKnown := known[s]
	if isKnown || s == nil {
		return found
	}
	known[s] = true // a struct that contains itself is searched in full
	known[s] = slices.ContainsFunc(s.Fields, func(f *gotype.Field) bool {
		return f.Sensitive || known.has(gotype.StructIn(f.Type)) || slices.ContainsFunc(slices.Collect(maps.Values(f.Variants)), known.has)
	})
	return known[s]
}

// appendArguments appends the places that the block's schema calls sensitive.
func appendArguments(places []Place, b *model.Block) []Place {
	b.Members(func(member *model.Member) {
		if item := member.Item; member.Field != nil && item.Body == nil {
			inField(&item.Value, member.Field, member.Path, func(slot *hclwrite.Expr, name string) {
				places = append(places, Place{Block: b, Item: item, Slot: slot, Name: name})
			})
		}
	})
	return places
}

// appendOthers appends the places that the language or a called module makes sensitive.
func appendOthers(places []Place, m *model.Module, b *model.Block, taken takenSecrets) []Place {
	if b.Kind != "variable" && b.Kind != "module" && b.Kind != "import" {
		return places
	}
	add := func(item *hclwrite.Item, slot *hclwrite.Expr, name string) {
		places = append(places, Place{Block: b, Item: item, Slot: slot, Name: name})
	}
	merged := b
	if found := m.Lookup(b.Address); found != nil {
		merged = found
	}
	switch {
	case b.Kind == "variable" && merged.IsTrue("sensitive"):
		if item := syntax.Find(b.Body, "default"); item != nil {
			add(item, &item.Value, item.Name)
		}
		for _, fallback := range model.Defaults(b.Argument("type")) {
			add(syntax.Find(b.Body, "type"), fallback, "the default of an attribute")
		}
	case b.Kind == "module" && m.Callee(merged) != nil:
		callee := m.Callee(merged)
		for _, input := range b.Inputs() {
			if taken.has(callee, input.Name) {
				add(input, &input.Value, input.Name)
			}
		}
	case b.Kind == "import" && importsItsSecret(b):
		if item := syntax.Find(b.Body, "id"); item != nil {
			add(item, &item.Value, "the ID of this resource")
		}
	}
	return places
}

// takenSecrets remembers the variables that each module passes to a sensitive place.
type takenSecrets map[*model.Directory]map[string]bool

// has reports whether an input of a module is a secret: its variable says so, or
// its name does and the module passes it to a sensitive place.
func (known takenSecrets) has(callee *model.Module, input string) bool {
	variable := callee.Lookup("var." + input)
	switch {
	case variable == nil:
		return false
	case variable.IsTrue("sensitive"):
		return true
	case !IsSecretName(input):
		return false
	}
	d := callee.Directory
	if _, isKnown := known[d]; !isKnown {
		known[d] = nil // a module may call itself
		known[d] = trace(d, placesOf(d, known), nil).variables
	}
	return known[d][variable.Address]
}

// inField calls found for the value of a field if that is sensitive, and else
// for each sensitive attribute of the objects that are written in it.
func inField(slot *hclwrite.Expr, field *gotype.Field, path []string, found func(slot *hclwrite.Expr, name string)) {
	if field.Sensitive {
		found(slot, strings.Join(path, "."))
		return
	}
	attributes := gotype.StructIn(field.Type)
	if attributes == nil {
		return
	}
	hclwrite.Walk(*slot, func(x hclwrite.Expr) bool {
		object, ok := x.(*hclwrite.Object)
		if !ok {
			return true
		}
		isOfStruct := false
		for i := range object.Entries {
			entry := &object.Entries[i]
			key, _ := syntax.Key(entry.Key)
			if inner := attributes.Field(key); inner != nil {
				isOfStruct = true
				inField(&entry.Value, inner, append(slices.Clip(path), key), found)
			}
		}
		return !isOfStruct // else it is a map of such objects
	})
}

// importedBySecret lists the types of resource whose ID, for an import, is the secret itself.
var importedBySecret = []string{"random_password", "random_bytes"}

func importsItsSecret(b *model.Block) bool {
	target, ok := model.ParseEndpoint(b.Argument("to"))
	return ok && slices.ContainsFunc(importedBySecret, target[len(target)-1].HasType)
}
