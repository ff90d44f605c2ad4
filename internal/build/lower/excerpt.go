package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// An excerpt is the part of a stack's model that other stacks need: its backend,
// the sources of its modules, and which outputs are sensitive. Making one lowers
// no other stack, so two stacks can read each other, and one that is not
// synthesized costs little.
type excerpt struct {
	*model.Directory
	owners map[*model.Block]*block
}

// excerptItems says which items of which blocks an excerpt has.
var excerptItems = map[string][]string{
	"terraform": {"backend", "cloud"},
	"module":    {"source"},
	"output":    {"sensitive"},
}

func (s *stack) excerpt() *excerpt {
	if s.excerpted != nil {
		return s.excerpted
	}
	// What is wrong with the stack is reported when it is lowered in full.
	reported := len(s.run.problems)
	defer func() { s.run.problems = s.run.problems[:reported] }()
	scratch := &stack{
		Stack: s.Stack, run: s.run, files: s.files, blocks: s.blocks, handWritten: s.handWritten,
		plaintext: map[hclwrite.Expr]bool{}, isExcerpt: true,
	}

	e := &excerpt{owners: map[*model.Block]*block{}}
	files := slices.Clone(scratch.handWrittenFiles())
	needsLocals := len(files) > 0 || slices.ContainsFunc(s.blocks, refersInExcerpt)
	for _, f := range s.files {
		body := &hclwrite.Body{}
		var owners []*block
		for _, b := range f.blocks {
			if item, isPart := scratch.excerptOf(b, needsLocals); isPart {
				body.Items = append(body.Items, item)
				owners = append(owners, b)
			}
		}
		file, _ := model.NewFile(f.name, body)
		for i, lowered := range file.Blocks {
			e.owners[lowered] = owners[i]
		}
		files = append(files, file)
	}
	e.Directory = model.NewDirectory(s.Dir, files)
	s.excerpted = e
	return e
}

// excerptBody returns the items of a block that belong in an excerpt.
func excerptBody(b *block) *expr.Body {
	body := &expr.Body{}
	for _, name := range excerptItems[b.Type] {
		if item := b.body.Item(name); item != nil {
			body.Items = append(body.Items, expr.Item{Name: name, Value: item.Value, Nested: item.Nested})
		}
	}
	return body
}

// refersInExcerpt reports whether a block's part of an excerpt may use a local.
func refersInExcerpt(b *block) bool {
	if excerptItems[b.Type] == nil {
		return false
	}
	refers := false
	excerptBody(b).Values(func(value *expr.Node) {
		value.Walk(func(n *expr.Node) bool {
			refers = refers || n.Kind == expr.Reference || n.Kind == expr.Address || n.Kind == expr.Raw
			return !refers && !n.TooLarge()
		})
	})
	return refers
}

// excerptOf lowers a block's part of an excerpt, with no layout.
func (s *stack) excerptOf(b *block, withLocals bool) (item hclwrite.Item, isPart bool) {
	item = hclwrite.Item{Name: b.Type, Labels: b.Labels}
	body := b.body
	switch {
	case excerptItems[b.Type] != nil:
		body = excerptBody(b)
	case b.Type == "local" && withLocals && body.Items[0].Value != nil && !body.Items[0].Value.CallsProvider:
		item = hclwrite.Item{Name: "locals"}
	default:
		return item, false
	}
	l := &lowering{stack: s, block: b, decl: &source.Decl{}}
	item.Body = l.body(body, nil, nil)
	return item, true
}

// callers returns the stacks that call this one as a module.
func (s *stack) callers() []*stack {
	r := s.run
	if r.callersByStack == nil {
		r.callersByStack = map[*stack][]*stack{}
		for _, caller := range r.order {
			for _, callee := range caller.callees() {
				r.callersByStack[callee] = append(r.callersByStack[callee], caller)
			}
		}
	}
	return r.callersByStack[s]
}

func (s *stack) callees() []*stack {
	var callees []*stack
	for _, b := range s.blocks {
		if b.Calls != nil {
			callees = append(callees, s.run.stack(b.Calls))
		}
	}
	for _, m := range s.excerpt().Modules() {
		for _, call := range m.OfKind("module") {
			if dir, isLocal := load.LocalCallee(s.Dir, m, call); isLocal && s.run.byDir[dir] != nil {
				callees = append(callees, s.run.byDir[dir])
			}
		}
	}
	return callees
}

// roots returns the stacks in which the engine runs when it loads this one.
func (s *stack) roots() []*stack {
	var roots []*stack
	found := []*stack{s}
	for i := 0; i < len(found); i++ {
		callers := found[i].callers()
		if len(callers) == 0 {
			roots = append(roots, found[i])
		}
		for _, caller := range callers {
			if !slices.Contains(found, caller) {
				found = append(found, caller)
			}
		}
	}
	return roots
}
