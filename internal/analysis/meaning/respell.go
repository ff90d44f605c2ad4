package meaning

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Respells reports whether after means what before does and has all of its
// comments, so that replacing the file loses only layout. A file that does not
// parse respells nothing.
func Respells(name string, before, after []byte) bool {
	changes, err := Compare(map[string][]byte{name: before}, map[string][]byte{name: after})
	if err != nil || len(changes) > 0 {
		return false
	}
	kept := Comments(after)
	for comment, count := range Comments(before) {
		if kept[comment] < count {
			return false
		}
	}
	return true
}

// Comments counts the comments of a file that parses, by their words.
func Comments(content []byte) map[string]int {
	tokens, _ := hclsyntax.LexConfig(content, "", hcl.InitialPos)
	counts := map[string]int{}
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			counts[strings.Join(strings.Fields(string(token.Bytes)), " ")]++
		}
	}
	return counts
}
