package outdir

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ManifestName is the committed file in which a project lists the directories
// and links that it generates. It lets a fresh clone clean up after a dropped
// stack, and tells projects under one root apart.
const ManifestName = "tfgo.stacks"

const manifestHeader = "# The directories and links that this project generates. Written by tfgo synth; commit it.\n"

// A manifest holds paths under the output root. In the file they are relative
// to the project, and directories end in a slash.
type manifest struct {
	dirs, links map[string]bool
}

func loadManifest(project, root string) (manifest, error) {
	m := manifest{dirs: map[string]bool{}, links: map[string]bool{}}
	content, err := os.ReadFile(filepath.Join(project, ManifestName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return m, err
	}
	for line := range strings.SplitSeq(string((&fileOrLink{content: content}).text()), "\n") {
		name, err := relative(root, filepath.Join(project, line))
		switch {
		case err != nil || !inside(name) || isCommentOrMarker(line):
		case strings.HasSuffix(line, "/"):
			m.dirs[name] = true
		default:
			m.links[name] = true
		}
	}
	return m, nil
}

// StackDirs returns the directories under the output root that a project last
// generated, as far as its manifest tells.
func StackDirs(project, root string) []string {
	m, _ := loadManifest(project, root) // one that cannot be read lists none
	return slices.Sorted(maps.Keys(m.dirs))
}

// isCommentOrMarker is true also of an empty line. A marker is what a merge conflict leaves.
func isCommentOrMarker(line string) bool {
	return line == "" || strings.ContainsAny(line[:1], "#<=>|") && !strings.HasSuffix(line, "/")
}

func (p *plan) saveManifest() error {
	root, err := filepath.Abs(p.opts.Root)
	if err != nil {
		return err
	}
	var lines []string
	add := func(name, suffix string) {
		line, failure := relative(p.opts.Project, filepath.Join(root, name))
		lines = append(lines, line+suffix+"\n")
		err = errors.Join(err, failure)
	}
	for dir := range p.dirs {
		add(dir, "/")
	}
	for dir := range p.manifest.dirs {
		if p.isPartial && !p.dirs[dir] {
			add(dir, "/")
		}
	}
	for name := range p.manifest.links {
		if p.isPartial && !p.dirs[path.Dir(name)] {
			add(name, "")
		}
	}
	for name, f := range p.want {
		if f.link != "" {
			add(name, "")
		}
	}
	if err != nil {
		return err
	}
	slices.Sort(lines)
	return saveFile(filepath.Join(p.opts.Project, ManifestName), []byte(manifestHeader+strings.Join(lines, "")))
}

// claimedByOthers returns the directories that other projects list, of those
// projects that lie under root or beside this one. What it cannot read claims nothing.
func claimedByOthers(project, root string) map[string]bool {
	var others []string
	_ = filepath.WalkDir(root+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"; hidden && filepath.Clean(name) != filepath.Clean(root) {
			return fs.SkipDir
		}
		others = append(others, name)
		return nil
	})
	parent := filepath.Join(project, "..")
	siblings, _ := os.ReadDir(parent)
	for _, sibling := range siblings {
		others = append(others, filepath.Join(parent, sibling.Name()))
	}

	claimed := map[string]bool{}
	for _, other := range others {
		if self, _ := relative(project, other); self != "." {
			m, _ := loadManifest(other, root)
			maps.Copy(claimed, m.dirs)
		}
	}
	return claimed
}

// relative returns the slash-separated path from base to target.
func relative(base, target string) (string, error) {
	base, err := filepath.Abs(base)
	if err != nil {
		return "", err
	}
	if target, err = filepath.Abs(target); err != nil {
		return "", err
	}
	name, err := filepath.Rel(base, target)
	return filepath.ToSlash(name), err
}
