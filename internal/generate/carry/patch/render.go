package patch

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A scope is a place in the project's Go, for which it writes Go of the new sketch.
type scope struct {
	*attempt
	goPlace

	parameters  map[*ast.Ident]string // the project's names for the parameters of the closures around the place
	sharedTypes *goPlace              // set inside a package of shared types: where new types go
	reused      map[string]ast.Node   // the project's own Go for parts of the sketch, by fingerprint
}

// A goPlace is a position in the project's Go. Several new things at one position stand in their order.
type goPlace struct {
	at     token.Pos
	order  int
	helper *helper // set inside a function that is being added

	// neighbour is a block of the old sketch that is declared at the place or next to it, or nil.
	neighbour *block
}

func (s scope) goPackage() *gosrc.Package { return s.Go.FileAt(s.at).Package }

// render returns a node of the new sketch in the names of the project.
func (s scope) render(n ast.Node) gosrc.Text {
	if len(s.reused) == 0 {
		return s.renderBetween(n.Pos(), n.End())
	}
	if own := s.reused[s.fingerprint(n)]; own != nil {
		return span(own)
	}
	var text gosrc.Text
	from := n.Pos()
	for _, part := range s.shapeOf(n).all() {
		text = slices.Concat(text, s.renderBetween(from, part.Pos()), s.render(part))
		from = part.End()
	}
	return append(text, s.renderBetween(from, n.End())...)
}

func (s scope) renderBetween(from, to token.Pos) gosrc.Text {
	code := s.Go.FileAt(from)
	var text strings.Builder
	for _, r := range s.references(from, to) {
		text.WriteString(code.Between(from, r.node.Pos()) + s.spell(r))
		from = r.node.End()
	}
	return gosrc.Plain(text.String() + code.Between(from, to))
}

// plain is render for a node whose Go reuses nothing.
func (s scope) plain(n ast.Node) string { return s.renderBetween(n.Pos(), n.End())[0].New }

func (s scope) spell(r reference) string {
	switch target := r.target.(type) {
	case imported:
		return s.edits.Qualifier(s.at, target.path, target.qualifier) + target.name
	case parameter:
		return cmp.Or(s.parameters[target.Ident], target.Name)
	case *block:
		return s.referTo(target, s.hiddenAt(r.node))
	case *sketchFile:
		return s.fileValue(target)
	case *directory:
		return s.stackValue(target)
	case *declared:
		return s.typeName(target)
	}
	return s.Go.Text(r.node)
}

// hiddenAt returns the names that the closures around a node of the sketch give to their parameters.
func (s scope) hiddenAt(n ast.Node) (names []string) {
	for ; n != nil; n = s.Go.Parent(n) {
		if closure, ok := n.(*ast.FuncLit); ok {
			for _, name := range parameters(closure) {
				if name != nil {
					names = append(names, cmp.Or(s.parameters[name], name.Name))
				}
			}
		}
	}
	return names
}

// tf returns a name of package tf.
func (s scope) tf(name string) string { return s.edits.Qualifier(s.at, gotype.TFPath, "tf") + name }
