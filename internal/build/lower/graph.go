package lower

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A need is an edge of the dependency graph.
type need struct {
	address string

	// A loose edge cannot close a cycle. The engines order each input and output of
	// a module on its own, and validate a variable after what it refers to.
	loose bool
}

func (l *lowering) need(address string) {
	b, loose := l.block, l.block.partial
	switch b.Type {
	case "module":
		loose = loose || !l.at("count") && !l.at("for_each") && !l.at("depends_on")
	case "variable":
		loose = true
	default:
		loose = loose || address == b.Address && l.hasSelf() || l.in("lifecycle", "action_trigger")
	}
	if edge := (need{address, loose}); len(b.needs) == 0 || b.needs[len(b.needs)-1] != edge {
		b.needs = append(b.needs, edge)
	}
}

// needDefaultProvider links a block that names no provider to the one of its type.
func (l *lowering) needDefaultProvider() {
	b := l.block
	if len(b.Labels) != 2 || b.Type == "provider" || b.body.Item("provider") != nil {
		return
	}
	name, _, _ := strings.Cut(b.Labels[0], "_")
	if provider := l.stack.declared["provider."+name]; provider != nil {
		l.need(provider.Address)
	}
}

// visit is how far the search for cycles has come with a block.
type visit uint8

const (
	unvisited visit = iota
	onPath
	finished
)

func (s *stack) checkCycles() {
	var path []*block
	var search func(b *block)
	search = func(b *block) {
		b.visit, path = onPath, append(path, b)
		for _, edge := range b.needs {
			switch next := s.declared[edge.address]; {
			case edge.loose || next == nil || !s.loadedTogether(b.file, next.file):
			case next.visit == unvisited:
				search(next)
			case next.visit == onPath:
				s.reportCycle(path[slices.Index(path, next):])
			}
		}
		b.visit, path = finished, path[:len(path)-1]
	}
	for _, b := range s.blocks {
		if b.visit == unvisited {
			search(b)
		}
	}
}

func (s *stack) reportCycle(cycle []*block) {
	var names []string
	for _, b := range cycle {
		names = append(names, b.Address)
	}
	s.report(cycle[0], "it depends on itself: %s -> %s; remove one of these references", strings.Join(names, " -> "), names[0])
}

// describe adds the graph to the result.
func (s *stack) describe(result *bundle.Stack) {
	result.Blocks = make([]bundle.Block, 0, len(s.declared))
	for _, b := range s.blocks {
		if b.Calls != nil {
			result.Calls = append(result.Calls, b.Calls.Dir)
		} else if callee := s.calledByPath(b); callee != nil {
			result.Calls = append(result.Calls, callee.Dir)
		}
		if b.Reads != nil {
			result.Reads = append(result.Reads, b.Reads.Dir)
		}
		if first := s.declared[b.Address]; first != nil && first != b {
			first.needs = append(first.needs, b.needs...)
		}
	}
	for _, b := range s.blocks {
		if s.declared[b.Address] != b {
			continue
		}
		var needs []string
		for _, edge := range b.needs {
			if edge.address != b.Address {
				needs = append(needs, edge.address)
			}
		}
		result.Blocks = append(result.Blocks, bundle.Block{
			Address: b.Address, Type: b.Type, File: b.file.name, Go: s.run.position(b.Site, 0),
			Needs: sortedSet(needs), Secrets: s.run.secrets.Of(b.body.Struct), Typed: b.Requires != nil,
		})
	}
	result.Calls, result.Reads = sortedSet(result.Calls), sortedSet(result.Reads)
}

func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
