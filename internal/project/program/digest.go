package program

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// A digest sums up the names and the contents of some files.
type digest struct{ hash hash.Hash }

func newDigest() digest { return digest{sha256.New()} }

func (d digest) add(name string, content []byte) {
	_, _ = fmt.Fprintf(d.hash, "%q %d\n", name, len(content)) // a hash does not fail
	_, _ = d.hash.Write(content)
}

// addFile takes a file that cannot be read for an empty one.
func (d digest) addFile(dir, name string) {
	content, _ := os.ReadFile(filepath.Join(dir, name))
	d.add(name, content)
}

func (d digest) String() string { return fmt.Sprintf("%.16x", d.hash.Sum(nil)) }

// sharedDigest sums up the library, the bindings and the settings of a build. It
// is "" if Go may take the library from elsewhere.
func sharedDigest(settings *config.Config) string {
	if !project.StandsAlone(settings.Dir) {
		return ""
	}
	d := newDigest()
	d.addFile(gofiles.ModuleRoot(settings.Dir), "go.mod")
	d.addFile(settings.Dir, config.FileName)
	for _, name := range []string{"GOFLAGS", "GOTOOLCHAIN", "TF_DATA_DIR"} {
		d.add(name, []byte(os.Getenv(name)))
	}
	_ = fs.WalkDir(os.DirFS(settings.Dir), project.LibraryDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			d.addFile(settings.Dir, name)
		}
		return nil // the compiler reports what cannot be read
	})
	return d.String()
}

func (s *Survey) inputDigest(group *outline.Group) string {
	d := newDigest()
	d.add("shared", []byte(s.shared))
	d.add("stacks", []byte(strings.Join(group.Listed, "\n")))
	for _, name := range group.Files {
		d.addFile(s.settings.Dir, name)
	}
	return d.String()
}

// digestOnDisk sums up the configuration in some directories, and counts the files of each.
func digestOnDisk(root string, dirs []string) (sum string, files []int) {
	d := newDigest()
	files = make([]int, len(dirs))
	for i, dir := range dirs {
		entries, _ := os.ReadDir(filepath.Join(root, dir)) // then it has no files
		for _, entry := range entries {
			if hclfile.IsConfig(entry.Name()) {
				d.addFile(root, dir+"/"+entry.Name())
				files[i]++
			}
		}
		addInstalled(d, root, dir)
	}
	return d.String(), files
}

// digestOfBundle returns what digestOnDisk does if the directories have the files
// of their stacks and no others. It is "" if one of them is no stack.
func digestOfBundle(root string, stacks map[string]*bundle.Stack, dirs []string) string {
	d := newDigest()
	for _, dir := range dirs {
		if stacks[dir] == nil {
			return ""
		}
		byName := func(a, b bundle.File) int { return strings.Compare(a.Name, b.Name) }
		for _, file := range slices.SortedFunc(slices.Values(stacks[dir].Files), byName) {
			d.add(dir+"/"+file.Name, file.Content)
		}
		addInstalled(d, root, dir)
	}
	return d.String()
}

// addInstalled adds the list of a stack's installed modules, against which its calls are checked.
func addInstalled(d digest, root, dir string) {
	data := os.Getenv("TF_DATA_DIR")
	if data == "" {
		data = ".terraform"
	}
	d.addFile(gofiles.Resolve(filepath.Join(root, dir), data), "modules/modules.json")
}

// selfContained returns, by directory, the stacks that have no tie to another
// directory: no local module that they call or are, and no link. Nor do they build a file.
func selfContained(b *bundle.Bundle) map[string]*bundle.Stack {
	stacks := map[string]*bundle.Stack{}
	isTied := func(file bundle.File) bool { return file.Link != "" || mayCallLocalModule(file.Content) }
	for i, stack := range b.Stacks {
		if len(stack.Built) == 0 && !slices.ContainsFunc(stack.Files, isTied) {
			stacks[stack.Dir] = &b.Stacks[i]
		}
	}
	for _, stack := range b.Stacks {
		for _, module := range stack.Calls {
			delete(stacks, module)
		}
	}
	return stacks
}

// mayCallLocalModule reports whether a generated file has a module block, and an
// argument named source that is not plainly an address elsewhere. To parse every
// file would take longer than the runs that this saves.
func mayCallLocalModule(content []byte) bool {
	if !bytes.Contains(content, []byte("module ")) {
		return false
	}
	for line := range bytes.Lines(content) {
		before, value, found := bytes.Cut(line, []byte("= "))
		if !found || !bytes.HasSuffix(bytes.TrimSpace(before), []byte("source")) {
			continue
		}
		isRemote := len(value) > 1 && value[0] == '"' && !bytes.ContainsAny(value[1:2], `./\$%`)
		if !isRemote {
			return true
		}
	}
	return false
}
