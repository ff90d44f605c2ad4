package outdir

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A tree maps paths to contents. "-> target" stands for a symbolic link, and in
// a program, "-> target\ncontent" also gives the content.
type tree map[string]string

func gen(body string) string { return bundle.Header + "\n" + body + "\n" }

func (files tree) bundle() *bundle.Bundle {
	stacks := map[string][]bundle.File{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f := bundle.File{Name: path.Base(name), Content: []byte(files[name])}
		if link, ok := strings.CutPrefix(files[name], "-> "); ok {
			target, content, _ := strings.Cut(link, "\n")
			f.Link, f.Content = target, []byte(content)
		}
		stacks[path.Dir(name)] = append(stacks[path.Dir(name)], f)
	}
	b := new(bundle.Bundle)
	for _, dir := range slices.Sorted(maps.Keys(stacks)) {
		b.Stacks = append(b.Stacks, bundle.Stack{Dir: dir, Files: stacks[dir]})
	}
	return b
}

// A site is an output root with a project in tfgo/.
type site struct {
	*testing.T
	Options
}

func newSite(t *testing.T) site {
	root := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(root))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	return site{t, Options{Project: filepath.Join(root, "tfgo"), Root: root, Run: runSavedProgram, Mask: maskNothing}}
}

func maskNothing(string, *bundle.Bundle, []Change) func(Change) string { return Change.Diff }

// savedProgram stands for the Go of a project: it is the bundle itself.
const savedProgram = "program.json"

func runSavedProgram(_ context.Context, project string) (*bundle.Bundle, error) {
	return bundle.Load(filepath.Join(project, savedProgram))
}

// editGo makes b the project's program.
func (s site) editGo(b *bundle.Bundle) *bundle.Bundle {
	s.Helper()
	output, err := relative(s.Project, s.Root)
	s.must(err)
	s.must(os.MkdirAll(s.Project, 0o777))
	s.must(os.WriteFile(filepath.Join(s.Project, "tfgo.hcl"), fmt.Appendf(nil, "output = %q\n", output), 0o666))
	s.must(b.Save(filepath.Join(s.Project, savedProgram)))
	return b
}

func (s site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) put(files tree) {
	s.Helper()
	for name, content := range files {
		name = filepath.Join(s.Root, name)
		s.must(os.MkdirAll(filepath.Dir(name), 0o777))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			s.must(os.Symlink(target, name))
		} else {
			s.must(os.WriteFile(name, []byte(content), 0o666))
		}
	}
}

func (s site) adopt(files tree) {
	s.Helper()
	originals := map[string][]byte{}
	for name, content := range files {
		originals[name] = []byte(content)
	}
	s.must(Adopt(s.Project, s.Root, originals))
}

// read returns all files but git's and the projects'.
func (s site) read() tree {
	s.Helper()
	files := tree{}
	root := os.DirFS(s.destination())
	s.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "tfgo"):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink != 0:
			target, err := fs.ReadLink(root, name)
			files[name] = "-> " + filepath.ToSlash(target)
			return err
		case !entry.IsDir():
			content, err := fs.ReadFile(root, name)
			files[name] = string(content)
			return err
		}
		return err
	}))
	return files
}

func (s site) expect(want tree) {
	s.Helper()
	if got := s.read(); !maps.Equal(got, want) {
		s.Fatalf("the tree is\n%q, want\n%q", got, want)
	}
}

func (s site) write(program tree) string {
	s.Helper()
	result, err := Write(s.editGo(program.bundle()), s.Options)
	s.must(err)
	return result.String()
}

// refuse expects an error with each phrase, and no change.
func (s site) refuse(b *bundle.Bundle, phrases ...string) {
	s.Helper()
	before := s.read()
	_, err := Write(s.editGo(b), s.Options)
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			s.Fatalf("got error %v, want one with %q", err, phrase)
		}
	}
	s.expect(before)
}

func (s site) git(args ...string) {
	s.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = s.Root
	if output, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

func (s site) commit() {
	s.Helper()
	s.git("init")
	s.git("add", "-A")
	s.git("commit", "--allow-empty", "-m", "all")
}

// clone commits everything, and returns a fresh clone.
func (s site) clone(options ...string) site {
	s.Helper()
	s.commit()
	fresh := newSite(s.T)
	s.git(append([]string{"clone", ".", fresh.Root}, options...)...)
	return fresh
}
