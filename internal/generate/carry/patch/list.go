package patch

import (
	"cmp"
	"go/ast"
	"go/constant"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/align"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// keyOf returns the key of an element or the HCL name of a field, or "".
func (p *Patch) keyOf(element ast.Node) string {
	switch element := element.(type) {
	case *ast.KeyValueExpr:
		if value := p.Go.Constant(element.Key); value != nil && value.Kind() == constant.String {
			return constant.StringVal(value)
		}
		return p.Go.Text(element.Key)
	case *ast.Field:
		if element.Tag != nil {
			return "tf:" + tagName(element)
		}
		return p.Go.Text(element)
	}
	return ""
}

func (p *Patch) isKeyed(l *list) bool { return len(l.nodes) > 0 && p.keyOf(l.nodes[0]) != "" }

var separators = strings.NewReplacer("_", "", "-", "")

// looseKey is the same for the name of a field in Go and its name in HCL.
func looseKey(key string) string { return strings.ToLower(separators.Replace(key)) }

// pairElements returns, for each element of the second list, the index of the one
// with its key or its place in the first. It is nil if the lists have too little in common.
func (p *Patch) pairElements(own, sketched *list) []int {
	partners := make([]int, len(sketched.nodes))
	if !p.isKeyed(own) && !p.isKeyed(sketched) {
		if len(own.nodes) != len(sketched.nodes) {
			return nil
		}
		for i := range partners {
			partners[i] = i
		}
		return partners
	}
	exact, alike := map[string]int{}, map[string]int{}
	for i, element := range own.nodes {
		key := p.keyOf(element)
		if key == "" {
			return nil
		}
		exact[key] = i
		// A struct of the project may stand for an object, with other spellings of the keys.
		if pair, ok := element.(*ast.KeyValueExpr); ok && p.Go.Constant(pair.Key) == nil && p.Go.FileAt(pair.Pos()).Package != nil {
			alike[strings.ToLower(key)] = i
		}
	}
	for j, element := range sketched.nodes {
		key := p.keyOf(element)
		i, found := exact[key]
		if !found {
			i, found = alike[looseKey(key)]
		}
		if !found {
			i = align.None
		}
		partners[j] = i
	}
	return partners
}

// pairVersions returns, for each element of the new list, the index of its old version.
func (m merger) pairVersions(old, now *list) []int {
	keys := func(l *list, of func(ast.Node) string) []string {
		texts := make([]string, len(l.nodes))
		for i, n := range l.nodes {
			texts[i] = of(n)
		}
		return texts
	}
	before, after := keys(old, m.fingerprint), keys(now, m.fingerprint)
	if !m.isKeyed(old) && !m.isKeyed(now) {
		return align.Edited(before, after)
	}
	oldKeys := keys(old, m.keyOf)
	partners := make([]int, len(now.nodes))
	for j, element := range now.nodes {
		partners[j] = slices.Index(oldKeys, m.keyOf(element))
	}
	// An entry under a new key, with its value and its place unchanged, was renamed.
	for j, element := range now.nodes {
		pair, isPair := element.(*ast.KeyValueExpr)
		if partners[j] != align.None || !isPair || j >= len(old.nodes) || slices.Contains(partners, j) {
			continue
		}
		if was, ok := old.nodes[j].(*ast.KeyValueExpr); ok && m.same(was.Value, pair.Value) {
			partners[j] = j
		}
	}
	return partners
}

// A row is an element of a merged list, with the gaps that belong to it.
type row struct {
	lead, trail string
	text        gosrc.Text
	own         int // its index in the project's list, or align.None
}

func (p *Patch) rowOf(l *list, i int) row {
	_, lead := gosrc.SplitGap(p.gapBefore(l, i))
	trail, _ := gosrc.SplitGap(p.gapBefore(l, i+1))
	return row{lead: lead, trail: trail, text: span(l.nodes[i]), own: i}
}

func span(n ast.Node) gosrc.Text { return gosrc.Text{{From: n.Pos(), To: n.End()}} }

// ends returns the comments on the line of a list's opening bracket, and the gap before its closing one.
func (p *Patch) ends(l *list) (opening, closing string) {
	opening, _ = gosrc.SplitGap(p.gapBefore(l, 0))
	_, closing = gosrc.SplitGap(p.gapBefore(l, len(l.nodes)))
	return opening, closing
}

// mergeList adds, removes, moves and merges the elements of the project's own list.
func (m merger) mergeList(v gosrc.Value, own, old, now *list) {
	ownOf := m.pairElements(own, old)
	lineEndsCount := m.isMirrored(old) || m.isMirrored(now)
	var rows []row
	for j, i := range m.pairVersions(old, now) {
		wanted := m.rowOf(now, j)
		switch {
		case i != align.None && ownOf[i] != align.None:
			r, was := m.rowOf(own, ownOf[i]), m.rowOf(old, i)
			r.lead = mergeGap(r.lead, was.lead, wanted.lead, lineEndsCount)
			r.trail = mergeGap(r.trail, was.trail, wanted.trail, false)
			m.mergePart(v, own.nodes[r.own], old.nodes[i], now.nodes[j])
			rows = append(rows, r)
		case i == align.None || !m.same(old.nodes[i], now.nodes[j]):
			wanted.text = m.addBySetting(own, now.nodes[j])
			if wanted.text == nil {
				wanted.text = m.render(now.nodes[j])
			}
			wanted.own = align.None
			if i == align.None && lineEndsCount && !m.isMirrored(own) && m.isMirrored(old) {
				wanted.lead = joinGap(strings.Join(commentTexts(wanted.lead), "\n"), " ")
			}
			rows = append(rows, wanted)
		}
	}
	rows = m.withOwnRows(rows, own, ownOf, now)

	opening, closing := m.ends(own)
	oldOpening, oldClosing := m.ends(old)
	newOpening, newClosing := m.ends(now)
	opening = mergeGap(opening, oldOpening, newOpening, false)
	closing = mergeGap(closing, oldClosing, newClosing, lineEndsCount)
	m.writeList(own, opening, rows, closing)
}

func commentTexts(gap string) (texts []string) {
	for _, c := range gosrc.Comments(gap) {
		texts = append(texts, c.Text)
	}
	return texts
}

// withOwnRows adds the elements that only the project has, each after the one
// before it. One whose key the HCL now sets gives way.
func (m merger) withOwnRows(rows []row, own *list, ownOf []int, now *list) []row {
	next := 0
	for i, element := range own.nodes {
		if at := slices.IndexFunc(rows, func(r row) bool { return r.own == i }); at >= 0 {
			next = at + 1
		}
		if slices.Contains(ownOf, i) || slices.ContainsFunc(now.nodes, func(n ast.Node) bool { return m.keyOf(n) == m.keyOf(element) }) {
			continue
		}
		rows = slices.Insert(rows, next, m.rowOf(own, i))
		next++
	}
	return rows
}

// writeList gives a list new rows, unless it has them already.
func (a *attempt) writeList(l *list, opening string, rows []row, closing string) {
	oldOpening, oldClosing := a.ends(l)
	unchanged := len(rows) == len(l.nodes) && opening == oldOpening && closing == oldClosing
	for i := 0; unchanged && i < len(rows); i++ {
		was := a.rowOf(l, i)
		unchanged = rows[i].own == i && rows[i].lead == was.lead && rows[i].trail == was.trail
	}
	if unchanged {
		return
	}
	var text gosrc.Text
	trail := opening
	for i, r := range rows {
		gap := joinGap(trail, r.lead)
		switch {
		case i > 0 && l.commas:
			gap = "," + cmp.Or(gap, " ")
		case i > 0 && !breaks(gap):
			gap += "\n"
		}
		text = slices.Concat(append(text, gosrc.Piece{New: gap}), r.text)
		trail = r.trail
	}
	gap := joinGap(trail, closing)
	if len(rows) > 0 && l.commas && strings.Contains(gap, "\n") {
		gap = "," + gap
	}
	a.edits.Replace(l.open, l.close, append(text, gosrc.Piece{New: gap}))
}
