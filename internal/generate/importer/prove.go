package importer

import (
	"bytes"
	"cmp"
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
			synthesized[filepath.Join(t.options.Dir, stack.Dir, f.Name)] = bytes.TrimPrefix(f.Content, []byte(bundle.Header))
		}
	}
	proof := &Proof{}
	for _, d := range t.imported() {
		before, after := map[string][]byte{}, map[string][]byte{}
		for _, s := range d.sources {
			name := d.diskPath(s.output())
			before[name], after[name] = s.native, synthesized[name]
			proof.add(s, synthesized[name])
		}
		changes, err := meaning.Compare(before, after)
		for _, change := range changes {
			err = errors.Join(err, fmt.Errorf("%s:%d: the Go would change the meaning of this block, which is a bug in tfgo:\n%s",
				change.Block().File, change.Block().Line, change))
		}
		if err != nil {
			refused[d.Path] = err
		}
	}
	return proof, nil
}

// blame adds to refused the directories whose Go a failed run points to, and
// reports whether there are any.
func (t *tree) blame(project string, failure error, refused map[string]error) (found bool) {
	users := map[string][]string{} // the directories, by the place of a Go file
	subject := map[string]string{} // the file of HCL, by the same
	for _, d := range t.imported() {
		for _, f := range d.pkg.Files {
			at := program.Locate(project, filepath.FromSlash(t.goPath(d.ImportPath, f.GoName)))
			users[at] = []string{d.Path}
			subject[at] = f.Model.Path
		}
	}
	for _, shared := range t.shared {
		for name := range shared.Files {
			users[program.Locate(project, filepath.FromSlash(t.goPath(shared.ImportPath, name)))] = shared.Users
		}
	}
	for _, match := range goProblem.FindAllStringSubmatch(failure.Error(), -1) {
		for _, dir := range users[match[1]] {
			where := cmp.Or(subject[match[1]], t.byPath[dir].diskPath(""))
			problem := fmt.Errorf("%s: the Go for this file fails, which is a bug in tfgo unless the engines refuse it too: %s", where, match[2])
			refused[dir] = errors.Join(refused[dir], problem)
			found = true
		}
	}
	return found
}

var goProblem = regexp.MustCompile(`(?m)^(.+?\.go)(?::\d+)+: (.*)`)

// add compares a file with what the Go synthesizes for it. No line of a JSON file
// stays, so it counts for the comments alone.
func (p *Proof) add(s *source, after []byte) {
	plain := func(text []byte) string {
		return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")) + "\n"
	}
	was, is := plain(s.native), plain(after)
	if was != is {
		was = plain(hclwrite.Format([]byte(was)))
	}
	if s.isJSON() {
		p.Converted++
	} else {
		p.addLines(was, is)
	}
	kept := meaning.Comments([]byte(was))
	got := kept
	if was != is {
		got = meaning.Comments([]byte(is))
	}
	for text, n := range kept {
		p.Comments.Whole += n
		p.Comments.Part += min(n, got[text])
	}
}

func (p *Proof) addLines(was, is string) {
	lines := strings.Count(was, "\n")
	p.Lines.Whole += lines
	p.Lines.Part += lines
	for _, edit := range udiff.Lines(was, is) {
		p.Lines.Part -= strings.Count(was[edit.Start:edit.End], "\n")
	}
}
