package review

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// secrets knows the places whose values must not be shown: those that a schema
// or the configuration marks, and those whose values flow into one.
type secrets struct {
	schemas *Schemas
	sources map[place][]place // where the value of each place comes from
	marked  map[place]bool
	guessed map[place]bool // only the name says so, and only text is hidden
}

func findSecrets(schemas *Schemas, trees ...*Tree) (*secrets, error) {
	s := &secrets{schemas: schemas, sources: map[place][]place{}, marked: map[place]bool{}, guessed: map[place]bool{}}
	for i, tree := range trees {
		trees[i] = tree.withCallees()
		for dir := range trees[i].dirs {
			if err := schemas.require(trees[i].load(dir).blocks); err != nil {
				return nil, err
			}
		}
	}
	for _, tree := range trees {
		for dir := range tree.dirs {
			s.addDirectory(tree, dir)
		}
	}
	s.spread(s.marked)
	s.spread(s.guessed)
	return s, nil
}

// spread adds to a set all the places that its values come from.
func (s *secrets) spread(set map[place]bool) {
	for pending := slices.Collect(maps.Keys(set)); len(pending) > 0; pending = pending[1:] {
		for _, source := range s.sources[pending[0]] {
			if !set[source] {
				set[source] = true
				pending = append(pending, source)
			}
		}
	}
}

func (s *secrets) flow(to place, from ...place) { s.sources[to] = append(s.sources[to], from...) }

func (s *secrets) addDirectory(tree *Tree, dir string) {
	called := tree.callees(dir)
	maps.DeleteFunc(called, func(_ string, modules []string) bool { return tree.dirs[modules[0]] == nil })
	for _, block := range tree.load(dir).blocks {
		s.markDeclared(dir, block)
		for _, edit := range block.Edits {
			if edit.After.Expr != nil {
				here := place{dir, block.After.Address, strings.Join(edit.Names, ".")}
				s.markArgument(here, block.After, edit.Names, called)
				s.markNamedValue(here, block, edit, called)
				s.traceArgument(here, edit.After.Expr, called)
			}
		}
	}
	for name, content := range tree.dirs[dir] {
		if isJSON(name) {
			s.markJSON(dir, name, content)
		}
	}
}

// markDeclared marks the value of a variable or output that says it is secret,
// or whose name does.
func (s *secrets) markDeclared(dir string, block meaning.Change) {
	value := place{dir, block.After.Address, ""}
	switch block.After.Type {
	case "variable":
		value.names = "default"
		if contains(argumentIn(block, "type"), givesDefault) {
			s.flow(value, place{dir, value.address, "type"})
		}
	case "output":
		value.names = "value"
		s.flow(place{dir, allOutputs, ""}, value)
	case "local":
	default:
		return
	}
	if looksSecret(value.address) {
		s.guessed[value] = true
	}
	for _, flag := range []string{"sensitive", "ephemeral"} {
		expr := argumentIn(block, flag)
		if literal, ok := expr.(*hclsyntax.LiteralValueExpr); expr != nil && (!ok || !literal.Val.RawEquals(cty.False)) {
			s.marked[value] = true
		}
	}
}

// markArgument marks an argument that a schema says is secret, or whose name does.
func (s *secrets) markArgument(here place, block *meaning.Block, names []string, called callees) {
	sensitive, known := s.schemas.describe(typeOf(here.dir, block), names)
	if sensitive {
		s.marked[here] = true
	}
	if block.Type == "provider" { // hashicorp/aws does not mark even its secret_key
		known = 0
	}
	undescribed := s.schemas.lacks(block) || block.Type == "module" && called[block.Address] == nil
	if unknown := names[known:]; block.Address != requiredProviders {
		if slices.ContainsFunc(unknown, looksSecret) || undescribed && slices.ContainsFunc(unknown, looksDoubtful) {
			s.guessed[here] = true
		}
	}
}

// markNamedValue marks the value of a block or object whose name gives it away,
// as in env { name = "DB_PASSWORD", value = … }.
func (s *secrets) markNamedValue(here place, block meaning.Change, edit meaning.Edit, called callees) {
	value := edit.After.Expr
	// A change to an object is shown by entry, apart from the name.
	if contains(value, isNamedSecret) {
		s.guessed[here] = true
	}
	if prefix, ok := strings.CutSuffix(edit.Path, "value"); !ok || !looksSecret(textOf(argumentIn(block, prefix+"name"))) {
		return
	}
	if hasText(value) { // a place has no index, so this hides the values of sibling blocks too
		s.guessed[here] = true
	}
	for _, source := range sourcesOf(value, here, called) {
		s.guessed[source] = true
	}
}

// traceArgument notes where an argument's value goes, and where it comes from.
func (s *secrets) traceArgument(here place, value hclsyntax.Expression, called callees) {
	for _, module := range called[here.address] {
		s.flow(place{module, "var." + here.names, "default"}, here)
	}
	for _, names := range around(here.names) {
		s.flow(place{here.dir, here.address, names}, here)
	}
	s.flow(here, sourcesOf(value, here, called)...)
	add := func(set map[place]bool, part hclsyntax.Expression) {
		for _, source := range sourcesOf(part, here, called) {
			set[source] = true
		}
	}
	visit(value, func(node hclsyntax.Node) {
		if isSensitiveCall(node) {
			add(s.marked, node.(hclsyntax.Expression))
		}
		for _, entry := range secretEntries(node) {
			add(s.guessed, entry)
		}
	})
}

var namedValue = regexp.MustCompile(`\b(var|local)\.[\pL\pN_-]+`)

// markJSON marks each variable and local that a file in JSON syntax declares or
// reads, since what it does with them is not known.
func (s *secrets) markJSON(dir, name string, content []byte) {
	outline, _ := model.Outline(content, name) // one that does not parse declares nothing
	for _, address := range append(outline.Addresses, namedValue.FindAllString(string(content), -1)...) {
		if strings.HasPrefix(address, "var.") {
			s.marked[place{dir, address, "default"}] = true
		} else if strings.HasPrefix(address, "local.") {
			s.marked[place{dir, address, ""}] = true
		}
	}
}
