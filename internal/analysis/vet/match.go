package vet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// spotOf returns the spot that a diagnostic is about. Its path is a start, but it
// ends at a set, and further on it can be wrong. So the text has a say.
func (e *examination) spotOf(d plugin.Diagnostic) *spot {
	sure := namesOf(d.SurePath())
	text := d.String()
	best := e.spotAt(d.SurePath())
	highest := 0
	for _, s := range e.spots() {
		isInside := len(s.names) >= len(sure) && slices.Equal(s.names[:len(sure)], sure)
		if !isInside || len(sure) == 0 && len(s.names) != 1 {
			continue
		}
		if score := evidence(s, d, text); score > highest {
			best = s
			highest = score
		}
	}
	return best
}

// evidence weighs the signs that a diagnostic with a text is about a spot. Each
// sign outweighs all those after it.
func evidence(s *spot, d plugin.Diagnostic, text string) int {
	isOnPath := d.Path.HasPrefix(s.path) && slices.Equal(s.names, namesOf(d.Path))
	// What a provider misses is not set, so a spot of that name is another one.
	isMentioned := !strings.HasPrefix(d.Summary, "Missing ") && hasWord(text, s.names[len(s.names)-1])
	isNamed := isMentioned || slices.Equal(s.names, namesOf(d.SurePath()))
	if !isNamed && !isOnPath {
		return 0
	}
	signs := []bool{
		s.isArgument && isNamed && isQuoted(s.value, text),
		s.isArgument && isNamed,
		hasWord(text, dottedKey.Replace(s.String())),
		isOnPath,
		true,
	}
	weight := 0
	for _, isSeen := range signs {
		weight *= 2
		if isSeen {
			weight++
		}
	}
	return weight
}

// dottedKey spells a path as the old SDK for providers does: rule.0.action.
var dottedKey = strings.NewReplacer("[", ".", "]", "")

func namesOf(path cty.Path) []string {
	var names []string
	for _, step := range path {
		if attribute, ok := step.(cty.GetAttrStep); ok {
			names = append(names, attribute.Name)
		}
	}
	return names
}

// isQuoted reports whether a complaint has a string or a number of a value. What
// it lists in brackets is what would be right.
func isQuoted(value cty.Value, complaint string) bool {
	if start, end := strings.Index(complaint, " ["), strings.LastIndex(complaint, "]"); 0 <= start && start < end {
		complaint = complaint[:start] + complaint[end:]
	}
	if _, given, saysWhatItGot := strings.Cut(complaint, ", got"); saysWhatItGot {
		complaint = given
	}
	return slices.ContainsFunc(textsIn(value), func(text string) bool { return hasWord(complaint, text) })
}

// hasWord reports whether a text has a part that does not run on into a longer name.
func hasWord(text, part string) bool {
	isWordByte := func(i int) bool {
		return 0 <= i && i < len(text) && (text[i] == '_' || unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	for from := 0; part != ""; {
		offset := strings.Index(text[from:], part)
		if offset < 0 {
			break
		}
		start := from + offset
		if !isWordByte(start-1) && !isWordByte(start+len(part)) {
			return true
		}
		from = start + 1
	}
	return false
}

// textsIn returns the known strings and numbers in a value.
func textsIn(value cty.Value) []string {
	var texts []string
	for _, part := range cty.DeepValues(eval.Plain(value)) {
		switch {
		case !part.IsKnown() || part.IsNull():
		case part.Type() == cty.String:
			texts = append(texts, part.AsString())
		case part.Type() == cty.Number:
			texts = append(texts, part.AsBigFloat().Text('f', -1))
		}
	}
	return texts
}
