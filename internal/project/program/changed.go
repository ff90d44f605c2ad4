package program

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// Changes are new contents for files of a project, by slash-separated path in
// it. Nil stands for a file that is removed.
type Changes map[string][]byte

// RunChanged is Run for the program as it would be after some changes, none of
// which is written to the project. The positions in the bundle are not usable.
func RunChanged(ctx context.Context, projectDir string, changes Changes) (*bundle.Bundle, error) {
	return changes.run(ctx, projectDir, func(p *program) (*bundle.Bundle, error) {
		return p.synthesize(ctx, outline.Read(projectDir), io.Discard)
	})
}

// run calls synthesize with the program that has the changes.
func (c Changes) run(ctx context.Context, projectDir string, synthesize func(*program) (*bundle.Bundle, error)) (*bundle.Bundle, error) {
	mirror, err := os.MkdirTemp("", "tfgo-changed-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(mirror) }()
	replaced, err := c.stage(projectDir, mirror)
	if err != nil {
		return nil, err
	}
	b, err := synthesize(&program{dir: projectDir, replaced: replaced})
	if err != nil && ctx.Err() == nil {
		copies := filepath.Join(mirror, "read")
		originals := Locate(projectDir, ".") + "/"
		toOriginals := strings.NewReplacer(Locate(copies, ".")+string(filepath.Separator), originals, filepath.ToSlash(copies)+"/", originals)
		return nil, errors.New(toOriginals.Replace(err.Error()))
	}
	return b, err
}

// RunDraft is Run, but returns what the program synthesizes even if that is at
// odds with the files on disk, or fails another check.
func RunDraft(ctx context.Context, projectDir string) (*bundle.Bundle, error) {
	p := &program{dir: projectDir, env: []string{bundle.DraftEnv + "=1"}}
	return p.synthesize(ctx, outline.Read(projectDir), io.Discard)
}

// stage writes the changed files under mirror, and returns the entries of an
// overlay that builds them.
//
// A running program reads its own source for the layout, and knows of no overlay.
// So each changed package is copied whole, and the compiler gets versions with a
// line directive that points to the copy.
func (c Changes) stage(projectDir, mirror string) (replaced map[string]string, err error) {
	files, err := c.wholePackages(projectDir)
	if err != nil {
		return nil, err
	}
	if err := copyTypes(projectDir, filepath.Join(mirror, "read"), files); err != nil {
		return nil, err
	}
	replaced = map[string]string{}
	for name, content := range files {
		if content == nil {
			replaced[name] = ""
			continue
		}
		if isOwnGo(name) {
			read := filepath.Join(mirror, "read", name)
			if err := writeNew(read, content); err != nil {
				return nil, err
			}
			directive := "//line " + filepath.ToSlash(read) + ":1:1\n"
			content = append([]byte(directive), bytes.TrimPrefix(content, []byte("\ufeff"))...)
		}
		replaced[name] = filepath.Join(mirror, "build", name)
		if err := writeNew(replaced[name], content); err != nil {
			return nil, err
		}
	}
	return replaced, nil
}

// typesFile is the name of a file whose layout other packages read too, by a path from their own.
const typesFile = "types.go"

func copyTypes(projectDir, to string, changed Changes) error {
	for _, name := range gofiles.List(os.DirFS(projectDir)) {
		if _, isChanged := changed[name]; isChanged || path.Base(name) != typesFile {
			continue
		}
		content, err := os.ReadFile(filepath.Join(projectDir, name))
		if err != nil {
			return err
		}
		if err := writeNew(filepath.Join(to, name), content); err != nil {
			return err
		}
	}
	return nil
}

// wholePackages returns the changes, and the other files of the packages whose layout they bear on.
func (c Changes) wholePackages(projectDir string) (Changes, error) {
	files := maps.Clone(c)
	listed := map[string]bool{}
	names := slices.Collect(maps.Keys(c))
	if slices.ContainsFunc(names, func(name string) bool { return isOwnGo(name) && path.Base(name) == typesFile }) {
		names = append(names, gofiles.List(os.DirFS(projectDir))...)
	}
	for _, name := range names {
		dir := path.Dir(name)
		if !isOwnGo(name) || listed[dir] {
			continue
		}
		listed[dir] = true
		entries, err := os.ReadDir(filepath.Join(projectDir, dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			other := path.Join(dir, entry.Name())
			if _, changed := c[other]; changed || entry.IsDir() || !isOwnGo(other) {
				continue
			}
			if files[other], err = os.ReadFile(filepath.Join(projectDir, other)); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func isOwnGo(name string) bool {
	return path.Ext(name) == ".go" && !strings.HasPrefix(name, project.LibraryDir+"/") && !strings.HasPrefix(path.Base(name), ".")
}

func writeNew(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o666)
}
