package bindgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// A rank settles which of two declarations keeps a name that both want. If
// their ranks are equal, neither does, so order never decides.
type rank uint8

const (
	referenceRank rank = iota + 1 // the references to a nested block
	nestedRank                    // the arguments of a nested block, or an object
	topRank                       // a resource, a function, or the provider
)

// names holds the naming decisions that depend on the whole schema.
type names struct {
	Stems     []string // VPC, DataAMI: one for each of the schema's Blocks
	Functions []string // FuncARNParse: one for each of the schema's Functions

	// Contested has the names that several declarations want, each with the
	// highest rank that does not get it.
	Contested map[string]rank
}

// A claim is one declaration's wish for a name.
type claim struct {
	name string
	rank rank
}

var kindPrefixes = map[string]string{schema.Data: "Data", schema.Ephemeral: "Ephemeral", schema.Action: "Action"}

// topNames names the blocks and functions, and returns the names that they take.
func topNames(s *schema.Provider, t target) (names, map[string]rank) {
	best := map[string]rank{"Provider": topRank, "ProviderArgs": topRank, "NewProvider": topRank}
	take := func(wanted ...string) bool {
		if slices.ContainsFunc(wanted, func(name string) bool { return best[name] != 0 }) {
			return false
		}
		for _, name := range wanted {
			best[name] = topRank
		}
		return true
	}

	// Blocks are sorted by kind and type, so a resource comes before a data source.
	var n names
	for _, block := range s.Blocks {
		stem := kindPrefixes[block.Kind] + naming.Exported(trimProvider(block.Type, t.Address.Name))
		if !take(stem, stem+"Args", "New"+stem) {
			stem = spelledOut(naming.Exported(block.Kind), block.Type)
			take(stem, stem+"Args", "New"+stem)
		}
		n.Stems = append(n.Stems, stem)
	}
	for _, function := range s.Functions {
		name := "Func" + naming.Exported(function.Name)
		if !take(name) {
			name = spelledOut("Func", function.Name)
		}
		n.Functions = append(n.Functions, name)
	}
	return n, best
}

func chooseNames(s *schema.Provider, t target) names {
	n, best := topNames(s, t)
	contested := map[string]rank{}
	for _, c := range nestedClaims(&model{schema: s, target: t, names: n}) {
		if other := best[c.name]; other != 0 {
			contested[c.name] = max(contested[c.name], min(other, c.rank))
		}
		best[c.name] = max(best[c.name], c.rank)
	}
	n.Contested = contested
	return n
}

// nestedClaims builds the whole model, to see which names it wants.
func nestedClaims(m *model) []claim {
	claimsOf := func(build func(*family)) []claim {
		f := m.family()
		build(f)
		return f.claims
	}
	claims := collect(len(m.schema.Blocks), func(i int) []claim { return claimsOf(func(f *family) { f.block(i) }) })
	claims = append(claims, claimsOf(func(f *family) { f.config() })...)
	for i := range m.schema.Functions {
		claims = append(claims, claimsOf(func(f *family) { f.function(i) })...)
	}
	return claims
}

// trimProvider drops the provider's name from a type. The types of google-beta
// start with "google_", and those of http have no prefix.
func trimProvider(typ, provider string) string {
	firstWord, _, _ := strings.Cut(provider, "-")
	for _, prefix := range []string{provider, strings.ReplaceAll(provider, "-", "_"), firstWord} {
		if rest, ok := strings.CutPrefix(typ, prefix+"_"); ok {
			return rest
		}
	}
	return typ
}

// spelledOut returns an identifier that differs for every name, for when the
// usual one is taken.
func spelledOut(prefix, name string) string {
	id := []byte(prefix + "_")
	for _, r := range name {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '_' {
			id = append(id, byte(r))
		} else {
			id = fmt.Appendf(id, "U%04X", r)
		}
	}
	return string(id)
}

// fieldNames returns the Go name of each field of a body. A name that the
// struct keeps for itself gets the suffix Attr. Of fields that want the same
// name, only the one that is spelled the usual way gets it.
func fieldNames(body schema.Body, reserved []fixedField) []string {
	goNames := make([]string, len(body))
	wanted := make(map[string]int, len(body))
	for i, field := range body {
		goNames[i] = naming.Exported(field.Name)
		if slices.ContainsFunc(reserved, func(fixed fixedField) bool { return fixed.goName == goNames[i] }) {
			goNames[i] += "Attr"
		}
		wanted[goNames[i]]++
	}
	for i, field := range body {
		if wanted[goNames[i]] > 1 && naming.Snake(goNames[i]) != field.Name {
			goNames[i] = spelledOut("X", field.Name)
		}
	}
	return goNames
}
