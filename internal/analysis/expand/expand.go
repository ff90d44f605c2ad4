// Package expand works out what a root module will create, with no engine, no
// provider and no credentials: the instances of its blocks, through its modules,
// and the values of their arguments.
//
// All of it is computed when it is first asked for, and only once. Values are
// those of package eval, so an unknown knows its cause. An expression that fails
// gives an unknown value too, and a problem. Nothing is safe for concurrent use.
package expand

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// MaxInstances is the most instances, of modules too, that one expansion may have.
const MaxInstances = 250_000

// Options are what an engine would get from outside the configuration.
type Options struct {
	// Name is the Stack of each eval.Reference. It tells expansions apart whose values meet.
	Name string
	// Variables are those of the root module. One with no value and no default is unknown.
	Variables Inputs
	// Disk is where functions such as file look. With the zero value their results are unknown.
	Disk eval.Disk
	// Workspace is the value of terraform.workspace, or "" to leave it unknown.
	Workspace string
	// Suspect, if set, says whether an argument that has no schema may be a secret,
	// which is then masked as one. The path has the names that lead to it, with dots.
	Suspect func(b *model.Block, path string) bool
	// Mock, if set, may give the value of an output of a module, an attribute of a
	// data source, or an attribute of a resource that no argument of it sets.
	Mock func(instance *Instance, attribute string) (cty.Value, bool)
}

// An Expansion is a root module with values for its variables.
type Expansion struct {
	options     Options
	root        *Scope
	size        int   // the instances so far
	blocks      int   // the nested blocks that dynamic ones have made so far
	tooLarge    error // set once the size is past the limit
	constraints map[*model.Block]eval.Constraint

	problems problem.List
	refusals problem.List // some of the problems
	reported map[*hclwrite.Item]bool
}

// New returns the expansion of a root module. It evaluates nothing yet.
func New(root *load.Node, options Options) *Expansion {
	x := &Expansion{options: options, constraints: map[*model.Block]eval.Constraint{}, reported: map[*hclwrite.Item]bool{}}
	x.root = newScope(x, root, nil)
	return x
}

func (x *Expansion) reference(instance, path string) eval.Reference {
	return eval.Reference{Stack: x.options.Name, Instance: instance, Path: path}
}

// Root returns the root module.
func (x *Expansion) Root() *Scope { return x.root }

// Modules returns the root and each instance of a module that is at hand, callers first.
func (x *Expansion) Modules() []*Scope {
	var scopes []*Scope
	var add func(*Scope)
	add = func(s *Scope) {
		scopes = append(scopes, s)
		for _, call := range s.Instances("module") {
			if callee := call.Callee(); callee != nil {
				add(callee)
			}
		}
	}
	add(x.root)
	return scopes
}

// Instances returns the instances of the resources, data sources and ephemeral
// resources of all modules, in the order of Modules and then of the files.
func (x *Expansion) Instances() []*Instance {
	var instances []*Instance
	for _, s := range x.Modules() {
		instances = append(instances, s.Instances("resource", "data", "ephemeral")...)
	}
	return instances
}

// A Gap is a place where there may be more, or other, instances than are listed.
type Gap struct {
	// Instance stands in for those of a block whose keys are not known, or is the
	// call of a module that is not at hand.
	Instance *Instance
	Reason   string // a clause, such as "its count depends on var.size, which has no value"
}

// Gaps returns what keeps the list of instances from being certain.
func (x *Expansion) Gaps() []Gap {
	var gaps []Gap
	for _, s := range x.Modules() {
		for _, i := range s.Instances("resource", "data", "ephemeral", "module") {
			if i.IsStandIn() {
				gaps = append(gaps, Gap{i, i.set.whyUnknown()})
			}
			if reason := i.Missing(); reason != "" {
				gaps = append(gaps, Gap{i, reason})
			}
		}
	}
	return gaps
}

// TooLarge lists the instances, and returns an error if there are more than
// MaxInstances. The blocks past the limit are then among the Gaps.
func (x *Expansion) TooLarge() error {
	x.Instances()
	return x.tooLarge
}

// admit counts new instances of a block, unless they are too many.
func (x *Expansion) admit(s *Scope, b *model.Block, count int) bool {
	if x.tooLarge == nil && count <= MaxInstances-x.size {
		x.size += count
		return true
	}
	if x.tooLarge == nil {
		message := fmt.Sprintf("with it there are more than %d instances, which is %v; split the stack", MaxInstances, eval.ErrLimit)
		x.tooLarge = problem.New(s.prefix+b.String(), message, b.Origins(b.Repetition())...)
	}
	return false
}

// An Import is one instance of an import block.
type Import struct {
	Instance *Instance
	To       string // the address of the instance, with [*] for a key that is not known
	Known    bool   // the block's own keys, and all those in To, are known
}

// Imports returns the instances of the import blocks of all modules.
func (x *Expansion) Imports() []Import {
	var imports []Import
	for _, s := range x.Modules() {
		for _, i := range s.Instances("import") {
			if endpoint, ok := model.ParseEndpoint(i.Block.Argument("to")); ok {
				imports = append(imports, i.importTo(endpoint))
			}
		}
	}
	return imports
}

func (i *Instance) importTo(endpoint model.Endpoint) Import {
	result := Import{Instance: i, To: i.Scope.prefix, Known: i.IsCertain()}
	for n, step := range endpoint {
		if n > 0 {
			result.To += "."
		}
		result.To += step.Address
		if step.Key == nil {
			continue
		}
		key := eval.Plain(i.Eval(step.Key))
		if key.IsKnown() && !key.IsNull() && key.Type().IsPrimitiveType() {
			result.To += eval.Key(key)
		} else {
			result.To += anyKey
			result.Known = false
		}
	}
	return result
}
