package translate

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Ref is a reference from one declaration to another.
type Ref struct {
	To   *Decl
	Slot *gocode.Slot // the reference as it is printed
	// ByAddress is the reference as tf.Ref, which needs no Go variable.
	ByAddress gocode.Code
	// Direct is set while the Slot holds the variable of To.
	Direct bool
}

// Replace makes the reference some other code than the variable of its block.
func (r *Ref) Replace(code gocode.Code) {
	r.Slot.Code = code
	r.Direct = false
}

var builtinValues = map[string]string{
	"path.module": "PathModule", "path.root": "PathRoot", "path.cwd": "PathCwd",
	"terraform.workspace": "Workspace", "terraform.applying": "Applying",
}

func byAddress(address string, typ *gotype.Type) gocode.Code {
	return gocode.Call(gocode.Generic(tf("Ref"), typ), gocode.String(address))
}

// reference writes what a chain starts with, given its first name as it is spelled.
// It returns the code, its type and the steps that remain.
func (t *translator) reference(r model.Reference, root string, want *gotype.Type) (gocode.Code, *gotype.Type, []hclwrite.Expr) {
	if r.Variable != nil {
		return t.variable(r)
	}
	if name := builtinValues[r.Address]; name != "" {
		return tf(name), t.module.TypeOf(dottedName(r.Address), nil), r.Steps
	}
	to := t.declOf(r.Block)
	switch {
	case to == nil && root == "caller" && t.decl.kind() == "action":
		// The model takes the first attribute for a part of an address.
		steps := r.Steps
		if r.Address != root {
			steps = append([]hclwrite.Expr{dottedName(r.Address)}, steps...)
		}
		return gocode.Call(gocode.Generic(tf("Caller"), anyType)), anyType, steps
	case to == nil && len(r.Steps) == 0:
		return byAddress(spelled(root, r.Address), want), want, nil
	case to == nil:
		return byAddress(spelled(root, r.Address), anyType), anyType, r.Steps
	case root == "resource":
		return byAddress(spelled(root, r.Address), to.blockType()), to.blockType(), r.Steps
	case to == t.decl && to.kind() == "variable" && t.in("validation"):
		return gocode.Call(gocode.Generic(tf("Self"), to.instance)), to.instance, r.Steps
	case t.Reads[to.Block] != nil:
		return t.refer(to, r.Address+".outputs", to.instance), to.instance, r.Steps[1:]
	case to.when == "":
		return t.refer(to, r.Address, to.Type()), to.Type(), r.Steps
	}
	// The Go variable of a block of tf.When stands for its first instance.
	instance := t.refer(to, r.Address+"[0]", to.instance)
	if len(r.Steps) > 0 && isFirstIndex(r.Steps[0]) && (t.project.Restyle || !r.Steps[0].(*hclwrite.Index).Legacy) {
		return instance, to.instance, r.Steps[1:]
	}
	return gocode.Call(tf("Instances"), instance), to.blockType(), r.Steps
}

// spelled returns an address with the prefix "resource." if it was written with one.
func spelled(root, address string) string {
	if root == "resource" && !strings.HasPrefix(address+".", "resource.") {
		return "resource." + address
	}
	return address
}

// dottedName returns the expression for an address of two names.
func dottedName(address string) hclwrite.Expr {
	root, name, _ := strings.Cut(address, ".")
	return &hclwrite.Attr{X: &hclwrite.Name{Text: root}, Name: name}
}

// variable is reference for a name that a loop or a block binds.
func (t *translator) variable(r model.Reference) (gocode.Code, *gotype.Type, []hclwrite.Expr) {
	s, param := r.Variable, t.params[r.Variable]
	first := ""
	if len(r.Steps) > 0 {
		if attr, ok := r.Steps[0].(*hclwrite.Attr); ok {
			first = attr.Name
		}
	}
	hasKeyAndValue := s.Role == model.Each || s.Role == model.Iterator
	switch {
	case s.Role == model.Self:
		return gocode.Call(gocode.Generic(tf("Self"), t.decl.instance)), t.decl.instance, r.Steps
	case s.Role == model.Count && first != "index":
		return byAddress("count", anyType), anyType, r.Steps
	case s.Role == model.Count, param.valueOnly:
		return t.useParam(s), param.typ, r.Steps[1:]
	case hasKeyAndValue && first == "key":
		return gocode.Seq{t.useParam(s), gocode.Text(".Key")}, stringType, r.Steps[1:]
	case hasKeyAndValue && first == "value":
		return gocode.Seq{t.useParam(s), gocode.Text(".Value")}, param.typ, r.Steps[1:]
	case hasKeyAndValue:
		return gocode.Call(tf("Val"), t.useParam(s)), anyType, r.Steps
	}
	return t.useParam(s), param.typ, r.Steps
}

// refer returns a reference to a declaration: its Go variable, unless that turns
// out to close a cycle.
func (t *translator) refer(to *Decl, address string, typ *gotype.Type) gocode.Code {
	slot := &gocode.Slot{Code: t.use(to.Name, nil), Type: typ, Address: address}
	t.decl.Refs = append(t.decl.Refs, &Ref{To: to, Slot: slot, ByAddress: byAddress(address, typ), Direct: true})
	return slot
}

// providerReference writes the address of a provider configuration.
func (t *translator) providerReference(x hclwrite.Expr) gocode.Code {
	config, _ := model.ParseProviderConfig(x)
	code, own := byAddress(config.String(), providerType), providerType
	if to := t.declOf(t.module.Lookup(config.Address())); to != nil {
		own = to.Type()
		code = t.refer(to, config.String(), own)
		t.decl.Refs[len(t.decl.Refs)-1].ByAddress = convert(byAddress(config.String(), providerType), providerType, own)
	}
	if index, hasKey := x.(*hclwrite.Index); hasKey {
		key := &hclwrite.Index{Key: index.Key, Open: index.Open, Close: index.Close}
		code, own = t.steps(code, own, []hclwrite.Expr{key}, providerType)
	}
	return convert(code, own, providerType)
}

// isProviderAddress reports whether x is aws, aws.west or aws.west[key], with no quotes.
func isProviderAddress(x hclwrite.Expr) bool {
	_, isQuoted := syntax.Text(x)
	_, ok := model.ParseProviderConfig(x)
	return ok && !isQuoted
}

// breakCycles makes one reference in each cycle one by address. The engines allow
// some cycles, such as between the inputs and outputs of two modules, and Go's
// initialization of variables allows none.
func (p *Package) breakCycles() {
	onPath, finished := map[*Decl]bool{}, map[*Decl]bool{}
	var visit func(*Decl)
	visit = func(d *Decl) {
		if finished[d] {
			return
		}
		onPath[d] = true
		for _, ref := range d.Refs {
			if onPath[ref.To] {
				ref.Replace(ref.ByAddress)
			} else {
				visit(ref.To)
			}
		}
		onPath[d] = false
		finished[d] = true
	}
	for _, d := range p.decls {
		visit(d)
	}
}
