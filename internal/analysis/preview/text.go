// Package preview prints an expansion, as text or in the engines' format for plans.
// Secrets are masked in both.
package preview

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Text returns each instance with its arguments, then the outputs, and a line of
// totals. The function turns a position into the one that is shown.
func Text(x *expand.Expansion, locate func(problem.Position) problem.Position) string {
	var text strings.Builder
	certain := map[string]int{}
	for _, i := range x.Instances() {
		fmt.Fprintf(&text, "%s  # %s", i.Address, locate(i.Block.Position()))
		if i.IsCertain() {
			certain[i.Block.Kind]++
		} else {
			text.WriteString(", in an unknown number")
		}
		text.WriteString("\n")
		writeLines(&text, "  ", flatten(nil, "", i.Values()))
		text.WriteString("\n")
	}
	outputs := x.Root().Outputs()
	var lines []line
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		lines = split(lines, line{"output." + name, outputs[name]})
	}
	if len(lines) > 0 {
		writeLines(&text, "", lines)
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "%s and %s", counted(certain["resource"], "resource"), counted(certain["data"], "data source"))
	if gaps := len(x.Gaps()); gaps > 0 {
		fmt.Fprintf(&text, ", and %s whose instances are not known", counted(gaps, "block"))
	}
	return text.String() + ".\n"
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A line is one value and its path.
type line struct {
	path  string
	value cty.Value
}

// flatten adds a line for each argument of a block, and for each of its nested blocks.
func flatten(lines []line, prefix string, block cty.Value) []line {
	bare, _ := block.Unmark()
	for name, value := range bare.Elements() {
		path := strings.TrimPrefix(prefix+eval.Step(name), ".")
		if !holdsBlocks(value) {
			lines = split(lines, line{path, value})
			continue
		}
		blocks, _ := value.Unmark()
		for index, nested := range blocks.Elements() {
			switch {
			case expand.IsUnknownBlocks(nested):
				lines = append(lines, line{path + "[*]", nested})
			case !nested.IsKnown() || eval.IsSensitive(nested) || eval.Plain(nested).LengthInt() == 0:
				lines = append(lines, line{path + eval.Key(index), nested})
			default:
				lines = flatten(lines, path+eval.Key(index), nested)
			}
		}
	}
	return lines
}

// maxValueWidth is the width above which a collection gets a line for each element.
const maxValueWidth = 200

// split adds a line, or those of its elements if it is too long to read.
func split(lines []line, whole line) []line {
	bare, _ := whole.value.Unmark()
	isDivisible := bare.IsKnown() && !bare.IsNull() && bare.CanIterateElements() && !bare.Type().IsSetType()
	if !isDivisible || eval.IsSensitive(whole.value) || len(eval.Describe(whole.value)) <= maxValueWidth {
		return append(lines, whole)
	}
	elements, _ := eval.Elements(whole.value) // it is a collection
	if len(elements) == 0 {
		return append(lines, whole)
	}
	for _, element := range elements {
		key, _ := element.Key.Unmark()
		lines = split(lines, line{whole.path + eval.Step(key), element.Value})
	}
	return lines
}

// holdsBlocks reports whether a value is a list of objects that may be shown one by one.
func holdsBlocks(value cty.Value) bool {
	bare, _ := value.Unmark()
	isList := bare.Type().IsTupleType() || bare.Type().IsListType()
	if !isList || !bare.IsKnown() || bare.IsNull() || bare.LengthInt() == 0 || eval.IsSensitive(value) {
		return false
	}
	return !slices.ContainsFunc(bare.AsValueSlice(), func(element cty.Value) bool {
		return !expand.IsUnknownBlocks(element) && (!element.Type().IsObjectType() || element.IsNull())
	})
}

func writeLines(text *strings.Builder, indent string, lines []line) {
	const maxAligned = 60 // a longer path does not push the other values aside
	width := 0
	for _, l := range lines {
		if len(l.path) <= maxAligned {
			width = max(width, len(l.path))
		}
	}
	for _, l := range lines {
		fmt.Fprintf(text, "%s%-*s = %s%s\n", indent, width, l.path, eval.Describe(l.value), remark(l.value))
	}
}

// remark says that a value is not wholly known, and why unless the value itself shows it.
func remark(value cty.Value) string {
	if value.IsWhollyKnown() || eval.IsSensitive(value) {
		return ""
	}
	if expand.Failure(value) != nil {
		return "  # an error"
	}
	shown := eval.Describe(value)
	for _, cause := range eval.Causes(value) {
		subject, reason, _ := strings.Cut(cause, ", which ")
		if !strings.Contains(shown, subject) || reason != expand.AfterApply && reason != expand.ReadByProvider {
			return "  # unknown: " + cause
		}
	}
	return "  # unknown"
}
