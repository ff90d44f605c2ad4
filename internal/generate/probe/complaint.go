package probe

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

func dottedPath(path cty.Path) string {
	var names []string
	for _, step := range path {
		if attribute, ok := step.(cty.GetAttrStep); ok {
			names = append(names, attribute.Name)
		}
	}
	return strings.Join(names, ".")
}

// pathsIn returns the words of a complaint, as paths without indexes. It leaves
// out a list of allowed values, and all that follows.
func pathsIn(complaint string) []string {
	complaint, _, _ = strings.Cut(complaint, " [")
	words := strings.FieldsFunc(complaint, func(r rune) bool { return strings.ContainsRune(" \"'`:,()", r) })
	for i, word := range words {
		if strings.ContainsAny(word, ".[") {
			words[i] = cleanPath(word)
		}
	}
	return words
}

// A listing is the values that a complaint says are allowed.
type listing struct {
	values []string
	// ambiguous says that they were not quoted, so a value with a space came apart.
	ambiguous bool
}

var (
	// As in: to be one of '', 'true', or 'false'.
	prosePattern = regexp.MustCompile(`to be one of ((?:'[^']*', )+or '[^']*')`)
	proseValue   = regexp.MustCompile(`'([^']*)'`)

	listPattern = regexp.MustCompile(`(?i)(?:to be one of|must be one of|should be one of|valid values(?: are)?):? \[(.*)\]`)
	quotedValue = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

func readListing(complaint string) (listing, bool) {
	if strings.Contains(complaint, "to be an empty string") {
		return listing{values: []string{""}}, true
	}
	if strings.Contains(complaint, "one of '") {
		var found listing
		for _, quoted := range proseValue.FindAllStringSubmatch(prosePattern.FindString(complaint), -1) {
			found.values = append(found.values, quoted[1])
		}
		return found, len(found.values) > 0
	}
	if !strings.Contains(complaint, " [") {
		return listing{}, false
	}
	match := listPattern.FindStringSubmatch(complaint)
	if match == nil {
		return listing{}, false
	}
	if !strings.HasPrefix(match[1], `"`) {
		values := strings.Fields(strings.ReplaceAll(match[1], ", ", " "))
		return listing{values, true}, len(values) > 0
	}
	var found listing
	for _, quoted := range quotedValue.FindAllString(match[1], -1) {
		value, err := strconv.Unquote(quoted)
		if err != nil {
			return listing{}, false
		}
		found.values = append(found.values, value)
	}
	return found, len(found.values) > 0
}

const number = `\(?(-?\d+(?:\.\d+)?(?:e[+-]?\d{1,3})?)\)?`

var (
	betweenPattern = regexp.MustCompile(`(?:to be in the range ` + number + ` - ` + number + `|value must be between ` + number + ` and ` + number + `)`)
	atLeastPattern = regexp.MustCompile(`(?:to be|value must be) at least ` + number)
	atMostPattern  = regexp.MustCompile(`(?:to be|value must be) at most ` + number)
)

func readRange(complaint string) (Range, bool) {
	if match := betweenPattern.FindStringSubmatch(complaint); match != nil {
		return Range{Min: decimal(match[1] + match[3]), Max: decimal(match[2] + match[4])}, true
	}
	if match := atLeastPattern.FindStringSubmatch(complaint); match != nil {
		return Range{Min: decimal(match[1])}, true
	}
	if match := atMostPattern.FindStringSubmatch(complaint); match != nil {
		return Range{Max: decimal(match[1])}, true
	}
	return Range{}, false
}

// decimal writes a number in its shortest form, or returns "" for any other text.
func decimal(text string) string {
	parsed, err := cty.ParseNumberVal(text)
	if err != nil || parsed.AsBigFloat().IsInf() {
		return ""
	}
	return parsed.AsBigFloat().Text('f', -1)
}
