package bindgen

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// providerLine is where FileName says what its package is for.
var providerLine = regexp.MustCompile(`(?m)^var provider = .*Source: "([^"]*)", Version: "([^"]*)"`)

// existingNotes reads the notes of the package that the target replaces. Those
// of another provider, or of another major version, would mislead.
func (r *Resolver) existingNotes(t target) notes {
	if r.options.Existing == "" {
		return nil
	}
	folder := os.DirFS(filepath.Join(r.options.Existing, t.Package))
	main, _ := fs.ReadFile(folder, FileName) // there may be no such package yet
	origin := providerLine.FindSubmatch(main)
	if origin == nil {
		return nil
	}
	source, _ := ShortSource(string(origin[1]))
	version := string(origin[2])
	if source != t.Address.Short().String() || version != "" && t.Version != "" && major(version) != major(t.Version) {
		return nil
	}
	found := notes{}
	found.read(string(main))
	parts, _ := fs.Glob(folder, PartPattern) // the pattern is valid
	for _, part := range parts {
		code, _ := fs.ReadFile(folder, part) // a part that cannot be read has no notes to keep
		found.read(string(code))
	}
	return found
}

// read adds the notes in a generated file. A note is the second paragraph of a
// field's comment, unless that is the deprecation.
func (n notes) read(code string) {
	var structName string
	var paragraphs [][]string // of the comment above the next field
	for line := range strings.Lines(code) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case words[0] == "type" && len(words) > 1:
			structName = words[1]
		case !strings.HasPrefix(line, "\t"):
		case words[0] != "//":
			if len(paragraphs) > 1 && strings.Join(paragraphs[1], " ") != deprecation {
				n[structName+"."+words[0]] = strings.Join(paragraphs[1], " ")
			}
			paragraphs = nil
		case len(words) == 1 || paragraphs == nil:
			paragraphs = append(paragraphs, words[1:])
		default:
			last := len(paragraphs) - 1
			paragraphs[last] = append(paragraphs[last], words[1:]...)
		}
	}
}
