package review

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/meaning"
)

// A place is an argument of a block, on either side of the comparison.
type place struct {
	dir, address string
	names        string // dotted, with no indexes; empty for the value of a local
}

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
	for _, tree := range trees {
		for dir := range tree.dirs {
			if err := schemas.require(tree.load(dir).blocks); err != nil {
				return nil, err
			}
		}
	}
	for _, tree := range trees {
		for dir := range tree.dirs {
			s.addDirectory(dir, tree.load(dir).blocks)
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

func (s *secrets) addDirectory(dir string, blocks []meaning.Change) {
	called := map[string]string{} // the directory of each local module
	for _, block := range blocks {
		if source := textOf(argumentIn(block, "source")); block.After.Type == "module" && strings.HasPrefix(source, ".") {
			called[block.After.Address] = path.Join(dir, source)
		}
	}
	for _, block := range blocks {
		s.markDeclared(dir, block)
		for _, edit := range block.Edits {
			s.addArgument(dir, block.After, edit, called)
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
	case "output":
		value.names = "value"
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

func (s *secrets) addArgument(dir string, block *meaning.Block, edit meaning.Edit, called map[string]string) {
	here := place{dir, block.Address, strings.Join(edit.Names, ".")}
	expr := edit.After.Expr
	if expr == nil {
		return
	}
	sensitive, known := s.schemas.describe(typeOf(dir, block), edit.Names)
	if sensitive {
		s.marked[here] = true
	}
	if unknown := edit.Names[known:]; block.Address != requiredProviders {
		if slices.ContainsFunc(unknown, looksSecret) || s.schemas.lacks(block) && slices.ContainsFunc(unknown, looksDoubtful) {
			s.guessed[here] = true
		}
	}
	if module, ok := called[block.Address]; ok {
		variable := place{module, "var." + here.names, "default"}
		s.sources[variable] = append(s.sources[variable], here)
	}
	s.sources[here] = append(s.sources[here], sourcesOf(expr, here, called)...)
	visit(expr, func(node hclsyntax.Node) {
		if isSensitiveCall(node) {
			for _, source := range sourcesOf(node.(hclsyntax.Expression), here, called) {
				s.marked[source] = true
			}
		}
	})
}

// sourcesOf returns the places that an expression reads, given the place that holds it.
func sourcesOf(expr hclsyntax.Expression, here place, called map[string]string) []place {
	var sources []place
	for _, reference := range expr.Variables() {
		names := append(namesIn(reference), "", "")
		address := names[0] + "." + names[1]
		switch {
		case names[0] == "var":
			sources = append(sources, place{here.dir, address, "default"})
		case names[0] == "local":
			sources = append(sources, place{here.dir, address, ""})
		case called[address] != "":
			sources = append(sources, place{called[address], "output." + names[2], "value"})
		case names[0] == "each":
			sources = append(sources, place{here.dir, here.address, "for_each"})
		case names[1] == "value" || names[1] == "key": // the iterator of one of the dynamic blocks around it
			for i, c := range here.names {
				if c == '.' {
					sources = append(sources, place{here.dir, here.address, here.names[:i] + ".for_each"})
				}
			}
		case names[2] != "": // an argument of a resource
			sources = append(sources, place{here.dir, address, names[2]})
		}
	}
	return sources
}

// covers reports whether a set has the place of an edit, or one around it.
func covers(set map[place]bool, dir string, change meaning.Change, names []string) bool {
	for _, block := range []*meaning.Block{change.Before, change.After} {
		for n := 0; block != nil && n <= len(names); n++ {
			if set[place{dir, block.Address, strings.Join(names[:n], ".")}] {
				return true
			}
		}
	}
	return false
}

// show returns an edit with its secrets masked. What is secret on one side is
// secret on both.
func (s *secrets) show(dir string, change meaning.Change, edit meaning.Edit) Argument {
	either := func(matches func(hclsyntax.Node) bool) bool {
		return edit.Before != nil && contains(edit.Before.Expr, matches) || edit.After != nil && contains(edit.After.Expr, matches)
	}
	isEntry := edit.Path != edit.Argument
	marked := covers(s.marked, dir, change, edit.Names)
	if marked && isEntry {
		return Argument{Path: edit.Argument, Before: Masked, After: Masked, Sensitive: true}
	}
	marked = marked || either(isSensitiveCall)
	guessed := covers(s.guessed, dir, change, edit.Names) || either(holdsLikelySecret)
	if isEntry {
		_, known := s.schemas.describe(typeOf(dir, change.Block()), edit.Names)
		guessed = guessed || slices.ContainsFunc(edit.Names[known:], looksSecret)
	}

	argument := Argument{Path: edit.Path}
	text := func(value *meaning.Value) string {
		switch {
		case value == nil:
			return ""
		case marked && contains(value.Expr, isData), guessed && contains(value.Expr, isText):
			argument.Sensitive = true
			return Masked
		default:
			return dedent(value)
		}
	}
	argument.Before, argument.After = text(edit.Before), text(edit.After)
	return argument
}

// dedent returns the text of a value without the indentation of the line that it starts on.
func dedent(value *meaning.Value) string {
	text := value.String()
	if !strings.Contains(text, "\n") || strings.Contains(text, "<<") { // spaces in a heredoc may be content
		return text
	}
	before := value.Source[:value.Expr.Range().Start.Byte]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	return strings.NewReplacer("\r\n"+string(indent), "\n", "\n"+string(indent), "\n").Replace(text)
}
