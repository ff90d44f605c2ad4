package patch

import (
	"go/ast"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// A fileLayout says where the Go for each block of a new file stands.
type fileLayout struct {
	file  *sketchFile
	stays map[*block]bool // its Go is in the right place already
	spots map[*unit]*spot // for each unit none of whose blocks stays
}

// A spot is a place for new declarations.
type spot struct {
	goPlace
	inside  ast.Node // the body of a function or the file of a helper; nil at the top level
	inGroup bool     // it lies in a var ( )
}

// An arrival is a block whose Go is written at a spot.
type arrival struct {
	spot
	name  string // "" if nothing refers to it
	moves bool   // it takes the Go that it has elsewhere along
}

// layOut finds the places for the blocks of a file that are new or out of order.
func (a *attempt) layOut(f *sketchFile) *fileLayout {
	l := &fileLayout{file: f, stays: staying(f), spots: map[*unit]*spot{}}
	order := 0
	arrive := func(b *block, at spot) {
		order += 2 // which leaves room for the block's types
		at.order = order
		a.arrive(b, at)
	}
	if f.was == nil && !a.settleFile(f) {
		return l
	}
	for i, u := range f.units {
		var at *spot
		for j, b := range u.blocks {
			switch {
			case l.stays[b], a.isImplied(b):
				continue
			case slices.ContainsFunc(u.blocks, func(b *block) bool { return l.stays[b] }):
				at = a.spotInGroup(l, u, j)
			case at == nil:
				at = a.spotForUnit(l, i)
				l.spots[u] = at
			}
			if at != nil {
				arrive(b, *at)
			}
		}
	}
	return l
}

// placeHint returns the hint that gives unit i of a file its place among the blocks
// of other Go files, or "" if the order of the Go says that.
func (a *attempt) placeHint(l *fileLayout, i int) string {
	f, at := l.file, l.spots[l.file.units[i]]
	staying := slices.DeleteFunc(f.blocks(), func(b *block) bool { return !l.stays[b] })
	if at == nil || len(staying) == 0 || at.inside != nil && at.helper == nil {
		return ""
	}
	if a.files[f] == nil && !slices.ContainsFunc(staying, func(b *block) bool { return a.hasSharedGo(b.was) }) {
		return ""
	}
	hint := "\n\n//" + layout.HintPrefix + layout.HintAfter
	for _, u := range slices.Backward(f.units[:i]) {
		if len(u.blocks) > 0 {
			return hint + " " + u.blocks[len(u.blocks)-1].name()
		}
	}
	return hint
}

// isImplied reports whether synthesis adds a block by itself, as it is wanted.
func (a *attempt) isImplied(b *block) bool {
	return b.was != nil && b.was.site == nil && b.was.file.generated && a.same(b.was.value(), b.value())
}

// staying returns the blocks of a file whose Go needs no other place.
func staying(f *sketchFile) map[*block]bool {
	stays := map[*block]bool{}
	if f.was == nil {
		return stays
	}
	units := keepingOrder(f.was.units, f.units, func(u *unit) *unit { return u.was })
	for _, u := range f.units {
		if !units[u] {
			continue
		}
		for b, inOrder := range keepingOrder(u.was.blocks, u.blocks, func(b *block) *block { return b.was }) {
			stays[b] = inOrder && b.was.site != nil
		}
	}
	return stays
}

// arrive has a block written at a spot. One that has Go already moves there if
// that is safe, and otherwise stays where it is.
func (a *attempt) arrive(b *block, at spot) {
	pkg := a.Go.FileAt(at.at).Package
	if b.was != nil && b.was.site != nil {
		own := b.was.site
		samePackage := a.Go.FileAt(own.call.Pos()).Package == pkg
		if own.whole && !own.local && at.inside == nil && samePackage && !a.isShared(own) && !a.declaresFields(own.call) {
			a.arrivals[b] = &arrival{spot: at, moves: true}
		}
		return
	}
	a.arriveAnew(b, at)
}

// arriveAnew gives a block that gets new Go a name, if anything refers to it.
func (a *attempt) arriveAnew(b *block, at spot) {
	pkg := a.Go.FileAt(at.at).Package
	arrived := &arrival{spot: at}
	a.arrivals[b] = arrived
	// The same block at the same place in another stack is the same Go.
	for other, known := range a.arrivals {
		if other != b && known.at == at.at && other.Address == b.Address && known.name != "" {
			arrived.name = known.name
			return
		}
	}
	switch {
	case len(b.usedBy) == 0:
	case at.inside == nil:
		arrived.name = a.edits.PackageName(pkg, b.Var)
	case at.helper != nil:
		arrived.name = a.edits.LocalName(at.inside, b.Var)
	default:
		arrived.name = a.edits.LocalName(a.Go.TopLevel(at.inside).Node, b.Var)
	}
}

// spotInGroup returns the spot for local j of a group that has some in place.
func (a *attempt) spotInGroup(l *fileLayout, u *unit, j int) *spot {
	for _, b := range slices.Backward(u.blocks[:j]) {
		if l.stays[b] {
			return a.spotBeside(b.was, a.outsideLoops(b.was.site), true)
		}
	}
	next := u.blocks[slices.IndexFunc(u.blocks, func(b *block) bool { return l.stays[b] })]
	return a.spotBeside(next.was, a.outsideLoops(next.was.site), false)
}

// spotForUnit returns the spot for unit i of a file: after the nearest block
// before it, or else before the nearest one after it. It is nil if there is none.
func (a *attempt) spotForUnit(l *fileLayout, i int) *spot {
	f, u := l.file, l.file.units[i]
	try := func(b *block, after bool) *spot {
		if !l.stays[b] {
			return nil
		}
		own := b.was.site
		entry := a.outsideLoops(own)
		if entry == own.entry && a.repeatsIn(own, f.was.dir.Dir) && !a.declaresFields(own.call) {
			return nil
		}
		// Go that serves other stacks, or computes the names of its blocks, may be no place for another.
		isPlain := !a.isShared(own) && (b.was.label() == "" || a.hasLabel(own.call, b.was.label()) || !own.local)
		if !isPlain && !a.choose("place", a.Go.TopLevel(own.call).Node) {
			return nil
		}
		if _, inGroup := entry.Node.(*ast.ValueSpec); inGroup && (u.isGroup || b.unit.isGroup) {
			entry = a.Go.EntryAround(a.Go.Parent(entry.Node))
		}
		return a.spotBeside(b.was, entry, after)
	}
	for _, other := range slices.Backward(f.units[:i]) {
		for _, b := range slices.Backward(other.blocks) {
			if at := try(b, true); at != nil {
				return at
			}
		}
	}
	for _, other := range f.units[i+1:] {
		for _, b := range other.blocks {
			if at := try(b, false); at != nil {
				return at
			}
		}
	}
	if f.was != nil {
		for _, open := range f.was.opens {
			if a.isWhole(open) && len(a.stacksOf(gosrc.Value{Expr: open})) == 1 {
				return a.spotBeside(nil, a.Go.EntryAround(open), true)
			}
		}
	}
	if !a.settleFile(f) {
		return nil
	}
	home := a.files[f]
	at := &spot{goPlace: goPlace{at: home.code.Syntax.FileEnd, helper: home.helper}}
	if home.helper != nil {
		at.inside = home.code.Syntax
	}
	return at
}

// outsideLoops returns the entry of a site, or the statement of its function that holds that.
func (p *Program) outsideLoops(s *site) gosrc.Entry {
	entry := s.entry
	for n := p.Go.Parent(entry.Node); n != nil; n = p.Go.Parent(n) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			entry = p.Go.EntryAround(n)
		}
	}
	return entry
}

func (p *Program) spotBeside(neighbour *block, e gosrc.Entry, after bool) *spot {
	at := &spot{goPlace: goPlace{at: e.From, neighbour: neighbour}, inside: p.blockAround(e.Node)}
	_, at.inGroup = e.Node.(*ast.ValueSpec)
	if _, isLast := e.Node.(*ast.ReturnStmt); after && !isLast {
		at.at = p.Go.WithTypes(e)
	}
	return at
}
