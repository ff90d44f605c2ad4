package patch

import (
	"cmp"
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// carryFile changes, adds and moves the Go for the blocks of one file.
func (a *attempt) carryFile(l *fileLayout) {
	f := l.file
	if f.was != nil {
		a.carryOpen(f)
	}
	for i, u := range f.units {
		if first := a.firstArrival(u); first != nil && a.placeHint(l, i) != "" {
			a.edits.Insert(first.at, first.order, gosrc.Plain(a.placeHint(l, i)))
		}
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
	if keepsForm && a.isOnlyRetyped(b) && a.choose("untouched", own.outer) {
		return
	}
	m := merger{scope: scope{attempt: a, goPlace: goPlace{at: own.outer.Pos(), neighbour: b.was}}}
	m.clues = []string{b.was.label(), b.was.file.dir.Dir, path.Base(b.was.file.dir.Dir)}
	m.settings = a.settingsOf(b.was)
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
	if first := a.firstArrival(u); first != nil {
		a.edits.Insert(first.at, first.order, a.group(u))
	}
}

// firstArrival returns that of the first block of a unit that has one, or nil.
func (a *attempt) firstArrival(u *unit) *arrival {
	for _, b := range u.blocks {
		if a.arrivals[b] != nil {
			return a.arrivals[b]
		}
	}
	return nil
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
