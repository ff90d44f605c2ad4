package patch

import (
	"cmp"
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// carryFile changes, adds and moves the Go for the blocks of one file.
func (a *attempt) carryFile(l *fileLayout) {
	f := l.file
	if f.was != nil {
		a.carryOpen(f)
	}
	for _, u := range f.units {
		if l.spots[u] != nil && u.isGroup {
			a.writeGroup(u)
		} else if u.isGroup {
			a.mergeGroup(l, u)
		}
		for _, b := range u.blocks {
			arrived := a.arrivals[b]
			if b.was != nil && b.was.site != nil {
				a.mergeBlock(b)
			}
			switch {
			case arrived != nil && (l.spots[u] == nil || !u.isGroup):
				a.edits.Insert(arrived.at, arrived.order, a.declaration(b, arrived.inGroup))
			case arrived == nil && b.was != nil && b.was.site != nil && a.hasOwnComments(b.was.site):
				a.mergeAround(b.was.site.entry, a.entryOf(b.was), a.entryOf(b))
			}
		}
	}
	if f.was != nil && a.files[f] == nil {
		a.editTail(f.was, a.tailOf(f))
	}
}

func (p *Patch) entryOf(b *block) gosrc.Entry { return p.Go.EntryAround(b.spec) }

// hasOwnComments reports whether the comments around a site's entry are those of its block.
func (p *Program) hasOwnComments(s *site) bool {
	parent := p.Go.Parent(s.outer)
	_, isReturned := parent.(*ast.ReturnStmt)
	return s.whole && !p.declaresFields(s.call) || isReturned || calleeName(parent) == "append"
}

// mergeBlock merges the call that declares a block, and what repeats it.
func (a *attempt) mergeBlock(b *block) {
	own, old, now := b.was.site, b.was.value(), b.value()
	keepsForm := !a.avoided[formOf(own)]
	if keepsForm && a.same(old, now) {
		return
	}
	m := merger{scope: scope{attempt: a, goPlace: goPlace{at: own.outer.Pos(), neighbour: b.was}}}
	m.clues = []string{b.was.label(), b.was.file.dir.Dir, path.Base(b.was.file.dir.Dir)}
	if arrived := a.arrivals[b]; arrived != nil {
		m.goPlace = arrived.goPlace
	}
	switch {
	case a.declaresFields(own.call):
		m.mergeOutputField(b)
	case keepsForm:
		m.mergeWrapped(own.outer, old, now)
	default:
		a.edits.Replace(own.outer.Pos(), own.outer.End(), m.reusing(gosrc.Value{Expr: own.outer}, old).render(now))
	}
}

// mergeWrapped merges a declaring call inside any calls of tf.Count, synth.Unchecked and the like.
func (m merger) mergeWrapped(own, old, now ast.Expr) {
	ownCall, oldCall, newCall := own.(*ast.CallExpr), old.(*ast.CallExpr), now.(*ast.CallExpr)
	ownInner, oldInner, newInner := m.wrapped(ownCall), m.wrapped(oldCall), m.wrapped(newCall)
	v := gosrc.Value{Expr: own}
	argument := m.repeatArgument(ownCall, oldCall)
	switch keeps := oldInner != nil && calleeName(old) == calleeName(now); {
	case m.same(old, now):
	case oldInner == nil && newInner == nil:
		m.mergeCall(m.declaringCallIn(own).(*ast.CallExpr), oldCall, newCall)
	case calleeName(own) == "OutputsOf":
		m.mergeWrapped(ownInner, old, now)
	case keeps && len(oldCall.Args) == 1 && calleeName(own) == calleeName(old):
		m.mergeWrapped(ownInner, oldInner, newInner)
	case keeps && len(oldCall.Args) == 1:
		m.mergeWrapped(own, oldInner, newInner) // the project does without synth.Unchecked
	case keeps && argument != nil && m.sameGaps(oldCall, newCall):
		m.mergePart(v, argument, oldCall.Args[0], newCall.Args[0])
		inside := m.mergeSignature(ownCall.Args[1].(*ast.FuncLit), oldCall.Args[1].(*ast.FuncLit), m.signatureFor(ownCall, oldCall, newCall))
		inside.mergeWrapped(ownInner, oldInner, newInner)
	default:
		ownInner, oldInner, newInner = m.declaringCallIn(own), m.declaringCallIn(old), m.declaringCallIn(now)
		m.edits.Replace(own.Pos(), own.End(),
			slices.Concat(m.renderBetween(now.Pos(), newInner.Pos()), span(ownInner), m.renderBetween(newInner.End(), now.End())))
		m.mergeWrapped(ownInner, oldInner, newInner)
	}
}

// repeatArgument returns the project's Go for the first argument of a sketch's
// tf.Count or the like, or nil. For tf.When, that may be the condition in a tf.Count.
func (m merger) repeatArgument(own, old *ast.CallExpr) ast.Expr {
	switch {
	case m.wrapped(own) == nil || len(own.Args) != 2:
	case calleeName(own) == calleeName(old):
		return own.Args[0]
	case m.isConditional(old) && calleeName(own.Args[0]) == "If":
		return own.Args[0].(*ast.CallExpr).Args[0]
	}
	return nil
}

// signatureFor returns the closure whose signature the project's is to get.
func (m merger) signatureFor(own, old, now *ast.CallExpr) *ast.FuncLit {
	if calleeName(own) != calleeName(old) {
		return old.Args[1].(*ast.FuncLit) // which leaves it as it is
	}
	return now.Args[1].(*ast.FuncLit)
}

// sameGaps reports whether two calls have the same comments between their arguments.
func (m merger) sameGaps(old, now *ast.CallExpr) bool {
	before, after := m.shapeOf(old).list, m.shapeOf(now).list
	for i := range len(before.nodes) + 1 {
		if essence(m.gapBefore(before, i), false) != essence(m.gapBefore(after, i), false) {
			return false
		}
	}
	return true
}

// mergeCall merges the arguments of a call, even if it now calls another function.
func (m merger) mergeCall(own, old, now *ast.CallExpr) {
	v := gosrc.Value{Expr: own}
	if len(own.Args) != len(old.Args) || own.Ellipsis.IsValid() {
		// Typed Go never gives way to untyped only because a schema is not at hand.
		ownPackage, _ := m.Go.Callee(own)
		sketchPackage, _ := m.Go.Callee(old)
		losesTypes := ownPackage != "" && ownPackage != gotype.SynthPath && sketchPackage == gotype.SynthPath
		if !m.editLiterals(v, old, now) && !losesTypes {
			m.edits.Replace(own.Pos(), own.End(), m.render(now))
		}
		return
	}
	if !m.same(old.Fun, now.Fun) {
		m.edits.Replace(own.Fun.Pos(), own.Fun.End(), m.render(now.Fun))
	}
	m.mergeList(v, m.shapeOf(own).list, m.shapeOf(old).list, m.shapeOf(now).list)
}

// declaration returns the Go for an arriving block, with its comments.
func (a *attempt) declaration(b *block, inGroup bool) gosrc.Text {
	arrived := a.arrivals[b]
	lead, trail := a.around(a.entryOf(b))
	keyword := "var "
	if inGroup {
		keyword = ""
	}
	var text gosrc.Text
	switch s := (scope{attempt: a, goPlace: arrived.goPlace}); {
	case arrived.moves:
		own := b.was.site
		ownLead, ownTrail := a.around(own.entry)
		oldLead, oldTrail := a.around(a.entryOf(b.was))
		lead = mergeGap(ownLead, oldLead, lead, true)
		trail = mergeGap(ownTrail, oldTrail, trail, false)
		text = append(gosrc.Plain(keyword), span(a.Go.Parent(own.outer))...)
	case arrived.inside == nil || inGroup:
		text = append(gosrc.Plain(keyword+cmp.Or(arrived.name, "_")+" = "), s.render(b.value())...)
	case arrived.name != "":
		text = append(gosrc.Plain(arrived.name+" := "), s.render(b.value())...)
	default:
		text = s.render(b.value())
	}
	if !breaks(lead) {
		lead = "\n" + lead
	}
	return slices.Concat(gosrc.Plain(lead), text, gosrc.Plain(trail))
}

// writeGroup writes a group of locals at its spot.
func (a *attempt) writeGroup(u *unit) {
	if i := slices.IndexFunc(u.blocks, func(b *block) bool { return a.arrivals[b] != nil }); i >= 0 {
		first := a.arrivals[u.blocks[i]]
		a.edits.Insert(first.at, first.order, a.group(u))
	}
}

// group returns a var ( ) with those locals of a unit that arrive.
func (a *attempt) group(u *unit) gosrc.Text {
	lead, trail := a.around(a.Go.EntryAround(u.decl))
	opening, closing := a.ends(groupList(u.decl))
	text := gosrc.Plain(lead + "var (" + opening)
	for _, b := range u.blocks {
		if a.arrivals[b] != nil {
			text = append(text, a.declaration(b, true)...)
		}
	}
	return append(text, gosrc.Piece{New: closing + ")" + trail})
}

func groupList(group *ast.GenDecl) *list {
	return &list{open: group.Lparen + 1, close: group.Rparen, nodes: gosrc.Nodes(group.Specs)}
}

// groupOf returns the var ( ) that holds a site, or nil.
func (p *Program) groupOf(s *site) *ast.GenDecl {
	if _, ok := s.entry.Node.(*ast.ValueSpec); !ok {
		return nil
	}
	return p.Go.Parent(s.entry.Node).(*ast.GenDecl)
}

// mergeGroup merges the comments of a locals block that belong to none of its values.
func (a *attempt) mergeGroup(l *fileLayout, u *unit) {
	i := slices.IndexFunc(u.blocks, func(b *block) bool { return l.stays[b] })
	if i < 0 {
		return
	}
	own := u.blocks[i].was.site
	old, now := a.Go.EntryAround(u.was.decl), a.Go.EntryAround(u.decl)
	group := a.groupOf(own)
	if group == nil {
		// The project has no place for a comment above the block but above its first value.
		oldLead, _ := a.around(old)
		if lead, _ := a.around(now); essence(lead, false) != essence(oldLead, false) {
			a.edits.Insert(own.entry.From, 0, gosrc.Plain(strings.TrimRight(lead, "\n\t ")))
		}
		return
	}
	a.mergeAround(a.Go.EntryAround(group), old, now)
	specs := groupList(group)
	oldOpening, oldClosing := a.ends(groupList(u.was.decl))
	opening, closing := a.ends(groupList(u.decl))
	a.editGap(specs.open, a.Go.EntryAround(specs.nodes[0]).From, oldOpening, opening)
	a.editGap(a.Go.EntryAround(specs.nodes[len(specs.nodes)-1]).To, specs.close, oldClosing, closing)
}

// removeBlocks removes the Go of the blocks of an old file that are gone or have moved.
func (a *attempt) removeBlocks(f *sketchFile) {
	leaving := map[*ast.GenDecl][]gosrc.Entry{}
	for _, b := range f.blocks() {
		if b.site != nil && a.leaves(b) {
			group := a.groupOf(b.site)
			leaving[group] = append(leaving[group], b.site.entry)
		}
	}
	for group, entries := range leaving {
		if group != nil && len(entries) == len(group.Specs) {
			entries = []gosrc.Entry{a.Go.EntryAround(group)}
		}
		for _, entry := range entries {
			a.edits.Replace(entry.From, entry.To, nil)
		}
	}
}

// leaves reports whether the entry of an old block goes. It stays if it also does anything else.
func (a *attempt) leaves(b *block) bool {
	if b.now != nil {
		return a.arrivals[b.now] != nil
	}
	if !b.site.whole {
		return false
	}
	gone := 0
	for _, d := range a.before.dirs {
		for _, f := range d.files {
			if !slices.Contains(a.Program.files[b.site.at], f.path()) {
				continue
			}
			for _, other := range f.blocks() {
				if other.site != nil && other.site.call == b.site.call && other.now != nil {
					return false
				}
			}
			gone++
		}
	}
	return gone >= len(a.Program.files[b.site.at])
}
