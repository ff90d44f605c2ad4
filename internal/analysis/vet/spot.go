package vet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A spot is something that an instance sets: an argument, a nested block, or
// all the nested blocks of one type. The first spot is the instance itself.
type spot struct {
	path  cty.Path       // with indexes in the order that the blocks are written
	names []string       // of the path
	item  *hclwrite.Item // nil for the instance itself
	value cty.Value

	isArgument bool
	isSecret   bool // the value or a part of it is
}

func (s *spot) String() string { return strings.TrimPrefix(eval.Path(s.path), ".") }

// spots lists the spots of the instance, outer ones first.
func (e *examination) spots() []*spot {
	if e.knownSpots == nil {
		whole := &spot{value: e.instance.Values()}
		e.knownSpots = []*spot{whole}
		e.addSpots(whole, e.instance.Block.Body, &plugin.Field{Body: e.block.Body})
	}
	return e.knownSpots
}

// addSpots adds the spots inside a block. The field that holds it may be nil.
func (e *examination) addSpots(block *spot, body *hclwrite.Body, holder *plugin.Field) {
	content, marks := block.value.Unmark()
	if !isCollection(content) {
		return
	}
	for key, value := range content.Elements() {
		name := key.AsString()
		items := itemsNamed(body, name)
		field := innerField(holder, name)
		s := &spot{path: block.path.GetAttr(name), names: append(slices.Clip(block.names), name), item: block.item, value: value.WithMarks(marks)}
		if field != nil && field.Secret {
			s.value = eval.Sensitive(s.value)
		}
		s.isArgument = len(items) == 0 || items[0].Body == nil
		s.isSecret = s.isArgument && (eval.HoldsSensitive(s.value) || hasSecretField(field))
		if len(items) > 0 {
			s.item = items[0]
		}
		e.knownSpots = append(e.knownSpots, s)
		if !s.isArgument {
			e.addBlockSpots(s, items, field)
		}
	}
}

func (e *examination) addBlockSpots(all *spot, items []*hclwrite.Item, field *plugin.Field) {
	blocks, marks := all.value.Unmark()
	if !isCollection(blocks) {
		return
	}
	for n, value := range blocks.AsValueSlice() {
		item := maker(items, n, blocks.LengthInt())
		block := &spot{path: all.path.IndexInt(n), names: all.names, item: item, value: value.WithMarks(marks)}
		e.knownSpots = append(e.knownSpots, block)
		body := item.Body
		if contents := syntax.Blocks(body, "content"); syntax.IsDynamic(item) && len(contents) > 0 {
			body = contents[0].Body
		}
		e.addSpots(block, body, field)
	}
}

// hasSecretField reports whether the schema marks a part of an attribute. The field may be nil.
func hasSecretField(field *plugin.Field) bool {
	return field != nil && (field.Secret || field.Body != nil && slices.ContainsFunc(field.Body.Fields, hasSecretField))
}

func itemsNamed(body *hclwrite.Body, name string) []*hclwrite.Item {
	var items []*hclwrite.Item
	for n := 0; body != nil && n < len(body.Items); n++ {
		if item := &body.Items[n]; syntax.NameOf(item) == name {
			items = append(items, item)
		}
	}
	return items
}

// maker returns the item that makes the nth of so many blocks. Of several
// dynamic blocks it takes the first, since their counts are not kept.
func maker(items []*hclwrite.Item, n, count int) *hclwrite.Item {
	firstDynamic := slices.IndexFunc(items, syntax.IsDynamic)
	fromEnd := len(items) - (count - n)
	switch {
	case firstDynamic < 0 || n < firstDynamic:
		return items[min(n, len(items)-1)]
	case fromEnd > firstDynamic && !slices.ContainsFunc(items[fromEnd:], syntax.IsDynamic):
		return items[fromEnd]
	}
	return items[firstDynamic]
}

// spotAt returns the spot with a path, or the nearest one around it.
func (e *examination) spotAt(path cty.Path) *spot {
	var nearest *spot
	for _, s := range e.spots() {
		if path.HasPrefix(s.path) {
			nearest = s
		}
	}
	return nearest
}

// spotOf returns the spot that a diagnostic is about. Its path is a start, but it
// ends at a set, and further on it can be wrong. So the text has a say.
func (e *examination) spotOf(d plugin.Diagnostic) *spot {
	sure := namesOf(d.SurePath())
	text := d.String()
	words := strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	isMissing := strings.HasPrefix(d.Summary, "Missing ")

	best, highest := e.spotAt(d.SurePath()), 0
	for _, s := range e.spots() {
		if len(s.names) < len(sure) || !slices.Equal(s.names[:len(sure)], sure) || len(sure) == 0 && len(s.names) != 1 {
			continue
		}
		isOnPath := d.Path.HasPrefix(s.path) && slices.Equal(s.names, namesOf(d.Path))
		isNamed := len(s.names) == len(sure) && len(sure) > 0 || !isMissing && slices.Contains(words, s.names[len(s.names)-1])
		if !isNamed && !isOnPath {
			continue
		}
		score := 1
		if s.isArgument {
			score += 1
		}
		if isOnPath {
			score += 2
		}
		if s.isArgument && isNamed && isQuoted(s.value, text) {
			score += 4
		}
		if score > highest {
			best, highest = s, score
		}
	}
	return best
}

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

// hasWord reports whether a text has a part that does not run on into letters or digits.
func hasWord(text, part string) bool {
	isWordByte := func(i int) bool {
		return 0 <= i && i < len(text) && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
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
