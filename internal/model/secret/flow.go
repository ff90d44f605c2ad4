package secret

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// Follow returns the literals that reach some places, each once. It passes over
// the expressions in allowed, which their author has called plain text.
func Follow(d *model.Directory, places []Place, allowed map[hclwrite.Expr]bool) []Literal {
	return trace(d, places, allowed).literals
}

func trace(d *model.Directory, places []Place, allowed map[hclwrite.Expr]bool) *flow {
	f := &flow{
		allowed: allowed, variables: map[string]bool{}, seen: map[visit]bool{},
		reported: map[*hclwrite.Expr]bool{}, makeups: map[*model.Block]makeup{}, members: map[*model.Block]members{},
	}
	for _, place := range places {
		f.module = d.ModuleOf(place.Block.File)
		f.place = place
		f.follow(value{block: place.Block, item: place.Item, slot: place.Slot, scope: f.scopeOf(place)})
	}
	return f
}

// A flow traces values back from sensitive places to where they are written.
type flow struct {
	allowed   map[hclwrite.Expr]bool
	literals  []Literal
	variables map[string]bool // the addresses of those whose whole value is a secret

	module *model.Module
	place  Place // that is being traced

	seen     map[visit]bool
	reported map[*hclwrite.Expr]bool
	makeups  map[*model.Block]makeup // of locals
	members  map[*model.Block]members
}

// A value is an expression on the way to a sensitive place.
type value struct {
	block *model.Block
	item  *hclwrite.Item
	slot  *hclwrite.Expr
	scope *model.Scope
	// path selects the part of the expression that goes on. An empty name stands for any element.
	path []string
	// inDocument is set inside a document such as JSON, where only what has a
	// name such as password is taken for a secret.
	inDocument bool
}

type visit struct {
	slot       *hclwrite.Expr
	path       string
	inDocument bool
}

// at returns the same value, at a part of its expression.
func (v value) at(slot *hclwrite.Expr) value {
	v.slot = slot
	return v
}

func (f *flow) report(v value) {
	if !f.reported[v.slot] {
		f.reported[v.slot] = true
		f.literals = append(f.literals, Literal{Block: v.block, Item: v.item, Slot: v.slot, Reaches: f.place})
	}
}

// maxPath ends the search in a local that refers to a part of itself.
const maxPath = 32

func (f *flow) follow(v value) {
	key := visit{v.slot, strings.Join(v.path, "\x00"), v.inDocument}
	if f.seen[key] || len(v.path) > maxPath || f.allowed[*v.slot] {
		return
	}
	f.seen[key] = true
	switch x := (*v.slot).(type) {
	case hclwrite.Text:
		f.followText(v, []hclwrite.Part{x})
	case *hclwrite.Template:
		f.followText(v, x.Parts)
	case *hclwrite.Paren:
		f.follow(v.at(&x.X))
	case *hclwrite.Conditional:
		f.follow(v.at(&x.Then.X))
		f.follow(v.at(&x.Else.X))
	case *hclwrite.Tuple:
		f.followTuple(v, x)
	case *hclwrite.Object:
		f.followObject(v, x)
	case *hclwrite.Call:
		f.followCall(v, x)
	case *hclwrite.For:
		f.followFor(v, x)
	case *hclwrite.Name, *hclwrite.Attr, *hclwrite.Index:
		f.followReference(v)
	}
}

func (f *flow) followFor(v value, loop *hclwrite.For) {
	element, _ := v.member("", &loop.Value)
	element.scope = v.scope.InLoop(&loop.Loop)
	f.follow(element)
}

// member returns the value of one element or attribute, unless the path selects another.
func (v value) member(name string, slot *hclwrite.Expr) (member value, selected bool) {
	if len(v.path) == 0 {
		return v.at(slot), true
	}
	selected = v.path[0] == "" || name == "" || name == v.path[0]
	v.path = v.path[1:]
	return v.at(slot), selected
}

func (f *flow) followTuple(v value, tuple *hclwrite.Tuple) {
	for i := range tuple.Elements {
		if element, selected := v.member(strconv.Itoa(i), &tuple.Elements[i].X); selected {
			f.follow(element)
		}
	}
}

func (f *flow) followObject(v value, object *hclwrite.Object) {
	for i := range object.Entries {
		key, _ := syntax.Key(object.Entries[i].Key)
		if attribute, selected := v.member(key, &object.Entries[i].Value); selected {
			attribute.inDocument = v.inDocument && !holdsSecret(object, key)
			f.follow(attribute)
		}
	}
}

// holdsSecret reports whether the name of an attribute marks it as a secret. In
// { name = "DB_PASSWORD", value = "x" }, the name beside it does.
func holdsSecret(object *hclwrite.Object, key string) bool {
	if strings.EqualFold(key, "value") {
		key, _ = syntax.Text(syntax.Entry(object, "name"))
	}
	return IsSecretName(key)
}

// The functions that a secret passes through.
var (
	// revealing ones give their arguments, or one of them, in another form.
	revealing = []string{
		"sensitive", "nonsensitive", "tostring", "tolist", "tomap", "toset", "base64encode", "base64decode", "base64gzip",
		"urlencode", "trimspace", "chomp", "coalesce", "try", "merge", "concat",
	}
	// composing ones make a document of their arguments.
	composing = []string{"jsonencode", "yamlencode", "format", "join", "templatefile", "templatestring"}
)

func (f *flow) followCall(v value, call *hclwrite.Call) {
	arguments := call.Elements
	switch name := model.FunctionName(call); {
	case name == "lookup" && len(arguments) >= 2:
		key, _ := syntax.Text(arguments[1].X)
		mapping := v.at(&arguments[0].X)
		mapping.path = append([]string{key}, v.path...)
		f.follow(mapping)
		arguments = arguments[2:]
	case name == "element" && len(arguments) == 2, name == "one" && len(arguments) == 1:
		v.path = append([]string{""}, v.path...)
		arguments = arguments[:1]
	case slices.Contains(composing, name):
		if !v.inDocument && f.makeupOf(call) == literalsOnly {
			f.report(v) // with nothing else in it, the document is itself the secret
			return
		}
		v.inDocument = true
	case !slices.Contains(revealing, name):
		return
	}
	for i := range arguments {
		f.follow(v.at(&arguments[i].X))
	}
}
