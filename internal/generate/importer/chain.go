package importer

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

var builtinValues = map[string]string{
	"path.module": "PathModule", "path.root": "PathRoot", "path.cwd": "PathCwd",
	"terraform.workspace": "Workspace", "terraform.applying": "Applying",
}

// chain writes a reference, or any expression, with the steps that follow it.
func (t *translator) chain(x hclwrite.Expr, want *gotype.Type) (gocode.Code, *gotype.Type) {
	base, steps := splitSteps(x)
	if !isVariable(base) {
		code, own := t.natural(operand(base, hclwrite.Term))
		return t.steps(code, own, steps, want)
	}
	found := t.resolve(base, steps, t.scope)
	if found.variable == nil && found.decl == nil && len(found.steps) == 0 && builtinValues[found.address] == "" {
		found.typ = want
	}
	if found.decl != nil && found.decl.when != "" {
		return t.conditionalBlock(found, want)
	}
	return t.steps(t.reference(found), found.typ, found.steps, want)
}

// conditionalBlock writes a reference to a block of tf.When, whose Go variable
// stands for its first instance.
func (t *translator) conditionalBlock(found target, want *gotype.Type) (gocode.Code, *gotype.Type) {
	instanceType := t.instanceType(found.decl)
	instance := t.refer(found.decl, found.address+"[0]", instanceType)
	if len(found.steps) > 0 && isFirstIndex(found.steps[0]) && !found.steps[0].(*hclwrite.Index).Legacy {
		return t.steps(instance, instanceType, found.steps[1:], want)
	}
	return t.steps(gocode.Call(tf("Instances"), instance), found.typ, found.steps, want)
}

func byAddress(address string, typ *gotype.Type) gocode.Code {
	return gocode.Call(gocode.Generic(tf("Ref"), typ), gocode.String(address))
}

func (t *translator) reference(found target) gocode.Code {
	first, _, _ := strings.Cut(found.address, ".")
	switch v := found.variable; {
	case v != nil && v.role == selfVariable, found.decl == t.decl && t.decl.kind == "variable" && t.in("validation"):
		return gocode.Call(gocode.Generic(tf("Self"), found.typ))
	case v != nil && found.field != "":
		return gocode.Seq{t.use(v.param, v), gocode.Text("." + found.field)}
	case v != nil && v.role == eachVariable:
		return gocode.Call(tf("Val"), t.use(v.param, v))
	case v != nil:
		return t.use(v.param, v)
	case found.decl != nil:
		return t.refer(found.decl, found.address, found.typ)
	case builtinValues[found.address] != "":
		return tf(builtinValues[found.address])
	case !expr.IsBuiltinRoot(first) && (!t.in("encryption") || first != "method" && first != "key_provider"):
		t.mismatch("%s is not declared", found.address)
	}
	return byAddress(found.address, found.typ)
}

// refer returns a reference to a declaration: its Go variable, unless that turns
// out to close a cycle.
func (t *translator) refer(to *decl, address string, typ *gotype.Type) gocode.Code {
	if t.decl.kind == "variable" && t.in("default") {
		t.mismatch("a default refers to %s", address)
	}
	e := &edge{to: to, byAddress: byAddress(address, typ), loose: t.isLoose(to), line: t.line}
	if e.slot.Code = t.use(to.name, nil); strings.HasPrefix(address, "resource.") {
		e.cut()
	}
	t.decl.edges = append(t.decl.edges, e)
	return &e.slot
}

// isLoose reports whether the engines allow a reference from here to close a cycle.
func (t *translator) isLoose(to *decl) bool {
	switch dl := t.decl; {
	case dl.partial, dl.kind == "variable", !t.loadedTogether(dl.file, to.file):
		return true
	case dl.kind == "module":
		return !t.in("count") && !t.in("for_each") && !t.in("depends_on")
	}
	return to == t.decl && t.hasSelf() || t.in("lifecycle", "action_trigger")
}

// steps writes each step in the typed way, and with tf.Get where there is none.
func (t *translator) steps(code gocode.Code, own *gotype.Type, steps []hclwrite.Expr, want *gotype.Type) (gocode.Code, *gotype.Type) {
	var get *gocode.List // the call of tf.Get that can take another step
	fromAny := false     // that call starts from a tf.Any
	for i, step := range steps {
		next, field := stepType(own, step)
		index, _ := step.(*hclwrite.Index)
		if index != nil && !t.guarded && !t.in("lifecycle", "ignore_changes") && t.orderingOf(index.X, t.scope) == gotype.Set {
			t.mismatch("an index into a set")
		}
		switch {
		case field != nil:
			code, get = gocode.Seq{code, gocode.Text("." + field.GoName)}, nil
		case is(next, gotype.Object) && own.Kind == gotype.List && isFirstIndex(step):
			first := gocode.Call(tf("First"), code)
			first.Choose(layout.Dots, index.Legacy)
			code, get = first, nil
		case next != nil && index != nil && own.Kind == gotype.List:
			code, get = t.indexed(gocode.Call(tf("At"), code), index, t.like(index.Key, numberType)), nil
		case next != nil && index != nil:
			code, get = t.indexed(gocode.Call(tf("Key"), code), index, t.like(index.Key, stringType)), nil
		default:
			if next == nil && i == len(steps)-1 {
				next = want
			}
			next = complete(next)
			longer := t.get(get, code, step, next)
			if longer != get {
				fromAny = own.Kind == gotype.Any
			}
			code, get = longer, longer
			if fromAny {
				code = asMethod(get, next)
			}
		}
		own = complete(next)
	}
	return code, own
}

