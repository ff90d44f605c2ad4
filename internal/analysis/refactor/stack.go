package refactor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// A stack is one root module on one side of the comparison.
type stack struct {
	Root
	side      *side
	expansion *expand.Expansion
	twin      *stack // the stack with the same state on the other side, or nil

	state        state.State
	stateName    state.Name
	anyStateName state.Name // in whichever workspace

	statesRead map[*expand.Instance]cty.Value // the outputs that each terraform_remote_state gets, if they are known
	words      map[string]bool                // a cache for mentions

	// The rest is filled in by list.
	objects   []*object
	byAddress map[string]*object
	inside    map[string][]*object // those with state, by each leading part of their names
	uncertain map[string][]*object // those with state and a doubt, by their names
	declared  map[target]bool      // the blocks and instances of resources and modules
	taken     map[target]bool      // all that select an object with state
	providers map[string]*provider // by address
	sites     []site
	modules   map[string][]address // the instances of each module, by its names
	sources   map[string]string    // of the modules that init installs, by their names
	moves     *statements
	forgets   map[string]bool // by the names in a removed block: whether it keeps the objects
	refusals  []string        // why the engines would refuse the moved blocks
}

func newStack(on *side, root Root) *stack {
	s := &stack{
		Root: root, side: on, statesRead: map[*expand.Instance]cty.Value{},
		byAddress: map[string]*object{}, inside: map[string][]*object{}, uncertain: map[string][]*object{},
		declared: map[target]bool{}, taken: map[target]bool{}, modules: map[string][]address{},
		providers: map[string]*provider{}, sources: map[string]string{}, moves: newStatements(), forgets: map[string]bool{},
	}
	options := root.Options
	options.Name = root.Dir
	options.Mock = s.readState
	if slices.ContainsFunc(root.ChangedReads, func(read reads.Read) bool { return !read.ByProvider }) {
		options.Disk.Version = on.String()
	}
	options.Variables = withUnknowns(root.Node.Module, options.Variables)
	s.expansion = expand.New(root.Node, options)
	s.state = reads.OwnState(state.Of(root.Node.Module, root.run()), s.expansion.Root())
	s.stateName = s.state.Name()
	s.anyStateName = s.state.In(state.Unknown).Name()
	return s
}

// withUnknowns gives an unknown input to each variable that has no value. An input
// is converted to the variable's type, so a change to that type shows in the value.
func withUnknowns(root *model.Module, given expand.Inputs) expand.Inputs {
	inputs := expand.Inputs{}
	for _, b := range root.OfKind("variable") {
		if b.Argument("default") == nil {
			inputs[b.Name()] = expand.Input{Value: eval.Unknown(cty.DynamicPseudoType, b.Address, b.Address+", which has no value")}
		}
	}
	maps.Copy(inputs, given)
	return inputs
}

// A site is a place in a stack's tree of module calls. One directory may have many.
type site struct {
	stack  *stack
	module address // that of its first instance
	dir    string
}

// list finds the stack's objects, and its moved, removed and import blocks.
func (s *stack) list() error {
	if err := s.expansion.TooLarge(); err != nil {
		return err
	}
	for _, scope := range s.expansion.Modules() {
		var at address
		if scope.Call != nil {
			at = addressOf(scope.Call)
		}
		s.addScope(scope, at)
		if s.modules[at.names()] == nil {
			s.sites = append(s.sites, site{s, at, scope.Node.Dir})
			s.addStatements(scope.Module, at)
		}
		s.modules[at.names()] = append(s.modules[at.names()], at)
	}
	root := s.expansion.Root()
	for _, b := range root.Module.OfKind("output") {
		o := &object{stack: s, address: address{{name: b.Address}}, kind: output, leaves: map[string]leaf{}}
		o.addLeaves(".value", root.Value(b))
		s.add(o)
	}
	for _, imported := range s.expansion.Imports() {
		if o := s.byAddress[imported.To]; o != nil {
			o.isImported = true
		}
	}
	s.checkSources()
	return nil
}

