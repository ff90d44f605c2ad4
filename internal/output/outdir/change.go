package outdir

import (
	"bytes"
	"fmt"
	"hash/crc64"
	"io/fs"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/history"
)

// A Change creates, updates or removes one file.
type Change struct {
	Path          string      // slash-separated, under the output root
	before, after *fileOrLink // nil where there is no file
}

func byPath(a, b Change) int { return strings.Compare(a.Path, b.Path) }

// String is a verb and the path, as in "updated main.tf".
func (c Change) String() string {
	switch {
	case c.before == nil:
		return "created " + c.Path
	case c.after == nil:
		return "removed " + c.Path
	}
	return "updated " + c.Path
}

// Content returns what the file will hold, or nil if it is removed or a link.
func (c Change) Content() []byte {
	if c.after == nil {
		return nil
	}
	return c.after.content
}

// Link returns the slash-separated target, if the file will be a symbolic link, and else "".
func (c Change) Link() string {
	if c.after == nil {
		return ""
	}
	return c.after.link
}

// Diff returns the change as a unified diff.
func (c Change) Diff() string {
	from, before := c.before.side("a/" + c.Path)
	to, after := c.after.side("b/" + c.Path)
	if plain := strings.ReplaceAll(before, "\r\n", "\n"); plain != after && !strings.Contains(after, "\r") {
		before = plain // or a CRLF file would differ on every line
	}
	return udiff.Unified(from, to, before, after)
}

// onlyLineEndings reports whether the file on disk is the wanted one as git
// checks it out with core.autocrlf.
func (c Change) onlyLineEndings() bool {
	return c.before != nil && c.after != nil && c.before.link == "" && c.after.link == "" &&
		bytes.HasPrefix(c.before.content, []byte(bundle.HeaderText+"\r\n")) &&
		bytes.Equal(c.before.content, bytes.ReplaceAll(c.after.content, []byte("\n"), []byte("\r\n")))
}

// A fileOrLink is an ordinary file or a symbolic link.
type fileOrLink struct {
	content []byte
	link    string      // the slash-separated target, for a link
	mode    fs.FileMode // permissions, for an ordinary file on disk
}

var byteOrderMark = []byte("\ufeff")

// side returns the label and the text of one side of a diff.
func (f *fileOrLink) side(label string) (string, string) {
	switch {
	case f == nil:
		return "/dev/null", ""
	case f.link != "":
		return label, "symbolic link to " + f.link + "\n"
	}
	return label, string(f.content)
}

// generated reports whether f starts with tfgo's header.
func (f *fileOrLink) generated() bool {
	return bytes.HasPrefix(bytes.TrimPrefix(f.content, byteOrderMark), []byte(bundle.HeaderText))
}

// text is the content without what git and editors change unasked: line
// endings and a byte order mark.
func (f *fileOrLink) text() []byte { return history.Text(f.content) }

// body is the text without the header.
func (f *fileOrLink) body() []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(f.text(), []byte(bundle.Header)))
}

const originalPrefix = "original "

// sum identifies f in the record.
func (f *fileOrLink) sum() string {
	switch {
	case f.link != "":
		return "link " + f.link
	case !f.generated():
		return originalPrefix + checksum(f.text())
	}
	return checksum(f.text())
}

// isGeneratedSum reports whether a sum is that of a generated file.
func isGeneratedSum(sum string) bool { return sum != "" && !strings.Contains(sum, " ") }

// checksum has only accidents to detect. A cryptographic hash would add thirty
// packages to every program, and to the link that follows each edit.
func checksum(data []byte) string {
	return fmt.Sprintf("%016x", crc64.Checksum(data, crc64.MakeTable(crc64.ECMA)))
}
