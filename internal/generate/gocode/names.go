package gocode

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// TF returns a name of package tf.
func TF(name string) Code { return Ident{Package: gotype.TFPath, Name: name} }

// Synth returns a name of package synth.
func Synth(name string) Code { return Ident{Package: gotype.SynthPath, Name: name} }

// Names hands out names that differ from each other. For each that is taken, it
// holds the last number that was added to it, or 1.
type Names map[string]int

// Take returns the first candidate that is free, or else the last with a number.
func (s Names) Take(candidates ...string) string {
	return s.TakeIf(func(string) bool { return true }, candidates...)
}

// TakeIf is Take among the names that are usable.
func (s Names) TakeIf(usable func(string) bool, candidates ...string) string {
	for _, name := range candidates {
		if s[name] == 0 && usable(name) {
			s[name] = 1
			return name
		}
	}
	last := candidates[len(candidates)-1]
	for n := max(s[last], 1) + 1; ; n++ {
		name := last + strconv.Itoa(n)
		if s[name] == 0 && usable(name) {
			s[last] = n
			s[name] = 1
			return name
		}
	}
}

// IsPlainName reports whether Go and the library leave a name to the user.
func IsPlainName(name string) bool {
	return !token.IsKeyword(name) && types.Universe.Lookup(name) == nil &&
		!slices.Contains([]string{"_", "init", "main", "tf", "fn", "synth"}, name)
}

// IsPackageName reports whether a folder of a name can hold an ordinary package
// on every system.
func IsPackageName(name string) bool {
	special := []string{"internal", "vendor", "testdata", "con", "prn", "aux", "nul"}
	isPort := len(name) == 4 && (name[:3] == "com" || name[:3] == "lpt") && name[3] >= '0' && name[3] <= '9'
	return IsPlainName(name) && !slices.Contains(special, name) && !isPort
}
