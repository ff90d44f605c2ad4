package bindgen

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/probe"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// notes are the paragraphs in which comments say what a provider allows, by
// the names of the struct and the field, as in VPCArgs.InstanceTenancy.
type notes map[string]string

// A goPath is the way from a block's arguments to one field.
type goPath struct {
	names []string       // in Go
	owner *gotype.Struct // of the last field
	field *gotype.Field
}

func (p goPath) parent() string { return strings.Join(p.names[:len(p.names)-1], ".") }

// follow returns the way to the field with a dotted path in HCL.
func follow(args *gotype.Struct, path string) (way goPath, found bool) {
	next := args
	for name := range strings.SplitSeq(path, ".") {
		if next == nil || next.Field(name) == nil {
			return goPath{}, false
		}
		way.owner = next
		way.field = next.Field(name)
		way.names = append(way.names, way.field.GoName)
		next = innermost(way.field.Type).Struct
	}
	return way, true
}

// A statement is what holds for a field in one of the places that use its struct.
type statement struct {
	place, text string
}

// writeNotes words the facts of one block.
func writeNotes(args *gotype.Struct, facts probe.Facts) notes {
	values, rules := map[string][]statement{}, map[string][]statement{}
	for _, path := range slices.Sorted(maps.Keys(facts)) {
		if way, found := follow(args, path); found {
			key := way.owner.Name + "." + way.field.GoName
			values[key] = append(values[key], statement{way.parent(), sayValues(facts[path], way.field.Type)})
			rules[key] = append(rules[key], statement{way.parent(), sayRules(facts[path], args, way)})
		}
	}
	written := notes{}
	for key := range values {
		if note := strings.TrimSpace(joinStatements(values[key]) + " " + joinStatements(rules[key])); note != "" {
			written[key] = note
		}
	}
	return written
}

// mostPlaces is how many places a note tells apart.
const mostPlaces = 6

// joinStatements says once what holds everywhere. Blocks of equal shape share a
// struct, though, and the provider may treat them differently.
func joinStatements(all []statement) string {
	if !slices.ContainsFunc(all, func(s statement) bool { return s.text != all[0].text }) {
		return all[0].text
	}
	var texts []string
	places := map[string][]string{}
	count := 0
	for _, s := range all {
		if s.text == "" {
			continue
		}
		if places[s.text] == nil {
			texts = append(texts, s.text)
		}
		places[s.text] = append(places[s.text], s.place)
		count++
	}
	if count > mostPlaces {
		return ""
	}
	for i, text := range texts {
		texts[i] = "In " + enumerate(places[text], "and") + ": " + text
	}
	return strings.Join(texts, " ")
}

func sayValues(allowed probe.Allowed, t *gotype.Type) string {
	var choices []string
	for _, value := range allowed.Values {
		if innermost(t).Kind == gotype.String {
			value = quote(value)
		}
		choices = append(choices, value)
	}
	for _, bounds := range allowed.Ranges {
		choices = append(choices, sayRange(bounds))
	}
	list := strings.Join(choices, ", ")
	switch {
	case len(choices) == 0, allowed.Open && list == `""`:
		return ""
	case len(allowed.Ranges) > 0:
		return "Allowed range: " + enumerate(choices, "or") + "."
	case allowed.Open:
		return "Allowed values include: " + list + "."
	case allowed.AnyCase:
		return "Allowed values, in any case: " + list + "."
	}
	return "Allowed values: " + list + "."
}

// quote writes a string as in Go, so that a comment keeps it whole and as it is.
func quote(value string) string {
	return commentSafe.Replace(strconv.Quote(value))
}

// commentSafe escapes what writeComment would change.
var commentSafe = strings.NewReplacer("  ", ` \x20`, "''", `'\x27`, "``", "`\\x60")

func sayRange(bounds probe.Range) string {
	switch {
	case bounds.Max == "":
		return "at least " + bounds.Min
	case bounds.Min == "":
		return "at most " + bounds.Max
	}
	return bounds.Min + " to " + bounds.Max
}

func sayRules(allowed probe.Allowed, args *gotype.Struct, own goPath) string {
	var sentences []string
	say := func(opening string, paths []string, conjunction string) {
		var names []string
		for _, path := range paths {
			way, found := follow(args, path)
			switch {
			case !found:
				return // a part of a rule would mislead
			case way.parent() == own.parent():
				names = append(names, way.field.GoName)
			case len(own.names) == 1:
				names = append(names, strings.Join(way.names, "."))
			default:
				names = append(names, args.Name+"."+strings.Join(way.names, "."))
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, opening+" "+enumerate(names, conjunction)+".")
		}
	}
	say("Set exactly one of", allowed.ExactlyOne, "and")
	say("Set at least one of", allowed.AtLeastOne, "and")
	say("Conflicts with", allowed.Conflicts, "and")
	say("Requires", allowed.Requires, "and")
	return strings.Join(sentences, " ")
}

// enumerate writes "a", "a and b" or "a, b and c".
func enumerate(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
