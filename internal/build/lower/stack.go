package lower

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A stack is a snapshot of one directory's blocks, on its way to the model.
type stack struct {
	*expr.Stack
	run       *run
	included  bool // it is written, and not only read
	isSkipped bool // it is included, but not among Options.Only
	files     []*stackFile
	blocks    []*block

	providers   providerNames
	handWritten []*model.File // nil until handWrittenFiles has read them
	variables   map[string]*block

	excerpted *excerpt // nil until excerpt has made it
	isExcerpt bool     // this is a copy, which only serves to make the excerpt

	// The model, once directory has made it.
	model     *model.Directory
	owners    map[*model.Block]*block
	plaintext map[hclwrite.Expr]bool // what tf.Plaintext allows
	tagged    []taggedSecret
	pasted    []pastedText
}

// A stackFile is one file that synthesis writes.
type stackFile struct {
	name     string
	blocks   []*block
	declared *expr.File  // nil for a file that synthesis adds
	model    *model.File // once it is lowered
}

// A block is a declaration, with what synthesis fills in.
type block struct {
	*expr.Block
	body *expr.Body
	file *stackFile

	isEdited bool // by a rule
}

// A taggedSecret is a part of a value that the tag of a Go struct's field calls sensitive.
type taggedSecret struct {
	secret.Place
	owner *block
}

// isOverride reports whether the block changes another, and so may be partial.
func (b *block) isOverride() bool { return hclfile.IsOverride(b.file.name) }

func (r *run) stack(declared *expr.Stack) *stack {
	if s := r.stacks[declared]; s != nil {
		return s
	}
	s := &stack{Stack: declared, run: r}
	r.stacks[declared] = s
	for _, declaredFile := range declared.Files() {
		f := &stackFile{name: declaredFile.Name(), declared: declaredFile}
		for _, b := range inSourceOrder(declaredFile.Blocks()) {
			f.blocks = append(f.blocks, &block{Block: b, body: b.Body, file: f})
		}
		s.files = append(s.files, f)
		s.blocks = append(s.blocks, f.blocks...)
	}
	return s
}

// synthesize checks and prints the stack. Neither changes the model, so the two run at once.
func (s *stack) synthesize() bundle.Stack {
	s.directory()
	result := bundle.Stack{Dir: s.Dir}
	var printing sync.WaitGroup
	printing.Go(func() {
		for _, f := range s.files {
			result.Files = append(result.Files, f.print())
		}
	})
	s.checkDeclarations()
	s.checkModel()
	s.warnOfPasted()
	printing.Wait()
	s.describe(&result)
	return result
}

// The phases in which blocks are declared, in the order in which they are written.
const (
	atPackageLevel = iota
	inSequence
	concurrently
)

func phaseOf(b *expr.Block) int {
	switch {
	case b.Site.Initializer != nil:
		return atPackageLevel
	case b.Concurrent:
		return concurrently
	}
	return inSequence
}

// inSourceOrder puts package-level declarations first, in the order of the
// source and not that of their initialization. Then come blocks in the order of
// their calls, and last, by address, those whose order a scheduler decided.
func inSourceOrder(blocks []*expr.Block) []*expr.Block {
	slices.SortStableFunc(blocks, func(a, b *expr.Block) int {
		switch phase := phaseOf(a); {
		case phase != phaseOf(b):
			return cmp.Compare(phase, phaseOf(b))
		case phase == atPackageLevel:
			x, y := a.Site.Initializer, b.Site.Initializer
			return cmp.Or(strings.Compare(x.Package, y.Package), strings.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line))
		case phase == concurrently:
			return cmp.Or(strings.Compare(sortKey(a), sortKey(b)), cmp.Compare(a.Site.Line, b.Site.Line))
		}
		return 0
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
