// Package history tells a generated file from a hand edit, for a file that came
// through git. That git holds a version proves nothing, so it runs the Go of
// the commits that could have generated it.
//
// Names are slash-separated paths under the output root. Contents have been
// through [Text].
package history

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Options describe a project as it is now.
type Options struct {
	Project string
	Root    string

	// Present is what the program produces now.
	Present map[string][]byte

	// Run runs a copy of the project.
	Run func(ctx context.Context, project string) (*bundle.Bundle, error)

	// Drafts returns the versions of a file that tfgo wrote in this checkout and has not replaced.
	Drafts func(name string) []Draft

	// Respells reports whether a generated version loses nothing of a version in git but its layout.
	Respells func(name string, inGit, generated []byte) bool
}

// A Draft is a version that tfgo wrote, and that may be in no commit.
type Draft struct {
	Content []byte
	Commit  string // HEAD at the time
}

// A History answers questions about one project's files. Where it cannot find
// out, the answer is the careful one, and [History.Trouble] says why.
type History struct {
	ctx  context.Context
	opts Options

	files *git.Repository // seen from the output root; nil if that is in no repository
	head  string          // empty before the first commit

	programs *programs
	answers  map[string][]string // the words of git's answer, by command
	blobs    map[string][]byte   // by COMMIT:PATH
	verdicts map[version]bool    // whether a committed version is generated
	trouble  error

	uncommitted map[string]bool // the project's folders that differ from HEAD; nil until it is needed
}

// A version is a file as one commit has it.
type version struct {
	commit, name string
}

// index stands for the staged files where a commit is expected, as in git's ":PATH".
const index = ""

// Open finds the repository of the output root. Call Close afterwards.
func Open(ctx context.Context, opts Options) *History {
	h := &History{
		ctx:      ctx,
		opts:     opts,
		answers:  map[string][]string{},
		blobs:    map[string][]byte{},
		verdicts: map[version]bool{},
	}
	if _, err := os.Stat(opts.Root); err != nil {
		return h
	}
	files, err := git.Open(ctx, opts.Root)
	if err == nil {
		h.files = files
		h.head, err = files.Commit(ctx, "HEAD")
	}
	h.note(err)
	return h
}

// Close removes the copies of past programs.
func (h *History) Close() {
	if h.programs != nil {
		h.programs.close()
	}
}

// Head returns the commit that is checked out, or "".
func (h *History) Head() string { return h.head }

// Trouble returns the first thing that kept the history from being read in full.
func (h *History) Trouble() error { return h.trouble }

func (h *History) note(err error) {
	if h.trouble == nil && !errors.Is(err, git.ErrNoRepository) {
		h.trouble = err
	}
}

// Text returns content without what git and editors change unasked: line
// endings and a byte order mark.
func Text(content []byte) []byte {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if bytes.IndexByte(content, '\r') < 0 {
		return content
	}
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}

// same reports whether two files exist and are equal.
func same(a, b []byte) bool { return a != nil && b != nil && bytes.Equal(a, b) }

// ask runs git in the output root, once, and returns the words of its answer.
func (h *History) ask(args ...string) []string {
	if h.head == "" {
		return nil
	}
	question := strings.Join(args, "\x00")
	words, known := h.answers[question]
	if !known {
		output, err := h.files.Run(h.ctx, nil, args...)
		if failure, ok := errors.AsType[*git.Error](err); !ok || failure.Stderr != "" { // a silent failure is git's "none"
			h.note(err)
		}
		words = strings.Fields(string(output))
		h.answers[question] = words
	}
	return words
}

// at returns a file as a commit or the index has it, or nil.
func (h *History) at(commit, name string) []byte {
	if h.files == nil {
		return nil
	}
	key := commit + ":./" + name
	content, known := h.blobs[key]
	if !known {
		content = h.read(key)[0]
		h.blobs[key] = content
	}
	return content
}

// read returns the text of some blobs, with nil for those that cannot be had.
func (h *History) read(blobs ...string) [][]byte {
	contents, err := h.files.Blobs(h.ctx, blobs...)
	if err != nil {
		h.note(err)
		return make([][]byte, len(blobs))
	}
	for i, content := range contents {
		contents[i] = Text(content)
	}
	return contents
}

// Holds reports whether the last commit has this version of a file.
func (h *History) Holds(name string, content []byte) bool {
	return h.head != "" && same(h.at(h.head, name), content)
}

// CheckedOutAt returns the time, in Unix nanoseconds, that a file had when git last
// wrote or staged it. It is 0 if git does not track the file.
func (h *History) CheckedOutAt(name string) int64 {
	words := h.ask("ls-files", "--debug", "--", name)
	i := slices.Index(words, "mtime:")
	if i < 0 {
		return 0
	}
	var seconds, nanoseconds int64
	_, _ = fmt.Sscanf(first(words[i+1:]), "%d:%d", &seconds, &nanoseconds) // they stay 0 if git prints another form
	return time.Unix(seconds, nanoseconds).UnixNano()
}

// lastChange returns the commit that gave a file the content that it has in tip, or "".
func (h *History) lastChange(tip, name string) string {
	return first(h.ask("rev-list", "--max-count=1", tip, "--", name))
}

func (h *History) parents(commit string) []string {
	return h.ask("rev-parse", commit+"^@")
}

func first(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}
