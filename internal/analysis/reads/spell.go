package reads

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

const (
	// wild stands in a text for any text.
	wild = "\x00"
	// anchor stands on both sides of what path.module, path.root or path.cwd gives.
	anchor = "\x01"

	// maxTexts is how many alternatives an expression may have, before it counts as any text.
	maxTexts = 32
	// maxWork bounds the spelling of one expression, since locals can form a cycle or double at each level.
	maxWork = 1000
)

// isBelowAnchor reports whether a text is a path such as "${path.module}/src".
func isBelowAnchor(text string) bool {
	return strings.HasPrefix(text, anchor) && strings.Contains(text, anchor+"/") && !strings.HasSuffix(text, anchor+"/"+wild)
}

// A moduleScope is where an expression is written: in a module, and perhaps in loops.
type moduleScope struct {
	node  *load.Node
	scope *model.Scope
}

// A speller finds the texts that an expression may give.
type speller struct {
	*finder
	work int
}

func (f *finder) spell(at moduleScope, x hclwrite.Expr) []string {
	s := speller{finder: f}
	return s.texts(at, x, nil)
}

// texts spells what some steps select from an expression.
func (s *speller) texts(at moduleScope, x hclwrite.Expr, steps []hclwrite.Expr) []string {
	s.work++
	if s.work > maxWork {
		return []string{wild}
	}
	x = syntax.Bare(x)
	if r, ok := at.node.Module.Resolve(x, at.scope); ok {
		return s.reference(at, r, slices.Concat(r.Steps, steps))
	}
	switch x := x.(type) {
	case hclwrite.Text:
		return []string{string(x)}
	case *hclwrite.Name: // null, or a bool
		return nil
	case *hclwrite.Template:
		return s.template(at, x.Parts)
	case *hclwrite.Conditional:
		return either(s.texts(at, x.Then.X, steps), s.texts(at, x.Else.X, steps))
	case *hclwrite.Object:
		return s.entries(at, x, steps)
	case *hclwrite.Tuple:
		var all []string
		for _, element := range x.Elements {
			all = either(all, s.texts(at, element.X, steps[min(1, len(steps)):]))
		}
		return all
	case *hclwrite.For:
		return s.texts(moduleScope{at.node, at.scope.InLoop(&x.Loop)}, x.Value, steps[min(1, len(steps)):])
	case *hclwrite.Call:
		return s.call(at, x, steps)
	}
	return []string{wild}
}

func (s *speller) entries(at moduleScope, object *hclwrite.Object, steps []hclwrite.Expr) []string {
	wanted := ""
	if len(steps) > 0 {
		wanted = syntax.StepName(steps[0])
		steps = steps[1:]
	}
	var all []string
	for _, entry := range object.Entries {
		if key, isLiteral := syntax.Key(entry.Key); wanted == "" || !isLiteral || key == wanted {
			all = either(all, s.texts(at, entry.Value, steps))
		}
	}
	return all
}

func (s *speller) reference(at moduleScope, r model.Reference, steps []hclwrite.Expr) []string {
	n := at.node
	switch {
	case r.Variable != nil:
		return either(s.element(n, r.Variable, steps), []string{wild})
	case r.Address == "path.module":
		relative, err := filepath.Rel(s.root.Dir, n.Dir)
		if err != nil {
			return nil // it is installed at an absolute path
		}
		return []string{anchor + filepath.ToSlash(relative) + anchor}
	case r.Address == "path.root", r.Address == "path.cwd":
		return []string{anchor + "." + anchor}
	case r.Block == nil:
	case r.Block.Kind == language.Local:
		return s.texts(moduleScope{node: n}, r.Block.Value(), steps)
	case r.Block.Kind == "variable":
		return s.variable(n, r.Block, steps)
	case r.Block.HasProvider() && len(steps) > 0 && syntax.StepName(steps[len(steps)-1]) == "output_path":
		return nil // the configuration makes that file
	}
	return []string{wild}
}

// element spells what some steps select from a name that a loop or a for_each binds.
func (s *speller) element(n *load.Node, bound *model.Scope, steps []hclwrite.Expr) []string {
	isPair := bound.Role == model.Each || bound.Role == model.Iterator
	switch {
	case isPair && len(steps) > 0 && syntax.StepName(steps[0]) == "value":
		steps = steps[1:]
	case bound.Role != model.LoopValue:
		return nil
	}
	anyKey := []hclwrite.Expr{&hclwrite.Index{Key: &hclwrite.Name{}}}
	return s.texts(moduleScope{n, bound.Around}, bound.Collection, slices.Concat(anyKey, steps))
}

func (s *speller) variable(n *load.Node, variable *model.Block, steps []hclwrite.Expr) []string {
	if n.Parent != nil {
		for _, input := range n.Call.Inputs() {
			if input.Name == variable.Name() {
				return s.texts(moduleScope{n.Parent, n.Call.Scope()}, input.Value, steps)
			}
		}
	}
	var values []hclwrite.Expr
	if n.Parent == nil {
		values = slices.Clone(s.inputs[variable.Name()])
	}
	if fallback := variable.Argument("default"); fallback != nil {
		values = append(values, fallback)
	}
	if len(values) == 0 {
		return []string{wild}
	}
	var all []string
	for _, x := range values {
		all = either(all, s.texts(moduleScope{node: n}, x, steps))
	}
	return all
}

func (s *speller) template(at moduleScope, parts []hclwrite.Part) []string {
	pieces := make([][]string, len(parts))
	for i, part := range parts {
		switch part := part.(type) {
		case hclwrite.Text:
			pieces[i] = []string{string(part)}
		case *hclwrite.Interpolation:
			pieces[i] = s.texts(at, part.X, nil)
		default:
			pieces[i] = []string{wild}
		}
	}
	return concatenate(pieces...)
}

func either(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	all = slices.Compact(all)
	if len(all) > maxTexts {
		return []string{wild}
	}
	return all
}

// concatenate returns every text that is made of one choice from each piece in turn.
func concatenate(pieces ...[]string) []string {
	texts := []string{""}
	for _, choices := range pieces {
		if len(texts)*len(choices) > maxTexts {
			choices = []string{wild}
		}
		var longer []string
		for _, text := range texts {
			for _, choice := range choices {
				longer = append(longer, text+choice)
			}
		}
		texts = longer
	}
	return texts
}
