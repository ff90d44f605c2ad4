package bindgen

import (
	"bytes"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

const (
	// FileName is the file that every package of bindings has.
	FileName = "bindings.go"
	// PartPattern matches the further files of a large package. Go reads meaning
	// into what follows an underscore, as in _test and _windows, so they have none.
	PartPattern = "bindings-*.go"
)

// largestFile is the size above which code is divided. To complete a name, gopls
// searches the file of each of a package's names, so one file takes quadratic time.
// Files cannot be tiny either: go opens each of them on every build.
const largestFile = 512 << 10

// A piece is the code of one block, or of a type that blocks have in common.
type piece struct {
	words []string // of its type, without the provider's name
	code  []byte
}

// divide calls file with the name and the code of each file for some pieces,
// which all start with the given words. Too many for one file are divided by their
// next word, so that a block stays in its file when others come and go.
func divide(pieces []piece, words []string, file func(name string, code []byte)) {
	size := 0
	for _, p := range pieces {
		size += len(p.code)
	}
	var own [][]byte
	others := map[string][]piece{}
	for _, p := range pieces {
		if size <= largestFile || len(p.words) == len(words) {
			own = append(own, p.code)
		} else {
			next := p.words[len(words)]
			others[next] = append(others[next], p)
		}
	}
	if len(own) > 0 {
		file(partName(words), bytes.Join(own, nil))
	}
	for _, group := range others {
		divide(group, group[0].words[:len(words)+1], file)
	}
}

func partName(words []string) string {
	if len(words) == 0 {
		return FileName
	}
	return strings.Replace(PartPattern, "*", strings.Join(words, "-"), 1)
}

// Needs reports whether using a name is likely to need a file that matches
// PartPattern. No other file needs such a one, so a program builds without the
// rest. Needs goes by spelling, and misses the rare name that is spelled out.
func Needs(name, file string) bool {
	prefix, suffix, _ := strings.Cut(PartPattern, "*")
	words := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(file, prefix), suffix), "-", "")
	for _, constructor := range []string{"", "New"} {
		for _, kind := range []string{schema.Resource, schema.Data, schema.Ephemeral, schema.Action} {
			stem, ok := strings.CutPrefix(name, constructor+kindPrefixes[kind])
			if ok && len(stem) >= len(words) && strings.EqualFold(stem[:len(words)], words) {
				return true
			}
		}
	}
	return false
}