// get adds a step to a call of tf.Get, or starts one from code.
func (t *translator) get(call *gocode.List, code gocode.Code, step hclwrite.Expr, result *gotype.Type) *gocode.List {
	index, _ := step.(*hclwrite.Index)
	if call == nil || len(call.Close) > 0 || index != nil && (len(index.Close) > 0 || call.Asked != 0 && call.Style.Has(layout.Dots) != index.Legacy) {
		call = gocode.Call(nil, code)
	}
	call.Head = gocode.Generic(tf("Get"), result)
	switch {
	case index == nil:
		call.Items = append(call.Items, gocode.Item{Code: gocode.String(step.(*hclwrite.Attr).Name)})
		return call
	case is(t.typeOf(index.Key, t.scope), gotype.String):
		return t.indexed(call, index, t.value(index.Key, stringType)) // a Go string would be an attribute
	}
	return t.indexed(call, index, t.loose(index.Key))
}

func (t *translator) indexed(call *gocode.List, x *hclwrite.Index, key gocode.Code) *gocode.List {
	call.Items, call.Close = append(call.Items, gocode.Item{Before: x.Open, Code: key}), x.Close
	if _, isNumber := x.Key.(*hclwrite.Number); isNumber {
		call.Choose(layout.Dots, x.Legacy)
	}
	return call
}

func (t *translator) splat(x *hclwrite.Splat, want *gotype.Type) (gocode.Code, *gotype.Type) {
	source := complete(t.typeOf(x.X, t.scope))
	if source.Kind != gotype.List {
		source = anyType
	}
	list := t.value(operand(x.X, hclwrite.Term), source)

	t.bind(&scope{typ: splatElem(source)}, "item")
	result := t.resultType(x.Each, want, gotype.List)
	pick := &gocode.Func{Result: typeCode(result), Returns: []gocode.Item{{Code: t.value(x.Each, result)}}}
	pick.Params = []gocode.Code{t.unbind(typeCode(splatElem(source)), false)}
	call := gocode.Call(tf("Splat"), list, pick)
	call.Choose(layout.Dots, x.Legacy)
	return call, listOf(result)
}

// resultType returns the type for the result of a closure that makes a list or a map.
func (t *translator) resultType(x hclwrite.Expr, want *gotype.Type, kind gotype.Kind) *gotype.Type {
	if is(want, kind) {
		return want.Elem
	}
	return complete(t.typeOf(x, t.scope))
}

// providerReference writes the address of a provider configuration.
func (t *translator) providerReference(x hclwrite.Expr) gocode.Code {
	index, _ := x.(*hclwrite.Index)
	if index != nil {
		x = index.X
	}
	address, _ := staticAddress(x)
	code, own := byAddress(address, providerType), providerType
	if dl := t.byAddress["provider."+address]; dl != nil {
		own = t.declType(dl)
		code = t.refer(dl, address, providerType)
		if edge := t.decl.edges[len(t.decl.edges)-1]; own != providerType {
			edge.byAddress = convert(edge.byAddress, providerType, own)
		}
	} else if strings.Contains(address, ".") && !t.aliases[address] {
		t.mismatch("there is no provider configuration %s", address)
	}
	if index != nil {
		index = &hclwrite.Index{X: &hclwrite.Name{Text: "null"}, Key: index.Key, Open: index.Open, Close: index.Close}
		code, own = t.steps(code, own, []hclwrite.Expr{index}, providerType)
	}
	return convert(code, own, providerType)
}

// isProviderAddress reports whether x is aws, aws.west or aws.west[key].
func isProviderAddress(x hclwrite.Expr) bool {
	if index, ok := x.(*hclwrite.Index); ok {
		x = index.X
	}
	base, steps := splitSteps(x)
	return word(base) != "" && len(steps) <= 1 && !slices.ContainsFunc(steps, func(step hclwrite.Expr) bool {
		_, isIndex := step.(*hclwrite.Index)
		return isIndex
	})
}
