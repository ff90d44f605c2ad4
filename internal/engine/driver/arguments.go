package driver

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"
)

// An option is one of the engine's flags, with its value if that is a separate word.
type option []string

func (o option) name() string {
	name, _, _ := strings.Cut(strings.TrimLeft(o[0], "-"), "=")
	return name
}

// value returns the option's value, and whether it has one.
func (o option) value() (string, bool) {
	if len(o) > 1 {
		return o[1], true
	}
	_, value, found := strings.Cut(o[0], "=")
	return value, found
}

// arguments are a command line for the engine.
type arguments struct {
	options  []option
	operands []string
	verbatim []string // the operands that followed --, which never name a stack
}

// valueFlags are the engines' flags whose value may be the next word.
var valueFlags = []string{
	"backend-config", "backup", "deprecation", "exclude", "exclude-file", "generate-config-out", "invoke", "json-into",
	"lock-timeout", "out", "parallelism", "replace", "state", "state-out", "target", "target-file",
	"test-directory", "var", "var-file",
}

func parseArguments(words []string) arguments {
	var args arguments
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case word == "--":
			return args.withVerbatim(words[i+1:])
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

// withVerbatim adds the words that followed --. From the first operand on they
// keep their order, since it may be the value of a flag that tfgo does not know.
func (a arguments) withVerbatim(words []string) arguments {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") && words[0] != "--" {
		next := parseArguments(words[:min(2, len(words))]).options[0]
		a.options = append(a.options, next)
		words = words[len(next):]
	}
	a.verbatim = words
	return a
}

// fromEnvironment returns the arguments that the engine puts before those of a command line.
func fromEnvironment(command string) (arguments, error) {
	var words []string
	for _, name := range []string{"TF_CLI_ARGS_" + command, "TF_CLI_ARGS"} {
		more, err := shellwords.Parse(os.Getenv(name))
		if err != nil {
			return arguments{}, fmt.Errorf("cannot split %s into arguments: %w; check its quotes", name, err)
		}
		words = append(words, more...)
	}
	return parseArguments(words), nil
}

// words puts the options first, as the engines demand.
func (a arguments) words() []string {
	return slices.Concat(slices.Concat(a.options...), a.verbatim, a.operands)
}

// only returns the options with the given names.
func (a arguments) only(names ...string) arguments {
	isOther := func(o option) bool { return !slices.Contains(names, o.name()) }
	return arguments{options: slices.DeleteFunc(slices.Clone(a.options), isOther)}
}

// values returns the value of each mention of an option.
func (a arguments) values(name string) []string {
	var values []string
	for _, o := range a.only(name).options {
		value, _ := o.value()
		values = append(values, value)
	}
	return values
}

// isSet reports whether a boolean option is on. The last mention counts.
func (a arguments) isSet(name string) bool {
	mentions := a.only(name).options
	if len(mentions) == 0 {
		return false
	}
	value, hasValue := mentions[len(mentions)-1].value()
	on, _ := strconv.ParseBool(value) // the engine refuses what is not a bool
	return on || !hasValue
}
