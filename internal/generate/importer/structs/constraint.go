package structs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Constraint is a Terraform type as a Go type and the words that refine it.
type Constraint struct {
	Type     *gotype.Type
	Written  bool         // the Go type stands for a type that the HCL declares
	Hints    []string     // for the line breaks in its calls, outside any object
	Comments hclwrite.Gap // from places that the Go type has no like of
	words    []string
}

// Form returns the tf.Form that the constraint needs, or nil.
func (c *Constraint) Form() gocode.Code {
	switch words := strings.Join(c.words, ","); {
	case !c.Written:
		return gocode.TF("NoType")
	case words == "set":
		return gocode.TF("Set")
	case words != "":
		return gocode.String(words)
	}
	return nil
}

// Constraint reads a type expression, or returns nil if it is not one. Its structs
// are named after name, and belong to the block.
func (p *Package) Constraint(x hclwrite.Expr, owner *model.Block, name string) *Constraint {
	if model.ParseType(x) == nil {
		return nil
	}
	r := constraintReader{Package: p, result: &Constraint{Written: true}, owner: owner}
	r.result.Type, r.result.words = r.read(x, typeName{name, name, name})
	return r.result
}

// A typeName says what a type is the type of.
type typeName struct {
	full  string // with the names of the variable and of the enclosing attributes
	short string // with as few of those as make two words
	own   string // of the attribute alone
}

func (n typeName) element() typeName {
	return typeName{singular(n.full), singular(n.short), singular(n.own)}
}

func (n typeName) attribute(name string) typeName {
	inner := typeName{full: n.full + "_" + name, short: name, own: name}
	if !strings.Contains(name, "_") {
		inner.short = n.own + "_" + name
	}
	return inner
}

// fewFields is the size up to which two equal object types may be so by chance,
// as object({ enabled = bool }) is. They are one type only if they have one name.
const fewFields = 2

// A constraintReader reads a type expression that is known to be well formed.
type constraintReader struct {
	*Package
	result *Constraint
	owner  *model.Block
}

func (r constraintReader) read(x hclwrite.Expr, name typeName) (t *gotype.Type, words []string) {
	call, ok := x.(*hclwrite.Call)
	if !ok {
		return model.ParseType(x), nil
	}
	r.keepGaps(call.Name, &call.List)
	switch inner := call.Elements[0].X; call.Name {
	case "tuple":
		return r.readTuple(inner.(*hclwrite.Tuple), name)
	case "object":
		return r.readObject(inner.(*hclwrite.Object), name)
	}
	elem, words := r.read(call.Elements[0].X, name.element())
	switch {
	case call.Name == "map":
		return &gotype.Type{Kind: gotype.Map, Elem: elem}, words
	case call.Name == "set":
		return &gotype.Type{Kind: gotype.List, Elem: elem, Ordering: gotype.Set}, slices.Insert(words, 0, "set")
	case len(words) > 0:
		words = slices.Insert(words, 0, "list")
	}
	return &gotype.Type{Kind: gotype.List, Elem: elem, Ordering: gotype.Ordered}, words
}

// keepGaps saves the comments and line breaks of a call, which the Go type does not have.
func (r constraintReader) keepGaps(function string, list *hclwrite.List) {
	c := r.result
	keep := func(g hclwrite.Gap, punctuation byte) {
		c.Comments = c.Comments.Then(gocode.CommentLines(g))
		hint := layout.TypeBreak(function, punctuation)
		if g.Breaks() && function != "" && !slices.Contains(c.Hints, hint) {
			c.Hints = append(c.Hints, hint)
		}
	}
	punctuation := byte('(')
	for _, element := range list.Elements {
		keep(element.Before, punctuation)
		punctuation = ','
	}
	keep(list.Close, ')')
}

// declareFor returns the struct for an object or tuple type. Two are the same if
// they are spelled alike, since the struct holds their layout and comments too.
func (r constraintReader) declareFor(x hclwrite.Expr, fields int, name typeName) (d *Decl, isNew bool) {
	key := syntax.Print(x)
	if fields <= fewFields {
		key += name.own
	}
	if r.project.separate || r.reserved[singular(name.short)] {
		name.short = name.full
	}
	return r.declare(key, !defaultsRefer(x), r.owner, name.short, name.full)
}

// defaultsRefer reports whether a default inside a type refers to something, which
// the engines refuse but import keeps.
func defaultsRefer(x hclwrite.Expr) bool {
	refers := false
	for _, fallback := range model.Defaults(x) {
		model.Walk(*fallback, nil, func(part hclwrite.Expr, _ *model.Scope) bool {
			base, _ := syntax.Steps(part)
			refers = refers || syntax.IsVariable(base)
			return !refers
		})
	}
	return refers
}

func (r constraintReader) readTuple(x *hclwrite.Tuple, name typeName) (*gotype.Type, []string) {
	r.keepGaps("", &x.List)
	if len(x.Elements) == 0 {
		return anyType, []string{"tuple"}
	}
	d, isNew := r.declareFor(x, len(x.Elements), name)
	for i, element := range x.Elements {
		t, words := r.read(element.X, name.attribute(strconv.Itoa(i)))
		if isNew {
			d.Fields = append(d.Fields, &gotype.Field{Name: strconv.Itoa(i), Type: t})
			d.words = append(d.words, words)
		}
	}
	r.NameFields(d.Fields)
	return d.asType(), nil
}

func (r constraintReader) readObject(x *hclwrite.Object, name typeName) (*gotype.Type, []string) {
	if len(x.Entries) == 0 {
		r.result.Comments = r.result.Comments.Then(gocode.CommentLines(x.Close))
		return anyType, []string{"object"}
	}
	d, isNew := r.declareFor(x, len(x.Entries), name)
	if isNew {
		d.written = x
	}
	// The fields of a known type are read too, for the comments that its struct cannot hold.
	outerHints := r.result.Hints
	for i, entry := range x.Entries {
		r.result.Hints = nil
		constraint, fallback, isOptional := model.Optional(entry.Value)
		if isOptional {
			r.keepGaps("optional", &entry.Value.(*hclwrite.Call).List)
		}
		t, words := r.read(constraint, name.attribute(syntax.Word(entry.Key)))
		if !isNew {
			continue
		}
		if isOptional {
			words = slices.Insert(words, 0, "optional")
		}
		d.Fields = append(d.Fields, &gotype.Field{Name: syntax.Word(entry.Key), Type: t, Optional: isOptional})
		d.words = append(d.words, words)
		d.hints = append(d.hints, r.result.Hints)
		if fallback != nil {
			d.setDefault(i, *fallback)
		}
	}
	r.result.Hints = outerHints
	r.NameFields(d.Fields, "Defaults")
	return d.asType(), nil
}

func (d *Decl) setDefault(field int, value hclwrite.Expr) {
	if d.Defaults == nil {
		d.Defaults = make([]hclwrite.Expr, len(d.written.Entries))
	}
	d.Defaults[field] = value
}
