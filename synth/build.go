package synth

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// Build gives the stack a file that the program builds, such as the binary of a
// Lambda function, and returns the path at which the engine finds it. The name
// is a plain one, with no directory.
//
// The function writes the file to the path that it is given. It is called only
// when the stack's files are written, so not for a check, a diff, a test or
// Render. Git ignores the result.
func (s *Stack) Build(name string, build func(path string) error) tf.String {
	built := expr.BuiltFile{Name: name, Site: source.Caller(), Build: build}
	switch {
	case name != filepath.Base(name) || !filepath.IsLocal(name) || name[0] == '.':
		s.Errorf("a built file cannot be named %q; use a plain name such as bootstrap, with no directory and no leading dot", name)
	case build == nil:
		s.Errorf("the built file %s has no function; pass one that writes it", name)
	case !s.model.AddBuilt(built):
		s.Errorf("the stack already has a built file named %s; call Build once, and share the path that it returns", name)
	}
	return tf.Sprintf("%s/"+bundle.BuiltDir+"/%s", tf.PathModule, name)
}

// buildFiles builds the files of the stacks in some directories, each at its
// stack's directory under a folder.
func buildFiles(stacks []*Stack, dirs []string, folder string) error {
	var errs []error
	for _, stack := range withModules(stacks) {
		if !slices.Contains(dirs, stack.Dir) {
			continue
		}
		for _, file := range stack.BuiltFiles() {
			if err := buildFile(file, filepath.Join(folder, stack.Dir, file.Name)); err != nil {
				errs = append(errs, fmt.Errorf("%s:%d: cannot build %s for the stack %s: %w", filepath.Base(file.Site.File), file.Site.Line, file.Name, stack.Dir, err))
			}
		}
	}
	return errors.Join(errs...)
}

func buildFile(file expr.BuiltFile, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := file.Build(path); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return errors.New("its function wrote no file; write to the path that it is given")
	}
	return nil
}

// withModules returns some stacks and the modules in Go that they call, each once.
func withModules(stacks []*Stack) []*expr.Stack {
	var all []*expr.Stack
	seen := map[*expr.Stack]bool{}
	var add func(*expr.Stack)
	add = func(stack *expr.Stack) {
		if stack == nil || seen[stack] {
			return
		}
		seen[stack] = true
		all = append(all, stack)
		for _, file := range stack.Files() {
			for _, block := range file.Blocks() {
				add(block.Calls)
			}
		}
	}
	for _, stack := range stacks {
		add(&stack.model)
	}
	return all
}
