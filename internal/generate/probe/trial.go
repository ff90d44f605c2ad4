package probe

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A trial is the values that one site is given, one after another. Wrong ones
// make the provider say what it allows, and some of that is then fed back.
type trial struct {
	typ   cty.Type // of the site
	leaf  cty.Type // of the site, or of the elements of its list or set
	wrong string   // a value that no other site has, by which complaints are told apart
	stage stage

	found       Allowed
	unconfirmed []string // values that the provider has yet to accept
}

type stage int

const (
	wrongValue stage = iota // for a number, one that is too low
	tooHigh
	otherCase
	confirming
	over
)

// farNumber is beyond most ranges, and with a site's number added still fits 32 bits.
const farNumber = 2_140_000_000

func newTrial(typ cty.Type, siteNumber int) *trial {
	t := &trial{typ: typ, leaf: typ, wrong: fmt.Sprintf("~wrong%d~", siteNumber)}
	for t.leaf.IsListType() || t.leaf.IsSetType() {
		t.leaf = t.leaf.ElementType()
	}
	if t.leaf == cty.Number {
		t.wrong = strconv.Itoa(farNumber + siteNumber)
	}
	return t
}

var (
	wrongString = regexp.MustCompile(`~wrong\d+~`)
	wrongNumber = regexp.MustCompile(`2140\d{6}`)
)

// wrongValuesIn returns the wrong values of sites that a text quotes.
func wrongValuesIn(text string) []string {
	return append(wrongString.FindAllString(text, -1), wrongNumber.FindAllString(text, -1)...)
}

func (t *trial) isNew() bool  { return t.stage == wrongValue }
func (t *trial) isOver() bool { return t.stage == over }

func (t *trial) abandon() {
	t.found = Allowed{}
	t.stage = over
}

// text returns the string or number to give the site now.
func (t *trial) text() string {
	switch {
	case t.stage == wrongValue && t.leaf == cty.Number:
		return "-" + t.wrong
	case t.stage == otherCase:
		return swapCase(t.unconfirmed[0])
	case t.stage == confirming:
		return t.unconfirmed[0]
	}
	return t.wrong
}

func (t *trial) value() cty.Value {
	if t.leaf == cty.Number {
		return filled(t.typ, cty.MustParseNumberVal(t.text()))
	}
	return filled(t.typ, cty.StringVal(t.text()))
}

// filled returns a value of a type, in which each collection has one element.
func filled(typ cty.Type, leaf cty.Value) cty.Value {
	switch {
	case typ == leaf.Type() || typ == cty.DynamicPseudoType:
		return leaf
	case typ == cty.Bool:
		return cty.True
	case typ == cty.Number:
		return cty.NumberIntVal(1)
	case typ.IsListType():
		return cty.ListVal([]cty.Value{filled(typ.ElementType(), leaf)})
	case typ.IsSetType():
		return cty.SetVal([]cty.Value{filled(typ.ElementType(), leaf)})
	case typ.IsMapType():
		return cty.MapVal(map[string]cty.Value{"key": filled(typ.ElementType(), leaf)})
	}
	return cty.NullVal(typ.WithoutOptionalAttributesDeep())
}

// observe takes the complaints about the last value, and moves on to the next.
func (t *trial) observe(complaints []string) {
	complaints = slices.Compact(slices.Sorted(slices.Values(complaints)))
	switch {
	case t.stage == wrongValue && t.leaf == cty.String:
		t.readStrings(complaints)
	case t.stage == wrongValue && t.leaf == cty.Number:
		t.readNumbers(complaints)
	case t.stage == wrongValue:
		t.stage = over
	case t.stage == tooHigh:
		t.readUpperBound(complaints)
	case t.stage == otherCase && len(complaints) == 0:
		t.found.AnyCase = true
		t.confirm(t.unconfirmed[1:])
	case t.stage == otherCase:
		t.confirm(t.unconfirmed)
	case slices.ContainsFunc(complaints, saysWhatIsAllowed):
		t.abandon() // the provider refuses what it seemed to allow
	default:
		t.confirm(t.unconfirmed[1:])
	}
}

