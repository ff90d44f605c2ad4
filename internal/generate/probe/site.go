package probe

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// A site is a place where something can be set: an argument, or a nested block
// with sites of its own. The block under study is the root, which has no field.
type site struct {
	field    *plugin.Field
	body     *plugin.Body // nil for an ordinary argument
	parent   *site
	children []*site
	path     string

	trial    *trial
	excludes map[*site]bool // sites that cannot be set together with this one
	needs    []*site
	allowed  Allowed
}

// mostRepeatedSites limits the sites of a block whose shapes recur, as the
// rules of a firewall do. Past it, a body is still studied once for each field
// that holds it.
const mostRepeatedSites = 600

// A provider's time for each site can grow with the size of the whole block. Of
// a block that unrolls into more than hugeBodies, only the outer sites are studied.
const (
	hugeBodies    = 15_000
	mostHugeSites = 20
)

// findSites returns the sites of a block, breadth first, starting with its root.
func findSites(block *plugin.Block) []*site {
	sites := []*site{{body: block.Body}}
	entered := map[*plugin.Field]bool{}
	isHuge := countBodies(block.Body, map[*plugin.Body]int{}) > hugeBodies
	for i := 0; i < len(sites); i++ {
		if isHuge && len(sites) > mostHugeSites {
			break
		}
		parent := sites[i]
		if parent.body == nil || entered[parent.field] && len(sites) > mostRepeatedSites {
			continue
		}
		entered[parent.field] = true
		for _, field := range parent.body.Fields {
			if !canSet(field, parent) {
				continue
			}
			child := &site{
				field: field, body: field.Body, parent: parent,
				path:     strings.TrimPrefix(parent.path+"."+field.Name, "."),
				trial:    newTrial(field.Type, len(sites)),
				excludes: map[*site]bool{},
			}
			parent.children = append(parent.children, child)
			sites = append(sites, child)
		}
	}
	return sites
}

func countBodies(body *plugin.Body, counted map[*plugin.Body]int) int {
	if counted[body] == 0 {
		count := 1
		for _, field := range body.Fields {
			if field.Body != nil {
				count += countBodies(field.Body, counted)
			}
		}
		counted[body] = count
	}
	return counted[body]
}

func canSet(field *plugin.Field, parent *site) bool {
	switch {
	case field.Nesting == plugin.Map:
		return false
	case parent.field == nil && field.Name == "id" && field.Computed:
		return false // the old SDK calls it optional, and refuses it
	}
	return field.IsBlock || field.Required || field.Optional
}

// isWithin reports whether the site is the other one, or inside it.
func (s *site) isWithin(other *site) bool {
	for at := s; at != nil; at = at.parent {
		if at == other {
			return true
		}
	}
	return false
}

// A draft is the set of sites that one question sets.
type draft struct {
	set  map[*site]bool
	bare map[*site]bool // blocks that are to stay empty
}

func newDraft(root *site) *draft {
	return &draft{set: map[*site]bool{root: true}, bare: map[*site]bool{}}
}

// add sets a site, with the blocks around it and the sites that they need. If
// any of that is known to be refused, it sets nothing and returns false.
func (d *draft) add(wanted *site) bool {
	var added []*site
	for queue := []*site{wanted}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if d.set[s] {
			continue
		}
		if !d.admits(s) {
			for _, undone := range added {
				delete(d.set, undone)
			}
			return false
		}
		d.set[s] = true
		added = append(added, s)
		queue = append(append(queue, s.parent), s.needs...)
	}
	return true
}

func (d *draft) admits(s *site) bool {
	for other := range s.excludes {
		if d.set[other] {
			return false
		}
	}
	return !d.bare[s.parent]
}

// addBare sets a block and keeps it empty, if it can.
func (d *draft) addBare(block *site) bool {
	isSet := func(child *site) bool { return d.set[child] }
	if slices.ContainsFunc(block.children, isSet) || !d.add(block) {
		return false
	}
	d.bare[block] = true
	return true
}

// object returns the content of a block that is set.
func (d *draft) object(block *site) cty.Value {
	given := map[string]cty.Value{}
	for _, child := range block.children {
		switch {
		case !d.set[child]:
		case child.body == nil:
			given[child.field.Name] = child.trial.value()
		default:
			given[child.field.Name] = child.field.Sequence([]cty.Value{d.object(child)})
		}
	}
	return block.body.Object(given)
}
