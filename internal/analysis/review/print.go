package review

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
)

const (
	// contextLines is how many unchanged lines surround a change in a long value.
	contextLines = 2
	// maxMarkdown keeps a report, with its frame, within the 65,536 characters of a GitHub comment.
	maxMarkdown = 60_000
)

var (
	signs  = map[meaning.Kind]string{meaning.Added: "+", meaning.Removed: "-", meaning.Changed: "~", Moved: "~", Renamed: "!"}
	colors = map[string]string{"+": "\x1b[32m", "-": "\x1b[31m", "~": "\x1b[33m", "!": "\x1b[1;35m"}
)

// Text returns the report for a terminal or a log.
func (r *Report) Text(color bool) string {
	var paragraphs [][]string
	for _, change := range r.Changes {
		paragraphs = append(paragraphs, change.lines())
	}
	paragraphs = append(paragraphs, instanceLines(r.Result, refactor.Fates()...))
	paragraphs = append(paragraphs, r.adviser.paragraphs(r.Advice)...)
	paragraphs = append(paragraphs, append(r.notes(), r.summary()...))
	return render(paragraphs, color)
}

// render joins the paragraphs that have lines, and colours each line by its sign.
func render(paragraphs [][]string, color bool) string {
	var texts []string
	for _, lines := range paragraphs {
		var text strings.Builder
		for _, line := range lines {
			line = printable(line)
			if code, ok := colors[line[:min(1, len(line))]]; ok && color {
				line = code + line + "\x1b[0m"
			}
			text.WriteString(line + "\n")
		}
		if text.Len() > 0 {
			texts = append(texts, text.String())
		}
	}
	return strings.Join(texts, "\n")
}

// Markdown returns the report for a comment on a pull request. It leads with
// what would be lost. All that comes from the configuration is inside code blocks.
func (r *Report) Markdown() string {
	text := "### Terraform changes\n\n"
	if lost := instanceLines(r.Result, losses...); len(lost) > 0 {
		text += "> [!CAUTION]\n> " + lossSentence(r.Result) + "\n\n" + codeBlock("diff", lost, maxMarkdown/4) + "\n"
	}
	if advice := spaced(r.adviser.paragraphs(r.Advice)); len(advice) > 0 {
		text += codeBlock("text", advice, maxMarkdown/4) + "\n"
	}
	text += strings.Join(r.summary(), "\n") + "\n"

	kept := slices.DeleteFunc(refactor.Fates(), func(fate refactor.Fate) bool { return slices.Contains(losses, fate) })
	paragraphs := [][]string{instanceLines(r.Result, kept...)}
	for _, change := range r.Changes {
		paragraphs = append(paragraphs, change.lines())
	}
	if lines := spaced(append(paragraphs, r.notes())); len(lines) > 0 {
		text += "\n" + codeBlock("diff", lines, maxMarkdown-len(text))
	}
	return text
}

// spaced returns the lines of some paragraphs, with an empty one between them.
func spaced(paragraphs [][]string) []string {
	text := render(paragraphs, false)
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// codeBlock returns as many lines as fit in size. Each line starts with a sign
// or a word of the report's own, so none can be the closing fence.
func codeBlock(language string, lines []string, size int) string {
	var text strings.Builder
	for i, line := range lines {
		line = printable(line)
		if text.Len()+len(line) > size {
			fmt.Fprintf(&text, "(%d more lines; run tfgo diff to see them)\n", len(lines)-i)
			break
		}
		text.WriteString(line + "\n")
	}
	return "```" + language + "\n" + text.String() + "```\n"
}

func (r *Report) notes() []string {
	var notes []string
	if len(r.NoSchema) > 0 {
		notes = append(notes, "No schema for "+someOf(r.NoSchema)+": secrets there are masked by name only; pass --schemas to be exact.")
	}
	return append(notes, r.notInGitNote()...)
}

func (r *Report) notInGitNote() []string {
	if len(r.NotInGit) == 0 {
		return nil
	}
	return []string{"Not in git, and so taken to be unchanged: " + someOf(r.NotInGit) + "."}
}

// someOf lists the first of some names.
func someOf(names []string) string {
	const shown = 3
	text := strings.Join(names[:min(shown, len(names))], ", ")
	if len(names) > shown {
		text += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return text
}

// summary counts the instances, and then the blocks and files.
func (r *Report) summary() []string {
	if !r.HasChanges() {
		return []string{"No changes."}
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
	lines := []string{instanceSummary(r.Result)}
	if len(parts) > 0 {
		lines = append(lines, "Configuration: "+strings.Join(parts, ", ")+".")
	}
	return lines
}

// lines returns a heading and the arguments, each line starting with its sign.
func (c Change) lines() []string {
	heading, where := c.Address, path.Join(c.Dir, c.File)
	if c.Address == "" {
		heading = where
		where = c.Note
	} else {
		where += ":" + strconv.Itoa(c.Line)
		if c.Note != "" {
			where += ", " + c.Note
		}
	}
	if c.From != "" {
		heading = fmt.Sprintf("%s %s to %s", c.From, c.Kind, c.Address)
	}
	lines := []string{fmt.Sprintf("%s %s (%s)", signs[c.Kind], heading, where)}
	for _, argument := range c.Arguments {
		lines = append(lines, argument.lines()...)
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
