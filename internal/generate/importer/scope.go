package importer

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A scope is a name that a loop or a block binds, inside an outer scope.
type scope struct {
	outer *scope
	name  string // in HCL; "" for the element of a splat
	role  role
	typ   *gotype.Type

	param          *gocode.Name // nil while only types are inferred, and for self
	used, captures bool
}

type role uint8

const (
	loopVariable    role = iota
	eachVariable         // has a key and a value; typ is that of the value
	elementVariable      // an eachVariable of which Go has only the value
	countVariable        // has an index
	selfVariable
)

func (s *scope) lookup(name string) *scope {
	for s != nil && s.name != name {
		s = s.outer
	}
	return s
}

// A target is what a chain of steps starts with, once its first names are understood.
type target struct {
	variable *scope
	field    string // of an eachVariable: Key or Value
	decl     *decl
	address  string // if there is no variable
	typ      *gotype.Type
	steps    []hclwrite.Expr // that remain
}

// resolve finds what a name refers to. A nil name is the element of a splat.
func (d *directory) resolve(root hclwrite.Expr, steps []hclwrite.Expr, in *scope) target {
	names := []string{word(root)}
	for _, step := range steps[:min(len(steps), expr.AddressLength(names[0])-1)] {
		attr, ok := step.(*hclwrite.Attr)
		if !ok {
			break
		}
		names = append(names, attr.Name)
	}
	address := strings.Join(names, ".")
	switch v := in.lookup(names[0]); {
	case v == nil:
	case v.role == eachVariable && len(names) > 1 && names[1] == "key":
		return target{variable: v, field: "Key", typ: stringType, steps: steps[1:]}
	case v.role == eachVariable && len(names) > 1 && names[1] == "value":
		return target{variable: v, field: "Value", typ: v.typ, steps: steps[1:]}
	case v.role == elementVariable:
		return target{variable: v, typ: v.typ, steps: steps[1:]}
	case v.role == eachVariable:
		return target{variable: v, typ: anyType, steps: steps}
	case v.role != countVariable:
		return target{variable: v, typ: v.typ, steps: steps}
	case address == "count.index":
		return target{variable: v, typ: numberType, steps: steps[1:]}
	}

	found := target{address: address, typ: anyType, steps: steps[len(names)-1:]}
	dl := d.byAddress[strings.TrimPrefix(address, "resource.")]
	switch {
	case address == "terraform.applying":
		found.typ = boolType
	case expr.IsBuiltinRoot(names[0]):
		found.typ = stringType
	case dl != nil && dl.name != nil && dl.kind != "provider":
		found.decl, found.typ = dl, d.declType(dl)
	}
	return found
}
