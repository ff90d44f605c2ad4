package carry

import (
	"bytes"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A Change is one file of the project that is created, updated or removed.
type Change struct {
	Path   string `json:"path"`   // opens from the working directory
	Action string `json:"action"` // "create", "update" or "remove"

	name          string // slash-separated, in the project
	before, after []byte // nil where there is no file
}

// changesFor compares new contents with the files that they were made from.
func (r *run) changesFor(files map[string][]byte) ([]Change, error) {
	changes := []Change{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		c := Change{Path: program.Locate(r.Project.Dir, filepath.FromSlash(name)), Action: "update", name: name, after: files[name]}
		var err error
		if c.before, err = readIfThere(c.Path); err != nil {
			return nil, err
		}
		if !c.isBindings() && strings.HasSuffix(name, ".go") && r.program.Go.File(name) != nil {
			c.before = r.program.Go.File(name).Stored
		}
		switch {
		case bytes.Equal(c.before, c.after):
			continue
		case c.before == nil:
			c.Action = "create"
		case c.after == nil:
			c.Action = "remove"
		}
		changes = append(changes, c)
	}
	return changes, nil
}

func readIfThere(name string) ([]byte, error) {
	content, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

func (c Change) isBindings() bool { return strings.HasPrefix(c.name, project.LibraryDir+"/") }

// Diff returns the changes as a unified diff, without those of generated bindings
// and with literal secrets masked.
func (r *Result) Diff() string {
	var diff strings.Builder
	for _, c := range r.Changes {
		if c.isBindings() {
			continue
		}
		from, to := "a/"+filepath.ToSlash(c.Path), "b/"+filepath.ToSlash(c.Path)
		if c.before == nil {
			from = "/dev/null"
		} else if c.after == nil {
			to = "/dev/null"
		}
		diff.WriteString(udiff.Unified(from, to, masked(string(c.before)), masked(string(c.after))))
	}
	return diff.String()
}

// String lists the changes, with one line for each package of bindings.
func (r *Result) String() string {
	var lines []string
	for _, c := range r.Changes {
		line := c.Action + " " + c.Path
		if c.isBindings() {
			line = "generate " + filepath.Dir(c.Path)
		}
		lines = append(lines, line)
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// masked returns text with a placeholder for each string inside a call of tf.Plaintext.
func masked(text string) string {
	const call = "Plaintext("
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, call)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString(call)
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(rest))
		s.Init(file, []byte(rest), nil, 0)
		written := 0
		for depth := 1; depth > 0; {
			switch pos, kind, literal := s.Scan(); kind {
			case token.LPAREN:
				depth++
			case token.RPAREN:
				depth--
			case token.EOF:
				depth = 0
			case token.STRING:
				start := file.Offset(pos)
				fmt.Fprintf(&out, "%s%q", rest[written:start], "(sensitive)")
				written = start + len(literal)
				if literal[0] == '`' { // the scanner drops its carriage returns
					written = start + 2 + strings.IndexByte(rest[start+1:], '`')
				}
			}
		}
		text = rest[written:]
	}
}
