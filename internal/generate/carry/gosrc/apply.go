package gosrc

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Apply returns the new content of each file that the edits change, by
// slash-separated path in the project. It is nil for a file that is removed.
// What the edits leave unused is removed too, and imports are tidied.
func (e *Edits) Apply() (map[string][]byte, error) {
	e.offerImports()
	changed, originals := map[string][]byte{}, map[string]*File{}
	for f, in := range e.files {
		if in.name != f.Name {
			changed[f.Name] = nil
		}
		changed[in.name] = []byte(e.render(f))
		originals[in.name] = f
		if _, err := e.project.Parse(in.name, changed[in.name]); err != nil {
			return nil, fmt.Errorf("the edited Go does not parse: %w", err)
		}
	}
	e.removeUnused(changed)

	for _, name := range slices.Sorted(maps.Keys(changed)) {
		if changed[name] == nil {
			continue
		}
		original := originals[name]
		if original == nil {
			original = e.project.File(name)
		}
		content, err := e.finish(original, changed[name])
		switch created := e.in(original).created; {
		case err != nil:
			return nil, fmt.Errorf("the edited Go does not parse: %s: %w", name, err)
		case created && content == nil, !created && name == original.Name && bytes.Equal(content, original.Stored):
			delete(changed, name)
		default:
			changed[name] = content
		}
	}
	return changed, nil
}

// finish tidies the imports of an edited file and formats it. It returns nil if nothing is left of it.
func (e *Edits) finish(original *File, content []byte) ([]byte, error) {
	edited, err := e.project.Parse(original.Name, content)
	if err != nil {
		return nil, err
	}
	edited.Package = original.Package
	if isEmpty(edited) {
		return nil, nil
	}
	text, err := formatChanges(original.text, e.withImports(original, edited))
	if bytes.Contains(original.Stored, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text), err
}

// formatChanges runs gofmt on an edited file. If the original was not as gofmt has
// it, only the lines around the edits are formatted.
func formatChanges(original, edited string) (string, error) {
	formatted, err := format.Source([]byte(edited))
	if err != nil {
		return "", err
	}
	if clean, _ := format.Source([]byte(original)); string(clean) == original {
		return string(formatted), nil
	}
	touched := udiff.Lines(edited, original)
	wanted := slices.DeleteFunc(lineByLine(edited, udiff.Lines(edited, string(formatted))), func(change udiff.Edit) bool {
		return !slices.ContainsFunc(touched, func(t udiff.Edit) bool { return change.Start < t.End && t.Start < change.End })
	})
	return udiff.Apply(edited, wanted)
}

// lineByLine splits each change that keeps its number of lines into one for each line.
func lineByLine(text string, changes []udiff.Edit) []udiff.Edit {
	var split []udiff.Edit
	for _, change := range changes {
		before := slices.Collect(strings.Lines(text[change.Start:change.End]))
		after := slices.Collect(strings.Lines(change.New))
		if len(before) != len(after) {
			split = append(split, change)
			continue
		}
		start := change.Start
		for i, line := range before {
			split = append(split, udiff.Edit{Start: start, End: start + len(line), New: after[i]})
			start += len(line)
		}
	}
	return split
}
