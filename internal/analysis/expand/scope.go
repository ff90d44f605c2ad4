package expand

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// A Scope is the root module, or one instance of a module below it.
type Scope struct {
	Address string // such as module.app["a"].module.db, or "" for the root
	Module  *model.Module
	Node    *load.Node
	Call    *Instance // of the module block, whose Scope is the caller; nil for the root

	x      *Expansion
	prefix string // of the addresses inside it
	env    eval.Env
	values map[*model.Block]*cell
	sets   map[*model.Block]*set
}

func newScope(x *Expansion, node *load.Node, call *Instance) *Scope {
	s := &Scope{Module: node.Module, Node: node, Call: call, x: x, values: map[*model.Block]*cell{}, sets: map[*model.Block]*set{}}
	if call != nil {
		s.Address = call.Address
		s.prefix = call.Address + "."
	}
	s.env = eval.NewEnv((*resolver)(s), x.options.Disk)
	return s
}

// IsCertain reports whether the module is known to exist.
func (s *Scope) IsCertain() bool { return s.Call == nil || s.Call.IsCertain() }

// Eval returns the value of an expression in the module, and evaluates only what
// that needs. If it fails, the value is unknown, with the error as its cause.
func (s *Scope) Eval(x hclwrite.Expr) cty.Value { return evalQuietly(s.env, x) }

func evalQuietly(env eval.Env, x hclwrite.Expr) cty.Value {
	value, err := env.Eval(x)
	if err != nil {
		return failed("an expression", err)
	}
	return eval.Settle(value)
}

// Value returns the value of one of the module's variables, locals or outputs.
func (s *Scope) Value(b *model.Block) cty.Value { return eval.Settle(s.named(b)) }

// Input returns what a variable of the root module is given from outside, if anything.
func (s *Scope) Input(variable *model.Block) (input Input, isGiven bool) {
	if s.Call == nil {
		input, isGiven = s.x.options.Variables[variable.Name()]
	}
	return input, isGiven
}

// Outputs returns the values of the module's outputs, by name.
func (s *Scope) Outputs() map[string]cty.Value {
	outputs := map[string]cty.Value{}
	for _, b := range s.Module.OfKind("output") {
		outputs[b.Name()] = s.Value(b)
	}
	return outputs
}

// Providers returns the instances of the module's provider blocks.
func (s *Scope) Providers() []*Instance { return s.Instances("provider") }

// Instances returns the instances of the module's blocks of some kinds, such as
// "resource" and "module", in the order of the files.
func (s *Scope) Instances(kinds ...string) []*Instance {
	var instances []*Instance
	for _, b := range s.Module.Blocks {
		if slices.Contains(kinds, b.Kind) && b.Language() != nil {
			instances = append(instances, s.InstancesOf(b)...)
		}
	}
	return instances
}

// InstancesOf returns the instances of one of the module's blocks, in order of key.
func (s *Scope) InstancesOf(b *model.Block) []*Instance { return s.set(b).instances }

// A resolver is a Scope as expressions see it.
type resolver Scope

// Resolve implements eval.Resolver.
func (r *resolver) Resolve(x hclwrite.Expr) (cty.Value, []hclwrite.Expr, error) {
	s := (*Scope)(r)
	reference, _ := s.Module.Resolve(x, nil)
	switch b := reference.Block; {
	case reference.IsBuiltin():
		value, err := s.builtin(reference.Address)
		return value, reference.Steps, err
	case b == nil:
		return cty.NilVal, nil, fmt.Errorf("%s is not declared; declare it, or correct the name", reference.Address)
	case b.Kind == "variable" || b.Kind == language.Local:
		return s.named(b), reference.Steps, nil
	default:
		return s.set(b).value(), reference.Steps, nil
	}
}

// builtin returns a value that the engine itself provides.
func (s *Scope) builtin(address string) (cty.Value, error) {
	options := s.x.options
	switch strings.Replace(address, "tofu.", "terraform.", 1) {
	case "path.root":
		return cty.StringVal("."), nil
	case "path.module":
		return cty.StringVal(s.Path()), nil
	case "path.cwd":
		if options.Disk.Dir == "" {
			return eval.Unknown(cty.String, address, "the directory in which the engine runs"), nil
		}
		return cty.StringVal(filepath.ToSlash(options.Disk.Dir)), nil
	case "terraform.workspace":
		if options.Workspace == "" {
			return eval.Unknown(cty.String, "terraform.workspace", "the workspace"), nil
		}
		return cty.StringVal(options.Workspace), nil
	case "terraform.applying":
		return eval.Ephemeral(eval.Unknown(cty.Bool, "terraform.applying", "whether the engine plans or applies")), nil
	}
	return cty.NilVal, fmt.Errorf("the engines have no %s; correct the name", address)
}

// Path returns the module's directory as path.module has it.
func (s *Scope) Path() string {
	relative, err := filepath.Rel(s.x.root.Node.Dir, s.Node.Dir)
	if err != nil {
		return s.Node.Dir // it is installed at an absolute path
	}
	return filepath.ToSlash(relative)
}
