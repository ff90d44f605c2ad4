package importer

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
)

// An edge is a reference from one declaration to another.
type edge struct {
	to        *decl
	slot      gocode.Slot // the reference as it is printed
	byAddress gocode.Code // nil for the implied edge to a default provider
	loose     bool        // the engines allow it to close a cycle
	isCut     bool
	line      int
}

// cut makes the reference one by address, which Go's initialization does not follow.
func (e *edge) cut() { e.slot.Code, e.isCut = e.byAddress, true }

func (t *translator) needDefaultProvider() {
	item := t.decl.item
	if len(item.Labels) != 2 || find(item.Body, "provider") != nil {
		return
	}
	name, _, _ := strings.Cut(item.Labels[0], "_")
	if provider := t.byAddress["provider."+name]; provider != nil {
		t.decl.edges = append(t.decl.edges, &edge{to: provider, loose: t.isLoose(provider), line: item.Source})
	}
}

// breakCycles cuts a loose edge in each cycle, since Go refuses them all. A
// cycle that has none is one that the engines refuse too.
func (d *directory) breakCycles() {
	// A search that backs up leaves declarations for a later one, and it has not
	// passed them yet: those that it passed are done.
	for _, dl := range d.decls {
		d.search(dl, nil)
	}
	for _, dl := range d.decls {
		for _, e := range dl.edges {
			e.to.referenced = e.to.referenced || !e.isCut && e.byAddress != nil
		}
	}
}

// search visits what a declaration leads to, along a path of edges. If it cuts an
// edge of that path, it returns the edge, and the search backs up to there.
func (d *directory) search(dl *decl, path []*edge) *edge {
	if dl.visit != notStarted {
		return nil
	}
	dl.visit = underWay
	for _, e := range dl.edges {
		var cut *edge
		switch {
		case e.isCut:
		case e.to.visit == underWay:
			start := slices.IndexFunc(path, func(step *edge) bool { return step.to == e.to })
			cut = d.cutOne(dl, append(slices.Clone(path[start+1:]), e))
		default:
			cut = d.search(e.to, append(path, e))
		}
		if cut != nil && cut != e {
			dl.visit = notStarted
			return cut
		}
	}
	dl.visit = done
	return nil
}

func (d *directory) cutOne(last *decl, cycle []*edge) *edge {
	names := []string{cycle[len(cycle)-1].to.address}
	for _, e := range cycle {
		names = append(names, e.to.address)
	}
	for _, e := range slices.Backward(cycle) {
		if e.loose {
			e.cut()
			return e
		}
	}
	d.fail(last.file, cycle[len(cycle)-1].line, "%s depends on itself: %s; remove one of these references", names[0], strings.Join(names, " -> "))
	cycle[len(cycle)-1].isCut = true
	return nil
}
