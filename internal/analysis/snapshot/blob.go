package snapshot

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A blob is one version of a file in a repository.
type blob struct {
	git.Entry
	batch *batch
}

// A batch is some blobs that git is asked for together, when the first is read.
type batch struct {
	repo    *repository
	entries []git.Entry

	once     sync.Once
	contents map[string][]byte // by ID
	filtered map[string]bool   // by path: a checkout changes more than the line endings
	err      error
}

// add returns the blob of an entry. Only Terraform's own files are sure to be
// read, so any other gets a batch of its own.
func (b *batch) add(entry git.Entry) blob {
	if !isTerraform(entry.Path) {
		b = &batch{repo: b.repo}
	}
	b.entries = append(b.entries, entry)
	return blob{entry, b}
}

// isTerraform reports whether a slash-separated path is that of configuration or of variables.
func isTerraform(name string) bool {
	return hclfile.IsConfig(path.Base(name)) || strings.Contains(path.Base(name), ".tfvars")
}

func (b *batch) fetch() {
	var ids []string
	var paths bytes.Buffer
	for _, entry := range b.entries {
		ids = append(ids, entry.ID)
		paths.WriteString(entry.Path + "\x00")
	}
	contents, err := b.repo.Blobs(b.repo.ctx, ids...)
	if err != nil {
		b.err = err
		return
	}
	b.contents = map[string][]byte{}
	for i, id := range ids {
		b.contents[id] = contents[i]
	}

	var attributes []byte
	attributes, b.err = b.repo.Run(b.repo.ctx, paths.Bytes(), "check-attr", "-z", "--stdin", "filter", "ident", "working-tree-encoding")
	b.filtered = map[string]bool{}
	words := strings.Split(string(attributes), "\x00") // a path, an attribute and its value, over and over
	for i := 0; i+2 < len(words); i += 3 {
		if value := words[i+2]; value != "unspecified" && value != "unset" {
			b.filtered[words[i]] = true
		}
	}
}

// stored returns the content as git keeps it.
func (b blob) stored() ([]byte, error) {
	b.batch.once.Do(b.batch.fetch)
	const advice = "tfgo never fetches, so in a partial clone run `git diff REVISION` first, which does"
	if b.batch.err != nil {
		return nil, fmt.Errorf("%w; %s", b.batch.err, advice)
	}
	content := b.batch.contents[b.ID]
	if content == nil {
		return nil, fmt.Errorf("git lacks the object %s; %s", b.ID, advice)
	}
	return content, nil
}

// plain returns the content as a checkout writes it, but with the line endings that git keeps.
func (b blob) plain() ([]byte, error) {
	stored, err := b.stored()
	if err != nil || !b.batch.filtered[b.Path] {
		return stored, err
	}
	content, err := b.checkedOut()
	isBinary := bytes.IndexByte(stored, 0) >= 0
	if isBinary || bytes.Contains(stored, crlf) {
		return content, err
	}
	return bytes.ReplaceAll(content, crlf, []byte("\n")), err
}

// checkedOut returns the content as a checkout writes it. Where the disk has this
// very version, it is read from there, since a filter may be slow or lose something.
func (b blob) checkedOut() ([]byte, error) {
	repo := b.batch.repo
	id, err := repo.Run(repo.ctx, nil, "hash-object", "--", b.Path)
	if err == nil && strings.TrimSpace(string(id)) == b.ID {
		return os.ReadFile(filepath.Join(repo.Top, filepath.FromSlash(b.Path)))
	}
	// Git LFS would fetch. Its pointer is enough to tell that the file differs.
	return repo.Run(repo.ctx, nil, "-c", "lfs.fetchexclude=*", "cat-file", "--filters", "--path="+b.Path, b.ID)
}

var crlf = []byte("\r\n")

// entry returns the blob as a part of an overlay, given how to read an ordinary file.
func (b blob) entry(read func() ([]byte, error)) *entry {
	if b.Mode == git.ModeLink {
		return &entry{kind: link, content: b.stored}
	}
	return &entry{kind: regular, content: sync.OnceValues(read)}
}
