package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// prove runs the new project, and compares what it synthesizes with the input.
// It adds each directory whose Go fails, or has another meaning, to refused.
func (t *tree) prove(project string, refused map[string]error) (*Proof, error) {
	result, err := program.Run(t.ctx, project, io.Discard)
	if err != nil && t.blame(project, err, refused) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("the import could not be proved, so nothing was written; --no-verify writes the Go without building it:\n%w", err)
	}
	synthesized := map[string][]byte{}
	for _, stack := range result.Stacks {
		for _, f := range stack.Files {
			synthesized[filepath.Join(t.root, stack.Dir, f.Name)] = bytes.TrimPrefix(f.Content, []byte(bundle.Header))
		}
	}
	proof := &Proof{}
	for _, d := range t.imported() {
		before, after := map[string][]byte{}, map[string][]byte{}
		for _, f := range d.files {
			name := filepath.Join(d.diskPath(), f.output)
			before[name], after[name] = f.text, synthesized[name]
			proof.add(f.text, synthesized[name])
		}
		changes, err := meaning.Compare(before, after)
		for _, change := range changes {
			err = errors.Join(err, fmt.Errorf("%s:%d: the Go would change the meaning of this block, which is a bug in tfgo:\n%s",
				change.Block().File, change.Block().Line, change))
		}
		if err != nil {
			refused[d.path] = err
		}
	}
	return proof, nil
}

// blame adds to refused the directories whose Go a failed run points to, and
// reports whether there are any.
func (t *tree) blame(project string, failure error, refused map[string]error) (found bool) {
	byGoFile := map[string]*file{}
	for _, d := range t.imported() {
		for i, name := range d.goFileNames() {
			byGoFile[program.Locate(project, filepath.Join(d.goDir(), name))] = d.files[i]
		}
	}
	for _, match := range goProblem.FindAllStringSubmatch(failure.Error(), -1) {
		if f := byGoFile[match[1]]; f != nil {
			problem := fmt.Errorf("%s: the Go for this file fails, which is a bug in tfgo unless the engines refuse it too: %s", f.path(), match[2])
			refused[f.dir.path], found = errors.Join(refused[f.dir.path], problem), true
		}
	}
	return found
}

var goProblem = regexp.MustCompile(`(?m)^(.+?\.go)(?::\d+)+: (.*)`)

func (p *Proof) add(before, after []byte) {
	plain := func(text []byte) string {
		return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")) + "\n"
	}
	was, is := plain(before), plain(after)
	if was != is {
		was = plain(hclwrite.Format([]byte(was)))
	}
	lines, kept := strings.Count(was, "\n"), meaning.Comments([]byte(was))
	p.Lines.Whole += lines
	p.Lines.Part += lines
	for _, edit := range udiff.Lines(was, is) {
		p.Lines.Part -= strings.Count(was[edit.Start:edit.End], "\n")
	}
	got := kept
	if was != is {
		got = meaning.Comments([]byte(is))
	}
	for text, n := range kept {
		p.Comments.Whole += n
		p.Comments.Part += min(n, got[text])
	}
}
