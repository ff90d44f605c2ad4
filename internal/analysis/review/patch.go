package review

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
)

// MaskedDiff takes the changes that synthesis would make under a root. It returns a
// function like Change.Diff that has "(sensitive)" for every value that a report would mask.
func MaskedDiff(root string, b *bundle.Bundle, changes []outdir.Change, schemas *Schemas) (func(outdir.Change) string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	before := newTree(snapshot.Disk(), root, ".", Options{})
	after := newTree(snapshot.Disk(), root, ".", Options{})
	after.lay(changes, after.files.Put)

	var dirs []string
	for _, stack := range b.Stacks {
		dirs = append(dirs, stack.Dir)
	}
	var changed []string
	for _, change := range changes {
		changed = append(changed, path.Dir(change.Path))
	}
	oldSources, newSources := before.sourcesFrom(union(changed)), after.sourcesFrom(union(dirs, changed))
	s, err := findSecrets(schemas, append(oldSources, newSources...))
	if err != nil {
		return nil, err
	}
	old, current := s.screen(before, oldSources), s.screen(after, newSources)
	return func(change outdir.Change) string {
		return maskPatch(change.Diff(), old.linesOf(change.Path), current.linesOf(change.Path))
	}, nil
}

// sourcesFrom returns some directories, and the local modules that they call.
func (t *tree) sourcesFrom(dirs []string) []source {
	var sources []source
	seen := map[string]bool{}
	for ; len(dirs) > 0; dirs = dirs[1:] {
		if seen[dirs[0]] {
			continue
		}
		seen[dirs[0]] = true
		src := t.sourceAt(dirs[0])
		sources = append(sources, src)
		for _, call := range keysOf(src.callees) {
			dirs = append(dirs, src.callees[call]...)
		}
	}
	return sources
}

// A screen knows which arguments to hide in the files of one tree.
type screen struct {
	tree *tree
	// hidden goes by the text of a file, since a link may put one file in several directories.
	hidden map[string]map[argumentAt]bool
}

// argumentAt finds an argument in a file.
type argumentAt struct {
	line int
	name string
}

func (s *secrets) screen(t *tree, sources []source) screen {
	sc := screen{t, map[string]map[argumentAt]bool{}}
	for _, src := range sources {
		// A file that does not parse may hold the sensitive place that a value flows into.
		least := public
		if _, err := t.directory(src.dir); err != nil {
			least = guessed
		}
		for _, file := range src.directory.Files {
			text, _ := t.text(path.Join(src.dir, file.Name)) // it was read before
			if sc.hidden[string(text)] == nil {
				sc.hidden[string(text)] = map[argumentAt]bool{}
			}
			s.addHidden(file, least, sc.hidden[string(text)])
		}
	}
	return sc
}

func (s *secrets) addHidden(file *model.File, least secrecy, hidden map[argumentAt]bool) {
	for _, b := range file.Blocks {
		b.Members(func(member *model.Member) {
			if item := member.Item; item.Body == nil && s.hidesPart(item, item.Value, nil, least) {
				hidden[argumentAt{item.Source, item.Name}] = true
			}
		})
	}
}

func (s *secrets) hidesPart(item *hclwrite.Item, x hclwrite.Expr, keys []string, least secrecy) bool {
	if max(least, s.secrecyAt(item, keys), secrecyOf(x)).hides(x) {
		return true
	}
	if object, ok := syntax.Bare(x).(*hclwrite.Object); ok {
		for _, entry := range object.Entries {
			if key, ok := syntax.Key(entry.Key); ok && s.hidesPart(item, entry.Value, append(keys[:len(keys):len(keys)], key), least) {
				return true
			}
		}
	}
	return false
}

// linesOf returns a function that gives a line of a file, by its number and its text, as it can be shown.
func (sc screen) linesOf(name string) func(number int, text string) string {
	content, err := sc.tree.text(name)
	if err != nil { // the diff has no line of a file that is not there
		return func(_ int, text string) string { return text }
	}
	body, err := hclfile.ParseBody(content, name)
	hidden, isKnown := sc.hidden[string(content)]
	if err != nil || !isKnown || strings.HasSuffix(name, ".json") {
		return func(_ int, text string) string { return withoutValues(text) }
	}
	masks := map[int]string{}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics { // it returns only what this function reports
		if a, ok := node.(*hclsyntax.Attribute); ok && hidden[argumentAt{a.NameRange.Start.Line, a.Name}] {
			start, end := a.Expr.Range().Start, a.Expr.Range().End
			opening := string(content[bytes.LastIndexByte(content[:start.Byte], '\n')+1 : start.Byte])
			masks[start.Line] = opening + masked
			for line := start.Line + 1; line <= end.Line; line++ {
				masks[line] = indentOf(opening) + "  " + masked
			}
		}
		return nil
	})
	return func(number int, text string) string {
		if mask, ok := masks[number]; ok {
			return mask
		}
		return text
	}
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// withoutValues masks a line of a file whose syntax cannot be relied on, unless it can hold no secret.
func withoutValues(line string) string {
	isConflictMarker := strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, ">>>>>>>")
	if isConflictMarker || strings.Trim(line, " \t\r{}[](),=") == "" || line == bundle.HeaderText {
		return line
	}
	return indentOf(line) + "(not shown)"
}

// maskPatch passes each line of a unified diff through the function of its side.
// A line that both sides have is masked if either masks it.
func maskPatch(patch string, old, current func(number int, text string) string) string {
	var result strings.Builder
	oldLine, currentLine, isInHunk := 0, 0, false
	for line := range strings.Lines(patch) {
		sign, text := line[:1], strings.TrimSuffix(line[1:], "\n")
		switch {
		case sign == "@":
			oldRange, currentRange, _ := strings.Cut(strings.TrimPrefix(line, "@@ -"), " +")
			_, _ = fmt.Sscanf(oldRange, "%d", &oldLine) // a hunk starts with both numbers
			_, _ = fmt.Sscanf(currentRange, "%d", &currentLine)
			isInHunk = true
		case !isInHunk:
		case sign == "-":
			text = old(oldLine, text)
			oldLine++
		case sign == "+":
			text = current(currentLine, text)
			currentLine++
		case sign == " ":
			text = current(currentLine, old(oldLine, text))
			oldLine++
			currentLine++
		}
		result.WriteString(sign + text + "\n")
	}
	return result.String()
}
