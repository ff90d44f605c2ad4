package eval

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval/builtin"
)

// maxRounds is the most rounds that the loops of one expression may take.
const maxRounds = 2_000_000

// ErrLimit is in the error for an expression that is too large to evaluate. Not
// even try and can catch it.
var ErrLimit = errors.New("past the limits of expansion")

// maxExponent bounds the binary exponent of a number, since all its digits may be written out.
const maxExponent = 1 << 16

var (
	errTooManyRounds = fmt.Errorf("its loops take more than %d rounds, which is %w", maxRounds, ErrLimit)
	errLongText      = fmt.Errorf("a string has more than %d bytes, which is %w", builtin.MaxText, ErrLimit)
	errLongNumber    = fmt.Errorf("a number has more than %d bits, which is %w", maxExponent, ErrLimit)
	errLongList      = fmt.Errorf("the result has more than %d elements, which is %w", maxRounds, ErrLimit)
)

// checkPrimitive refuses a string or a number that is too long.
func checkPrimitive(value cty.Value) error {
	if !value.IsKnown() || value.IsNull() {
		return nil
	}
	switch value.Type() {
	case cty.String:
		if len(Plain(value).AsString()) > builtin.MaxText {
			return errLongText
		}
	case cty.Number:
		if exponent := Plain(value).AsBigFloat().MantExp(nil); max(exponent, -exponent) > maxExponent {
			return errLongNumber
		}
	}
	return nil
}

// hugeWidth matches a verb of format whose width or precision has eight digits or more.
var hugeWidth = regexp.MustCompile(`%[^a-zA-Z%]*[1-9]\d{7}`)

// checkGrowth refuses a call whose result would be too large to make. The arguments have its types.
func checkGrowth(name string, args []cty.Value) error {
	isPresent := func(i int) bool { return args[i].IsKnown() && !args[i].IsNull() }
	text := func(i int) string {
		if !isPresent(i) {
			return ""
		}
		return args[i].AsString()
	}
	length := 0.0
	switch name {
	case "format", "formatlist":
		if hugeWidth.MatchString(text(0)) {
			return errLongText
		}
	case "indent":
		if isPresent(0) {
			spaces, _ := args[0].AsBigFloat().Float64()
			length = spaces * float64(1+strings.Count(text(1), "\n"))
		}
	case "replace":
		length = float64(strings.Count(text(0), text(1))) * float64(len(text(2)))
	case "concat", "setproduct":
		return checkElements(name, args)
	}
	if length > builtin.MaxText {
		return errLongText
	}
	return nil
}

func checkElements(name string, lists []cty.Value) error {
	size := 1
	for _, list := range lists {
		if list.IsNull() || !list.IsKnown() || !list.CanIterateElements() {
			return nil
		}
		if name == "concat" {
			size += list.LengthInt()
		} else {
			size *= list.LengthInt()
		}
		if size > maxRounds {
			return errLongList
		}
	}
	return nil
}

// maxSize is the most parts that a named value may have. A value that is used
// twice counts twice, so a few locals can describe more than any machine holds.
const maxSize = 5_000_000

// CheckSize refuses a value that is too large to work with.
func CheckSize(value cty.Value) error {
	if room := maxSize; !fits(value.Type(), &room) {
		return fmt.Errorf("the value has more than %d parts, which is %w", maxSize, ErrLimit)
	}
	return nil
}

// fits counts the parts of a type, since only tuples and objects can grow by
// holding one value many times without anything walking over them.
func fits(typ cty.Type, room *int) bool {
	*room--
	switch {
	case *room < 0:
		return false
	case typ.IsTupleType():
		for _, element := range typ.TupleElementTypes() {
			if !fits(element, room) {
				return false
			}
		}
	case typ.IsObjectType():
		for _, attribute := range typ.AttributeTypes() {
			if !fits(attribute, room) {
				return false
			}
		}
	}
	return true
}
