package lower

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A stack is a snapshot of one directory's blocks, with an index of them.
type stack struct {
	*expr.Stack
	run       *run
	included  bool
	files     []*file
	blocks    []*block
	declared  map[string]*block // by address; the first that is no override
	byModel   map[*expr.Block]*block
	fileNames map[string]bool
	aliases   map[string]bool // the addresses in its terraform blocks; filled on first use
	foreign   *foreign
}

type file struct {
	name, link string
	blocks     []*block
	model      *expr.File // nil for a file that synthesis adds
}

type block struct {
	*expr.Block
	body    *expr.Body // with what synthesis fills in
	file    *file
	partial bool // it overrides a block, or one overrides it
	needs   []need
	visit   visit
	order   *ordering
}

func (r *run) stack(model *expr.Stack) *stack {
	if s := r.stacks[model]; s != nil {
		return s
	}
	s := &stack{Stack: model, run: r, declared: map[string]*block{}, byModel: map[*expr.Block]*block{}, fileNames: map[string]bool{}}
	r.stacks[model] = s
	for _, modelFile := range model.Files() {
		f := &file{name: modelFile.Name, link: modelFile.Link, model: modelFile}
		s.fileNames[f.name] = true
		for _, b := range inSourceOrder(modelFile.Blocks()) {
			f.blocks = append(f.blocks, &block{Block: b, body: b.Body, file: f})
		}
		s.files, s.blocks = append(s.files, f), append(s.blocks, f.blocks...)
	}
	for _, b := range s.blocks {
		s.byModel[b.Block] = b
		if b.Address != "" && s.declared[b.Address] == nil && !hclfile.IsOverride(b.file.name) {
			s.declared[b.Address] = b
		}
	}
	for _, b := range s.blocks {
		if b.partial = b.partial || hclfile.IsOverride(b.file.name); b.partial && s.declared[b.Address] != nil {
			s.declared[b.Address].partial = true
		}
	}
	return s
}

// inSourceOrder puts package-level declarations first, in the order of the
// source and not that of their initialization. Then come blocks in the order of
// their calls, and last, by address, those whose order a scheduler decided.
func inSourceOrder(blocks []*expr.Block) []*expr.Block {
	phase := func(b *expr.Block) int {
		switch {
		case b.Site.Initializer != nil:
			return 0
		case b.Site.Background:
			return 2
		}
		return 1
	}
	slices.SortStableFunc(blocks, func(a, b *expr.Block) int {
		switch x, y := a.Site.Initializer, b.Site.Initializer; {
		case x != nil && y != nil:
			return cmp.Or(strings.Compare(x.Package, y.Package), strings.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line))
		case phase(a) == 2 && phase(b) == 2:
			return cmp.Or(strings.Compare(sortKey(a), sortKey(b)), cmp.Compare(a.Site.Line, b.Site.Line))
		}
		return cmp.Compare(phase(a), phase(b))
	})
	return blocks
}

// sortKey is a block's address, or for a block with none, the names in it.
func sortKey(b *expr.Block) string {
	key := b.Address
	if key == "" {
		b.Body.Values(func(value *expr.Node) {
			value.Walk(func(n *expr.Node) bool {
				key += n.Text + " "
				return !n.TooLarge()
			})
		})
	}
	return key
}

func (s *stack) lower() bundle.Stack {
	s.checkPaths()
	s.checkDeclarations()
	s.requireProviders()

	result := bundle.Stack{Dir: s.Dir}
	for _, f := range s.files {
		result.Files = append(result.Files, s.print(f))
	}
	s.checkCycles()
	s.describe(&result)
	return result
}

func (s *stack) checkPaths() {
	if !filepath.IsLocal(filepath.FromSlash(s.Dir)) || strings.Contains(s.Dir, `\`) {
		s.run.report(s.Site, 0, "", "the directory %q is not inside the output root; use a relative path with slashes and no \"..\"", s.Dir)
	}
	for _, f := range s.files {
		if ext := path.Ext(f.name); ext != ".tf" && ext != ".tofu" || !hclfile.IsConfig(f.name) || strings.ContainsAny(f.name, "/\\\x00") {
			s.run.report(f.model.Site, 0, "", "the engines do not load a file named %q; use a plain name that ends in .tf or .tofu", f.name)
		}
	}
}

func (s *stack) loadedTogether(a, b *file) bool {
	return a == b || hclfile.LoadedTogether(a.name, b.name, s.hasFile)
}