func saysWhatIsAllowed(complaint string) bool {
	_, isListing := readListing(complaint)
	_, isRange := readRange(complaint)
	return isListing || isRange
}

func (t *trial) confirm(values []string) {
	t.unconfirmed = values
	t.stage = confirming
	if len(values) == 0 {
		t.stage = over
	}
}

// mostConfirmations limits the values of one site that are fed back.
const mostConfirmations = 8

// readStrings reads the complaints about a wrong string. Several mean that the
// provider offers alternatives, and one that lists nothing is an open alternative.
func (t *trial) readStrings(complaints []string) {
	var doubtful []string
	for _, complaint := range complaints {
		listed, isListing := readListing(complaint)
		t.found.Open = t.found.Open || !isListing
		t.found.Values = append(t.found.Values, listed.values...)
		// A value that came apart left at least two neighbours.
		for i := 1; listed.ambiguous && i < len(listed.values); i += 2 {
			doubtful = append(doubtful, listed.values[i])
		}
	}
	if len(t.found.Values) == 0 {
		t.abandon()
		return
	}
	t.found.Values = slices.Compact(slices.Sorted(slices.Values(t.found.Values)))
	doubtful = doubtful[:min(len(doubtful), mostConfirmations)]

	hasOtherCase := func(value string) bool { return !slices.Contains(t.found.Values, swapCase(value)) }
	if i := slices.IndexFunc(t.found.Values, hasOtherCase); i >= 0 && !t.found.Open {
		t.unconfirmed = append([]string{t.found.Values[i]}, doubtful...)
		t.stage = otherCase
		return
	}
	t.confirm(append([]string{slices.Max(t.found.Values)}, doubtful...))
}

func swapCase(text string) string {
	if upper := strings.ToUpper(text); upper != text {
		return upper
	}
	return strings.ToLower(text)
}

// readNumbers reads the complaints about a number that is too low. Several are
// alternatives, which a right value from each has to confirm.
func (t *trial) readNumbers(complaints []string) {
	var samples []string
	for _, complaint := range complaints {
		listed, isListing := readListing(complaint)
		bounds, isRange := readRange(complaint)
		isNoNumber := func(value string) bool { return decimal(value) == "" }
		switch {
		case isListing && !slices.ContainsFunc(listed.values, isNoNumber):
			for _, value := range listed.values {
				t.found.Values = append(t.found.Values, decimal(value))
			}
			samples = append(samples, decimal(listed.values[0]))
		case isRange && bounds.Min != "":
			t.found.Ranges = append(t.found.Ranges, bounds)
			samples = append(samples, bounds.Min)
		default:
			t.abandon() // it may narrow the others, or widen them
			return
		}
	}
	slices.SortFunc(t.found.Values, compareNumbers)
	t.found.Values = slices.Compact(t.found.Values)
	slices.SortFunc(t.found.Ranges, func(a, b Range) int { return compareNumbers(a.Min, b.Min) })
	switch {
	case len(complaints) > 1:
		t.confirm(samples)
	case len(t.found.Values) > 0 || len(t.found.Ranges) > 0 && t.found.Ranges[0].Max != "":
		t.stage = over
	default:
		t.stage = tooHigh
	}
}

func compareNumbers(a, b string) int {
	first, _ := strconv.ParseFloat(a, 64)
	second, _ := strconv.ParseFloat(b, 64)
	return cmp.Compare(first, second)
}

// readUpperBound completes a range of which at most the lower bound is known.
func (t *trial) readUpperBound(complaints []string) {
	t.stage = over
	if len(complaints) != 1 {
		return
	}
	bounds, _ := readRange(complaints[0])
	if bounds.Max == "" {
		return
	}
	if len(t.found.Ranges) > 0 {
		bounds.Min = t.found.Ranges[0].Min
	}
	t.found.Ranges = []Range{bounds}
}

// conclude adds what a finished trial has found to the rules of its site.
func (t *trial) conclude(allowed Allowed) Allowed {
	if t.isOver() {
		allowed.Values = t.found.Values
		allowed.Ranges = t.found.Ranges
		allowed.AnyCase = t.found.AnyCase
		allowed.Open = t.found.Open
	}
	return allowed
}
