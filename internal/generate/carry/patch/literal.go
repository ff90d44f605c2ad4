package patch

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// literal returns the value of a string, a number or a bool as it is written out, or nil.
func (p *Patch) literal(n ast.Node) constant.Value {
	switch n := n.(type) {
	case *ast.BasicLit:
		return p.Go.Constant(n)
	case *ast.Ident:
		if n.Name == "true" || n.Name == "false" {
			return constant.MakeBool(n.Name == "true")
		}
	case *ast.SelectorExpr:
		if name := n.Sel.Name; name == "True" || name == "False" {
			if importPath, _ := p.Go.Qualified(n); importPath == gotype.TFPath {
				return constant.MakeBool(name == "True")
			}
		}
	case *ast.UnaryExpr:
		if number, ok := n.X.(*ast.BasicLit); ok && n.Op == token.SUB {
			return constant.UnaryOp(n.Op, p.Go.Constant(number), 0)
		}
	case *ast.BinaryExpr:
		if left, right := p.literal(n.X), p.literal(n.Y); n.Op == token.ADD && isString(left) && isString(right) {
			return constant.BinaryOp(left, n.Op, right)
		}
	}
	return nil
}

func isString(v constant.Value) bool { return v != nil && v.Kind() == constant.String }

// A literalChange is a literal of the old sketch, and what stands for it in the new.
type literalChange struct {
	old, now constant.Value
	node     ast.Node // in the new sketch
}

// literalChanges returns the literals that differ between two versions, and
// whether nothing else does.
func (m merger) literalChanges(old, now ast.Node) ([]literalChange, bool) {
	if m.same(old, now) {
		return nil, true
	}
	if before, after := m.literal(old), m.literal(now); before != nil && after != nil {
		sameSort := isString(before) == isString(after) && (before.Kind() == constant.Bool) == (after.Kind() == constant.Bool)
		return []literalChange{{before, after, now}}, sameSort
	}
	if !m.keepsShape(old, now) {
		return nil, false
	}
	olds, news := m.shapeOf(old).all(), m.shapeOf(now).all()
	if len(olds) != len(news) {
		return nil, false
	}
	var all []literalChange
	for i := range olds {
		changes, only := m.literalChanges(olds[i], news[i])
		if !only {
			return nil, false
		}
		all = append(all, changes...)
	}
	return all, len(all) > 0
}

// A literalEdit is one way to make a literalChange in the project's Go.
type literalEdit struct {
	target  gosrc.Value
	text    string
	matched int // how much of the old value the target accounts for
}

// editLiterals makes a change of nothing but literals, in whatever Go computes v from them.
func (m merger) editLiterals(v gosrc.Value, old, now ast.Node) bool {
	changes, only := m.literalChanges(old, now)
	if !only {
		return false
	}
	sources := m.literalsBehind(v, map[ast.Node]bool{})
	var chosen []literalEdit
	for _, change := range changes {
		var candidates []literalEdit
		for _, source := range sources {
			if edit, ok := m.editFor(source, change); ok {
				candidates = append(candidates, edit)
			}
		}
		slices.SortStableFunc(candidates, func(a, b literalEdit) int {
			sharedA, sharedB := m.sharedKeys(a.target.Expr, change.node), m.sharedKeys(b.target.Expr, change.node)
			return cmp.Or(cmp.Compare(b.matched, a.matched), cmp.Compare(sharedB, sharedA), m.compareByClues(a.target.Expr, b.target.Expr))
		})
		candidates = candidates[:min(len(candidates), maxOrigins)]
		i := slices.IndexFunc(candidates, func(e literalEdit) bool { return m.choose("literal"+e.target.Omitted, e.target.Expr) })
		if i < 0 {
			return false
		}
		chosen = append(chosen, candidates[i])
	}
	for _, edit := range chosen {
		if x := edit.target.Expr; edit.target.Omitted == "" {
			m.edits.Replace(x.Pos(), x.End(), gosrc.Plain(edit.text))
		} else {
			m.addField(m.shapeOf(x).list, edit.target.Omitted+": "+edit.text)
		}
	}
	return true
}

// sharedKeys counts the keys around two nodes that agree, from the innermost
// outwards. A field of a struct agrees with its name in HCL.
func (p *Patch) sharedKeys(own, sketched ast.Node) (count int) {
	ownKeys, keys := p.keysAround(own), p.keysAround(sketched)
	for count < min(len(ownKeys), len(keys)) && looseKey(ownKeys[count]) == looseKey(keys[count]) {
		count++
	}
	return count
}

