package driver

import (
	"slices"
	"strconv"
	"strings"
)

// arguments are a command line for the engine.
type arguments struct {
	options  [][]string // each a flag, with its value if that is a separate word
	operands []string
	verbatim []string // what followed --
}

// valueFlags are the engines' flags whose value may be the next word.
var valueFlags = []string{
	"backup", "deprecation", "exclude", "exclude-file", "generate-config-out", "invoke", "json-into",
	"lock-timeout", "out", "parallelism", "replace", "state", "state-out", "target", "target-file",
	"test-directory", "var", "var-file",
}

func parseArguments(words []string) arguments {
	var args arguments
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case word == "--":
			args.verbatim = words[i+1:]
			return args
		case !strings.HasPrefix(word, "-"):
			args.operands = append(args.operands, word)
		case slices.Contains(valueFlags, strings.TrimLeft(word, "-")) && i+1 < len(words):
			args.options = append(args.options, words[i:i+2])
			i++
		default:
			args.options = append(args.options, words[i:i+1])
		}
	}
	return args
}

// all puts the options first, as the engines demand.
func (a arguments) all() []string {
	return slices.Concat(slices.Concat(a.options...), a.verbatim, a.operands)
}

// only returns the options with the given names.
func (a arguments) only(names ...string) []string {
	var words []string
	for _, option := range slices.Concat(a.options, parseArguments(a.verbatim).options) {
		name, _, _ := strings.Cut(strings.TrimLeft(option[0], "-"), "=")
		if slices.Contains(names, name) {
			words = append(words, option...)
		}
	}
	return words
}

// isSet reports whether a boolean option is on. The last mention counts.
func (a arguments) isSet(name string) bool {
	words := a.only(name)
	if len(words) == 0 {
		return false
	}
	_, value, hasValue := strings.Cut(words[len(words)-1], "=")
	on, _ := strconv.ParseBool(value) // the engine refuses what is not a bool
	return on || !hasValue
}