func (s *stack) addScope(scope *expand.Scope, at address) {
	for _, b := range slices.Concat(scope.Module.OfKind("resource"), scope.Module.OfKind("module")) {
		s.declared[append(slices.Clip(at), step{name: b.Address}).whole()] = true
	}
	for _, i := range scope.Instances("resource", "data", "ephemeral", "module") {
		s.declared[addressOf(i).instance()] = true
		switch {
		case i.Block.Kind == "resource":
			s.add(newResource(s, i, resource))
		case i.Block.Kind != "module":
			s.addDataSource(i)
		case i.Callee() == nil:
			s.add(newClosedModule(s, i))
		default:
			s.addCall(i)
		}
	}
}

func (s *stack) addCall(call *expand.Instance) {
	if source, _ := call.Scope.Module.Source(call.Block); !language.IsLocalSource(source) {
		s.sources[addressOf(call).names()] = sourceOf(call)
	}
	if call.IsStandIn() {
		o := newObject(s, call, formula)
		o.addLeaves("", cty.ObjectVal(call.Callee().Outputs()))
		s.add(o)
	}
}

func (s *stack) add(o *object) {
	s.objects = append(s.objects, o)
	s.byAddress[o.address.String()] = o
	s.side.objects[eval.Reference{Stack: s.Dir, Instance: o.address.String()}] = o
	if o.address.last().key == anyKey { // a reference to it has no key
		s.side.objects[eval.Reference{Stack: s.Dir, Instance: o.address.withKey("").String()}] = o
	}
	if !o.hasState() {
		return
	}
	if o.doubt != "" {
		s.uncertain[o.address.names()] = append(s.uncertain[o.address.names()], o)
	}
	for _, t := range o.address.targets() {
		s.taken[t] = true
	}
	for i := range o.address {
		names := o.address[:i+1].names()
		s.inside[names] = append(s.inside[names], o)
	}
}

func (s *stack) addStatements(m *model.Module, at address) {
	for _, b := range m.OfKind("moved") {
		from, hasFrom := endpointOf(b, "from")
		to, hasTo := endpointOf(b, "to")
		if !hasFrom || !hasTo || from.isModule() != to.isModule() {
			s.refusals = append(s.refusals, fmt.Sprintf("the moved block at %s joins no two resources or modules", b.Position()))
			continue
		}
		moved := statement{at, from, to}
		if conflict := s.moves.conflict(moved); conflict != "" {
			s.refusals = append(s.refusals, fmt.Sprintf("the moved block from %s to %s is ambiguous, since %s", from, to, conflict))
		}
		s.moves.add(moved)
	}
	for _, b := range m.OfKind("removed") {
		if from, ok := endpointOf(b, "from"); ok {
			s.forgets[slices.Concat(at, from).names()] = syntax.Word(syntax.Bare(b.Lifecycle("destroy"))) == "false"
		}
	}
}

// checkSources notes each moved block whose source is still declared.
func (s *stack) checkSources() {
	for _, moved := range s.moves.all {
		if s.declaresSource(moved) {
			s.refusals = append(s.refusals, fmt.Sprintf("a moved block moves %s, which is still declared", slices.Concat(moved.module, moved.from)))
		}
	}
}

func (s *stack) declaresSource(moved statement) bool {
	return slices.ContainsFunc(s.modules[moved.module.names()], func(module address) bool {
		return s.declared[moved.selects(slices.Concat(module, moved.from))]
	})
}

// isForgotten reports whether a removed block takes an address out of the state and keeps its object.
func (s *stack) isForgotten(a address) bool {
	for i := range a {
		if s.forgets[a[:i+1].names()] {
			return true
		}
	}
	return false
}

// implied returns where the engines move a resource, unasked, when it gains or loses its count.
func (s *stack) implied(a address, moves *statements) (to address, ok bool) {
	if a.isModule() || moves.mentioned[a.names()] {
		return nil, false
	}
	switch a.last().key {
	case "":
		to = a.withKey("[0]")
	case "[0]":
		to = a.withKey("")
	default:
		return nil, false
	}
	return to, s.byAddress[to.String()] != nil
}

// overlapping returns the objects that may be at an address, around it or inside
// it, although none is listed under it. An unknown key or a closed module, on
// either side, hides whether they are.
func (s *stack) overlapping(a address, isCertain bool) []*object {
	var candidates []*object
	for i := range a {
		candidates = append(candidates, s.uncertain[a[:i+1].names()]...)
	}
	if !isCertain {
		candidates = append(candidates, s.inside[a.names()]...)
	}
	return slices.DeleteFunc(candidates, func(o *object) bool { return !o.address.mayOverlap(a) })
}