// keysAround returns the keys of the elements that hold a node, the innermost first.
func (p *Patch) keysAround(n ast.Node) (keys []string) {
	for ; n != nil; n = p.Go.Parent(n) {
		if pair, ok := n.(*ast.KeyValueExpr); ok {
			keys = append(keys, p.keyOf(pair))
		}
	}
	return keys
}

// literalsBehind returns the literals in a value and in all that it is computed from.
func (m merger) literalsBehind(v gosrc.Value, seen map[ast.Node]bool) (found []gosrc.Value) {
	if v.Omitted != "" {
		return []gosrc.Value{v}
	}
	ast.Inspect(v.Expr, func(n ast.Node) bool {
		x, ok := n.(ast.Expr)
		if !ok || seen[n] {
			return !ok
		}
		seen[n] = true
		if _, isSum := x.(*ast.BinaryExpr); !isSum && m.literal(x) != nil {
			found = append(found, v.Part(x))
			return false
		}
		origins := m.origins(v.Part(x))
		for _, origin := range origins {
			found = append(found, m.literalsBehind(origin, seen)...)
		}
		_, isCall := x.(*ast.CallExpr)
		if len(origins) > 0 {
			return isCall
		}
		isStart := len(seen) == 1
		return isStart || !m.declares(x) // another block has its own literals
	})
	return found
}

// editFor returns the new text for a literal of the project, if it can be the one that changes.
func (m merger) editFor(source gosrc.Value, change literalChange) (literalEdit, bool) {
	edit := literalEdit{target: source, text: m.Go.Text(change.node), matched: len(change.old.ExactString())}
	if change.now.Kind() == constant.Bool {
		edit.text = change.now.String()
	}
	if source.Omitted != "" {
		return edit, slices.Contains([]string{`""`, "0", "false"}, change.old.ExactString())
	}
	value := m.literal(source.Expr)
	if !isString(value) || !isString(change.old) {
		if selector, ok := source.Expr.(*ast.SelectorExpr); ok {
			edit.text = m.Go.Text(selector.X) + "." + strings.ToUpper(edit.text[:1]) + edit.text[1:]
		}
		return edit, value.ExactString() == change.old.ExactString()
	}
	text, matched := respell(constant.StringVal(value), constant.StringVal(change.old), constant.StringVal(change.now))
	edit.text = strconv.Quote(text)
	edit.matched = matched
	if m.Go.Text(source.Expr)[0] == '`' && strconv.CanBackquote(strings.ReplaceAll(text, "\n", "")) {
		edit.text = "`" + text + "`"
	}
	return edit, matched >= 0
}

var formatVerb = regexp.MustCompile(`%[-+# 0-9.\[\]]*[a-zA-Z]`)

// respell changes a piece of a string as the whole string has changed from old to
// now. The piece may be a format. It also returns how many bytes of old confirm
// that the change lies in the piece, or -1 if it does not.
func respell(piece, old, now string) (string, int) {
	if piece == old {
		return now, len(old) + 1
	}
	start, end, replacement := changedSpan(old, now)
	best := ""
	matched := -1
	from := 0
	// Each text between two verbs is laid over old wherever it would cover the change.
	endOfPiece := []int{len(piece), len(piece)}
	for _, verb := range append(formatVerb.FindAllStringIndex(piece, -1), endOfPiece) {
		text := piece[from:verb[0]]
		for at := max(end-len(text), 0); at <= start && len(text) > max(matched, 0); at++ {
			edited := piece[:from+start-at] + replacement + piece[from+end-at:]
			if strings.HasPrefix(old[at:], text) && utf8.ValidString(edited) {
				best = edited
				matched = len(text)
			}
		}
		from = verb[1]
	}
	return best, matched
}

// changedSpan returns the shortest span of old that has to be replaced to give now, and by what.
func changedSpan(old, now string) (start, end int, replacement string) {
	shorter := min(len(old), len(now))
	for start < shorter && old[start] == now[start] {
		start++
	}
	suffix := 0
	for suffix < shorter-start && old[len(old)-1-suffix] == now[len(now)-1-suffix] {
		suffix++
	}
	return start, len(old) - suffix, now[start : len(now)-suffix]
}

// addField sets a field that a literal leaves out.
func (a *attempt) addField(l *list, field string) {
	switch last := len(l.nodes) - 1; {
	case last < 0:
		a.edits.Insert(l.open, 0, gosrc.Plain(field+","))
	case a.isMirrored(l):
		a.edits.Insert(l.close, 0, gosrc.Plain(field+",\n"))
	default:
		a.edits.Insert(l.nodes[last].End(), 0, gosrc.Plain(", "+field))
	}
}
