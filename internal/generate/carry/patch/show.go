package patch

import (
	"cmp"
	"go/format"
	"maps"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A Need is the Go that one block needs, for a person to write.
type Need struct {
	Address string // or the kind of a block that has none
	Line    int    // in the new version of its file; 0 if the block is gone

	At bundle.Position // of the Go that declares it or is to; zero if that is not known
	Go string          // "" if the block is gone

	// Also lists the other blocks that the Go there declares.
	Also []string
}

// Needs returns the Go for each block of a file that the HCL changes, adds or removes.
// The file is named by its slash-separated path.
func (p *Patch) Needs(name string) []Need {
	a := p.newAttempt(nil)
	a.asIs = true
	var needs []Need
	for _, d := range p.after.dirs {
		a.settleStack(d)
	}
	for _, f := range p.after.files() {
		if f.path() != name {
			continue
		}
		layout := a.layOut(f)
		for _, b := range f.blocks() {
			if b.was == nil || b.isEdited() || !layout.stays[b] && !a.isImplied(b) {
				needs = append(needs, a.need(b))
			}
		}
	}
	for _, f := range p.before.files() {
		for _, b := range f.blocks() {
			if f.path() == name && b.now == nil && b.site != nil {
				needs = append(needs, Need{Address: b.name(), At: b.site.at, Also: p.othersAt(b.site, b)})
			}
		}
	}
	return needs
}

func (s *sketch) files() (all []*sketchFile) {
	for _, d := range s.dirs {
		all = append(all, d.files...)
	}
	return all
}

func (b *block) isEdited() bool {
	texts := contents([]*block{b.was, b})
	return texts[0] != texts[1] || b.Address != b.was.Address
}

func (b *block) name() string { return cmp.Or(b.Address, b.Item.Name) }

func (a *attempt) need(b *block) Need {
	need := Need{Address: b.name(), Line: b.Item.Source}
	s := scope{attempt: a}
	switch arrived := a.arrivals[b]; {
	case b.was != nil && b.was.site != nil:
		s.goPlace = goPlace{at: b.was.site.outer.Pos(), neighbour: b.was}
		need.At = b.was.site.at
		need.Also = a.othersAt(b.was.site, b.was)
	case arrived != nil:
		s.goPlace = arrived.goPlace
		if code := a.Go.FileAt(s.at); a.Go.Exists(code.Name) {
			need.At = bundle.Position{File: code.Name, Line: code.Line(s.at)}
		}
		if s.neighbour != nil {
			need.Also = a.othersAt(s.neighbour.site, s.neighbour)
		}
	default:
		need.Go = formatted(a.Go.Text(b.value()))
		return need
	}
	need.Go = formatted(s.plain(b.value()))
	for _, t := range b.file.dir.declared {
		if t.owner == b && (a.typeWas[t] == nil || a.typeChanges(a.typeWas[t], t)) {
			need.Go += "\n\n" + formatted(s.plain(t.decl))
		}
	}
	return need
}

// othersAt names the blocks other than b that a site declares, with their stack if that is another.
func (p *Program) othersAt(s *site, b *block) (names []string) {
	for _, other := range p.blocks[s.at] {
		if other.dir != b.file.dir.Dir {
			names = append(names, other.address+" of "+other.dir)
		} else if other.address != b.Address {
			names = append(names, other.address)
		}
	}
	return names
}

func formatted(code string) string {
	if text, err := format.Source([]byte(code)); err == nil {
		return strings.Trim(string(text), "\n")
	}
	return code
}

// Snippet returns the Go for the blocks of a new file, to be pasted at the end of
// another file of its stack, and the import lines that this Go lacks there. The
// other file may be "" for a stack that has none.
func (p *Patch) Snippet(name, beside string) (code string, imports []string, target bundle.Position) {
	a := p.newAttempt(nil)
	a.asIs = true
	for _, d := range p.after.dirs {
		a.settleStack(d)
	}
	files := p.after.files()
	f := files[slices.IndexFunc(files, func(f *sketchFile) bool { return f.path() == name })]
	host := f
	if i := slices.IndexFunc(files, func(f *sketchFile) bool { return f.path() == beside }); i >= 0 {
		host = files[i]
	}
	// A unit after the last one stands for the snippet.
	extended := *host
	extended.units = append(slices.Clip(host.units), &unit{isGroup: true})
	at := a.spotForUnit(&fileLayout{file: &extended, stays: staying(host)}, len(host.units))
	if at == nil {
		return formatted(f.code.Between(a.Go.EntryAround(f.open).To, f.code.Syntax.FileEnd)), nil, bundle.Position{}
	}
	a.shown = &shown{file: f, host: host, spot: *at}
	for i, b := range f.blocks() {
		at.order = 2 * (i + 1)
		a.arriveAnew(b, *at)
	}
	var text gosrc.Text
	for _, u := range f.units {
		if u.isGroup {
			text = append(text, a.group(u)...)
		} else {
			text = append(text, a.declaration(u.blocks[0], false)...)
		}
	}
	for _, piece := range text {
		code += piece.New
	}
	code = formatted(code + a.tailOf(f))
	if types := a.shown.types; types != "" {
		code += "\n\n" + formatted(types)
	}
	there := a.Go.FileAt(at.at)
	added := a.edits.Imports(there)
	for _, name := range slices.Sorted(maps.Keys(added)) {
		imports = append(imports, gosrc.ImportLine(name, added[name]))
	}
	return code, imports, bundle.Position{File: there.Name, Line: there.Line(at.at)}
}

// shown is the state of an attempt that only prints a snippet.
type shown struct {
	file, host *sketchFile // the blocks of the first are written as blocks of the second
	spot       spot
	types      string // the declarations of the types that the project lacks
}
