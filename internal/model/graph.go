package model

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Need is an edge of the dependency graph.
type Need struct {
	Block *Block         // that is needed
	Item  *hclwrite.Item // the argument that refers to it; nil for an implied edge
	// A Loose edge cannot close a cycle. The engines order each input and output of
	// a module on its own, and validate a variable after what it refers to.
	Loose bool
}

// Needs returns an edge for each reference from a block to a declared one, and
// for the provider configuration that it gets unasked.
func (m *Module) Needs(b *Block) []Need {
	var needs []Need
	add := func(to *Block, member *Member) {
		if to != nil {
			needs = append(needs, Need{Block: to, Item: member.Item, Loose: IsLoose(b, member, to)})
		}
	}
	b.Members(func(member *Member) {
		for x := range member.Expressions() {
			m.References(x, member.Scope, func(r Reference) { add(r.Block, member) })
		}
		for _, config := range member.Providers() {
			add(m.Lookup(config.Address()), member)
		}
	})
	for _, address := range b.impliedNeeds() {
		if to := m.Lookup(address); to != nil {
			needs = append(needs, Need{Block: to})
		}
	}
	return needs
}

// impliedNeeds returns the addresses that a block depends on with no reference.
func (b *Block) impliedNeeds() []string {
	var addresses []string
	switch {
	case b.HasProvider() && b.Argument("provider") == nil:
		config, _ := b.ProviderConfig()
		addresses = append(addresses, config.Address())
	case b.Kind == "check":
		for _, data := range syntax.Blocks(b.Body, "data") {
			addresses = append(addresses, NewBlock(b.File, data).Address)
		}
	case b.Kind == "import", b.Kind == "moved":
		if target, ok := ParseEndpoint(b.Argument("to")); ok {
			addresses = append(addresses, target[0].Address)
		}
	}
	return addresses
}

// IsLoose reports whether the engines let a reference from a member of one block
// to another close a cycle.
func IsLoose(from *Block, member *Member, to *Block) bool {
	switch from.Kind {
	case "module":
		return !member.At("count") && !member.At("for_each") && !member.At("depends_on")
	case "variable":
		return true
	case "resource", "data", "ephemeral":
		isOwnResult := to.Address == from.Address && member.Scope.Lookup("self") != nil
		return isOwnResult || member.In("lifecycle", "action_trigger")
	}
	return false
}

// Cycles returns the cycles that the engines refuse, each as the blocks on it.
func (m *Module) Cycles() [][]*Block {
	const (
		unvisited = iota
		onPath
		finished
	)
	var cycles [][]*Block
	var path []*Block
	states := make([]uint8, len(m.Blocks))

	var search func(i int)
	search = func(i int) {
		states[i] = onPath
		path = append(path, m.Blocks[i])
		for _, need := range m.Needs(m.Blocks[i]) {
			next := m.indexes[need.Block.Address]
			switch {
			case need.Loose:
			case states[next] == unvisited:
				search(next)
			case states[next] == onPath:
				cycles = append(cycles, slices.Clone(path[slices.Index(path, need.Block):]))
			}
		}
		path = path[:len(path)-1]
		states[i] = finished
	}
	for i := range m.Blocks {
		if states[i] == unvisited {
			search(i)
		}
	}
	return cycles
}
