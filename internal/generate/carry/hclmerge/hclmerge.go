// Package hclmerge joins two sets of changes to one file of HCL. It works on
// blocks, arguments and entries and not on lines, so neighbours never conflict.
package hclmerge

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Conflict is one thing that both sides changed, each in its own way.
type Conflict struct {
	Path         string // such as resource.aws_vpc.main.tags.Name
	Ours, Theirs Side
}

// A Side is what one version of the file has in the place of a conflict.
type Side struct {
	Line    int // of the argument or block, or of the nearest one around it; 0 if there is none
	Removed bool
}

// Merge returns base with the changes of both ours and theirs. The content is
// not usable if there are conflicts.
func Merge(name string, base, ours, theirs []byte) ([]byte, []Conflict, error) {
	switch {
	case bytes.Equal(base, ours), bytes.Equal(ours, theirs):
		return theirs, nil, nil
	case bytes.Equal(base, theirs):
		return ours, nil, nil
	}
	baseBody, baseErr := hclwrite.Parse(base, name)
	ourBody, ourErr := hclwrite.Parse(ours, name)
	theirBody, theirErr := hclwrite.Parse(theirs, name)
	if err := errors.Join(theirErr, ourErr, baseErr); err != nil {
		return nil, nil, err
	}
	var conflicts []Conflict
	merged := cursor{conflicts: &conflicts}.body(baseBody, ourBody, theirBody)
	return hclwrite.Print(merged), conflicts, nil
}

// A cursor is where in the file the merge is.
type cursor struct {
	path               string
	ourLine, theirLine int
	conflicts          *[]Conflict
}

func (p cursor) conflict(weRemoved, theyRemoved bool) {
	*p.conflicts = append(*p.conflicts, Conflict{
		Path:   strings.TrimPrefix(p.path, "."),
		Ours:   Side{p.ourLine, weRemoved},
		Theirs: Side{p.theirLine, theyRemoved},
	})
}

func (p cursor) body(base, ours, theirs *hclwrite.Body) *hclwrite.Body {
	merged := p.sequence(itemsOf(base), itemsOf(ours), itemsOf(theirs))
	body := &hclwrite.Body{}
	for i, m := range merged.members {
		m.item.Before = merged.gapBefore(i)
		body.Items = append(body.Items, m.item)
	}
	body.Close = merged.gapBefore(len(merged.members))
	return body
}

func (p cursor) object(base, ours, theirs *hclwrite.Object) *hclwrite.Object {
	merged := p.sequence(entriesOf(base), entriesOf(ours), entriesOf(theirs))
	object := &hclwrite.Object{Comma: theirs.Comma, Close: merged.gapBefore(len(merged.members))}
	for i, m := range merged.members {
		m.entry.Before = merged.gapBefore(i)
		m.entry.Value = m.item.Value
		object.Entries = append(object.Entries, m.entry)
	}
	return object
}

func (p cursor) value(base, ours, theirs hclwrite.Expr) hclwrite.Expr {
	switch was, our, their := syntax.Print(base), syntax.Print(ours), syntax.Print(theirs); {
	case was == our, our == their:
		return theirs
	case was == their:
		return ours
	}
	if b, o, t, ok := all[*hclwrite.Object](base, ours, theirs); ok {
		return p.object(b, o, t)
	}
	if b, o, t, ok := all[*hclwrite.Call](base, ours, theirs); ok && sameCall(b, o) && sameCall(b, t) {
		call := *t
		call.Elements = slices.Clone(t.Elements)
		for i := range call.Elements {
			call.Elements[i].Before = p.gap(b.Elements[i].Before, o.Elements[i].Before, t.Elements[i].Before)
			call.Elements[i].X = p.value(b.Elements[i].X, o.Elements[i].X, t.Elements[i].X)
		}
		call.Close = p.gap(b.Close, o.Close, t.Close)
		return &call
	}
	p.conflict(false, false)
	return theirs
}

// all returns three expressions as a T, and whether each is one.
func all[T hclwrite.Expr](x, y, z hclwrite.Expr) (a, b, c T, ok bool) {
	a, okA := x.(T)
	b, okB := y.(T)
	c, okC := z.(T)
	return a, b, c, okA && okB && okC
}

func sameCall(a, b *hclwrite.Call) bool {
	return a.Name == b.Name && a.Expand == b.Expand && len(a.Elements) == len(b.Elements)
}

// gap merges comments and line ends. Only comments can conflict.
func (p cursor) gap(base, ours, theirs hclwrite.Gap) hclwrite.Gap {
	switch was, our, their := comments(base), comments(ours), comments(theirs); {
	case slices.Equal(base, theirs), was == their && was != our:
		return ours
	case was != our && our != their:
		p.conflict(our == "", their == "")
	}
	return theirs
}

func comments(g hclwrite.Gap) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(g), func(s string) bool { return s == hclwrite.Newline }), "\n")
}

func itemsOf(body *hclwrite.Body) sequence {
	var s sequence
	for _, item := range body.Items {
		m := &member{item: item, name: strings.Join(append([]string{item.Name}, item.Labels...), ".")}
		m.kind = m.name + strconv.FormatBool(item.Body == nil)
		s.add(item.Before, m)
	}
	s.close = s.endLine(body.Close)
	return s
}

func entriesOf(object *hclwrite.Object) sequence {
	var s sequence
	for _, entry := range object.Entries {
		key, isLiteral := syntax.Key(entry.Key)
		if !isLiteral {
			key = syntax.Print(entry.Key)
		}
		s.add(entry.Before, &member{item: hclwrite.Item{Name: "entry", Value: entry.Value}, entry: entry, name: key, kind: key})
	}
	s.close = s.endLine(object.Close)
	return s
}
