package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Reference is what a chain of steps starts with. With neither a Variable nor
// a Block it is a value of the engine, such as path.module, or is not declared.
type Reference struct {
	Variable *Scope // the loop or block that binds the first name
	Block    *Block
	// Address is the leading names, such as aws_vpc.main or path.module. For a
	// Variable it is its name alone.
	Address string
	Steps   []hclwrite.Expr // the attributes and indexes after the Address
}

// Root returns the first name of the address.
func (r Reference) Root() string {
	root, _, _ := strings.Cut(r.Address, ".")
	return root
}

// IsBuiltin reports whether the engine itself provides the value.
func (r Reference) IsBuiltin() bool { return r.Variable == nil && language.IsBuiltinRoot(r.Root()) }

// Resolve finds what a name, or a chain of steps from one, refers to. For any
// other expression, ok is false. Inside a splat, nil is the element.
func (m *Module) Resolve(x hclwrite.Expr, scope *Scope) (r Reference, ok bool) {
	base := syntax.Base(x)
	if base != nil && !syntax.IsVariable(base) {
		return Reference{}, false
	}
	_, steps := syntax.Steps(x)
	root := syntax.Word(base)
	if variable := scope.Lookup(root); variable != nil {
		return Reference{Variable: variable, Address: root, Steps: steps}, true
	}
	if base == nil {
		return Reference{}, false
	}
	r.Address, r.Steps = splitAddress(root, steps)
	if b := m.Lookup(r.Address); b != nil && b.Language().HasValue {
		r.Block = b
	}
	return r, true
}

// splitAddress returns the address that a chain starts with, and its other steps.
func splitAddress(root string, steps []hclwrite.Expr) (string, []hclwrite.Expr) {
	names := make([]string, 1, 3)
	names[0] = root
	for len(steps) > 0 && len(names) < language.AddressLength(root) {
		attr, ok := steps[0].(*hclwrite.Attr)
		if !ok {
			break
		}
		names = append(names, attr.Name)
		steps = steps[1:]
	}
	if root == "resource" && len(names) == 3 {
		names = names[1:] // the explicit form resource.TYPE.NAME
	}
	return strings.Join(names, "."), steps
}

// References calls visit for each reference in an expression.
func (m *Module) References(x hclwrite.Expr, scope *Scope, visit func(Reference)) {
	Walk(x, scope, func(x hclwrite.Expr, scope *Scope) bool {
		if r, ok := m.Resolve(x, scope); ok {
			visit(r)
		}
		return true
	})
}

// Expressions yields the parts of an argument that are evaluated or that refer to
// blocks. It leaves out keywords, types, providers and addresses in the state.
func (m *Member) Expressions() iter.Seq[hclwrite.Expr] {
	return func(yield func(hclwrite.Expr) bool) {
		reading := m.Construct.Read()
		switch {
		case m.Item.Value == nil:
		case !reading.IsStatic(), reading == language.Triggers:
			yield(m.Item.Value)
		default:
			slices.Values(staticParts(m.Item.Value, reading))(yield)
		}
	}
}

// staticParts returns the references and the computed keys in an argument that is not evaluated.
func staticParts(x hclwrite.Expr, reading language.Reading) []hclwrite.Expr {
	var parts []hclwrite.Expr
	switch reading {
	case language.Dependencies:
		elements, _ := syntax.Elements(x)
		for _, element := range elements {
			parts = append(parts, syntax.Unquote(element))
		}
	case language.Endpoint, language.ProviderAddress:
		parts = indexKeys(x)
	case language.ProviderAddresses:
		if object, ok := x.(*hclwrite.Object); ok {
			for _, entry := range object.Entries {
				parts = append(parts, indexKeys(entry.Value)...)
			}
		}
	}
	return parts
}

func indexKeys(chain hclwrite.Expr) []hclwrite.Expr {
	var keys []hclwrite.Expr
	_, steps := syntax.Steps(chain)
	for _, step := range steps {
		if index, ok := step.(*hclwrite.Index); ok {
			keys = append(keys, index.Key)
		}
	}
	return keys
}

// Providers returns the configurations that a provider or providers argument chooses.
func (m *Member) Providers() []ProviderConfig {
	var chosen []hclwrite.Expr
	switch m.Construct.Read() {
	case language.ProviderAddress:
		chosen = append(chosen, m.Item.Value)
	case language.ProviderAddresses:
		if object, ok := m.Item.Value.(*hclwrite.Object); ok {
			for _, entry := range object.Entries {
				chosen = append(chosen, entry.Value)
			}
		}
	}
	var configs []ProviderConfig
	for _, x := range chosen {
		if config, ok := ParseProviderConfig(hclwrite.Unwrap(x)); ok {
			configs = append(configs, config)
		}
	}
	return configs
}
