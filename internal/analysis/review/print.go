package review

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
)

const (
	// contextLines is how many unchanged lines surround a change in a long value.
	contextLines = 2
	// maxMarkdown keeps a report, with its frame, within the 65,536 characters of a GitHub comment.
	maxMarkdown = 60_000
)

var (
	signs  = map[meaning.Kind]string{meaning.Added: "+", meaning.Removed: "-", meaning.Changed: "~", Moved: "~", Renamed: "!"}
	colors = map[byte]string{'+': "\x1b[32m", '-': "\x1b[31m", '~': "\x1b[33m", '!': "\x1b[1;35m"}
)

// Text returns the report for a terminal or a log.
func (r *Report) Text(color bool) string {
	var text strings.Builder
	for _, change := range r.Changes {
		for _, line := range change.lines() {
			if code, ok := colors[line[0]]; ok && color {
				line = code + line + "\x1b[0m"
			}
			text.WriteString(line + "\n")
		}
		text.WriteString("\n")
	}
	if moves := r.moves(); len(moves) > 0 {
		fmt.Fprintf(&text, "%s\n\n    %s\n\n", renameWarning, strings.Join(moves, "\n    "))
	}
	if len(r.NoSchema) > 0 {
		text.WriteString(r.schemaNote() + "\n")
	}
	return text.String() + r.summary() + "\n"
}

// Markdown returns the report for a comment on a pull request. All that comes
// from the configuration is inside code blocks.
func (r *Report) Markdown() string {
	text := "### Terraform changes\n\n" + r.summary() + "\n"
	if moves := r.moves(); len(moves) > 0 {
		text += "\n> [!WARNING]\n> " + renameWarning + "\n\n" + codeBlock("go", moves, maxMarkdown/4)
	}
	var lines []string
	for _, change := range r.Changes {
		lines = append(append(lines, change.lines()...), "")
	}
	if len(r.NoSchema) > 0 {
		lines = append(lines, r.schemaNote(), "")
	}
	if len(lines) > 0 {
		text += "\n" + codeBlock("diff", lines[:len(lines)-1], maxMarkdown-len(text))
	}
	return text
}

// codeBlock returns as many lines as fit in size. Each line starts with a sign
// or a word of the report's own, so none can be the closing fence.
func codeBlock(language string, lines []string, size int) string {
	var text strings.Builder
	for i, line := range lines {
		if text.Len()+len(line) > size {
			fmt.Fprintf(&text, "(%d more lines; run tfgo diff to see them)\n", len(lines)-i)
			break
		}
		text.WriteString(line + "\n")
	}
	return "```" + language + "\n" + text.String() + "```\n"
}

const renameWarning = "What is renamed will be destroyed and created again. To keep it, add this to the stack's Go code:"

func (r *Report) moves() []string {
	var lines []string
	dir := "."
	for _, change := range r.Changes {
		if change.Kind != Renamed {
			continue
		}
		if change.Dir != dir {
			dir = change.Dir
			lines = append(lines, printable("// In the stack "+dir))
		}
		lines = append(lines, change.MovedGo)
	}
	return lines
}

func (r *Report) schemaNote() string {
	const shown = 3
	types := strings.Join(r.NoSchema[:min(shown, len(r.NoSchema))], ", ")
	if len(r.NoSchema) > shown {
		types += fmt.Sprintf(" and %d more", len(r.NoSchema)-shown)
	}
	return printable("No schema for " + types + ": secrets there are masked by name only; pass --schemas to be exact.")
}

func (r *Report) summary() string {
	if len(r.Changes) == 0 {
		return "No changes."
	}
	counts := map[meaning.Kind]int{}
	for _, change := range r.Changes {
		counts[change.Kind]++
	}
	var parts []string
	for _, kind := range []meaning.Kind{meaning.Added, meaning.Changed, meaning.Removed, Moved, Renamed} {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[kind], kind))
		}
	}
	return strings.Join(parts, ", ") + "."
}

// lines returns a heading and the arguments, each line starting with its sign.
func (c Change) lines() []string {
	heading, where := c.Address, path.Join(c.Dir, c.File)
	if c.Address == "" {
		heading, where = where, c.Note
	} else if where += ":" + strconv.Itoa(c.Line); c.Note != "" {
		where += ", " + c.Note
	}
	if c.From != "" {
		heading = fmt.Sprintf("%s %s to %s", c.From, c.Kind, c.Address)
	}
	lines := []string{fmt.Sprintf("%s %s (%s)", signs[c.Kind], heading, where)}
	for _, argument := range c.Arguments {
		lines = append(lines, argument.lines()...)
	}
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return lines
}

func (a Argument) lines() []string {
	assignment := func(value string) string {
		if value == "" {
			return ""
		}
		return strings.TrimPrefix(a.Path+" = ", " = ") + value + "\n"
	}
	before, after := assignment(a.Before), assignment(a.After)
	var lines []string
	add := func(sign, text string) {
		for line := range strings.Lines(text) {
			lines = append(lines, sign+"     "+strings.TrimSuffix(line, "\n"))
		}
	}
	if before == after || strings.Count(before, "\n") <= 1 || strings.Count(after, "\n") <= 1 {
		add("-", before)
		add("+", after)
		return lines
	}
	diff, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), contextLines) // the edits fit the text
	for i, hunk := range diff.Hunks {
		if i == 0 && hunk.FromLine > 1 {
			first, _, _ := strings.Cut(before, "\n")
			add(" ", first)
		}
		if i > 0 || hunk.FromLine > 2 {
			add(" ", "  ...")
		}
		for _, line := range hunk.Lines {
			add(map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}[line.Kind], line.Content)
		}
	}
	return lines
}

// printable spells out the characters that would move the cursor, change
// colours, reorder text or break the line.
func printable(line string) string {
	var text strings.Builder
	for _, r := range line {
		if r == '\t' || unicode.IsGraphic(r) {
			text.WriteRune(r)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return text.String()
}
