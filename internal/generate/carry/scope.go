package carry

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A scope is the slash-separated path, under the output root, of the file or
// directory that is imported.
type scope string

func (s scope) has(name string) bool {
	return s == "." || name == string(s) || strings.HasPrefix(name, string(s)+"/")
}

// holdsProject reports whether a folder holds both a project and its output root,
// as the top of an application does. To import it means to import that root.
func holdsProject(folder string, project *config.Config) bool {
	_, holdsRoot := pathUnder(folder, project.Root())
	_, holdsGo := pathUnder(folder, project.Dir)
	return holdsRoot && holdsGo
}

// ProjectOf returns the project that a file or directory belongs to, or nil if
// there is none: the nearest one whose output root or whose own folder holds it.
func ProjectOf(target string) (*config.Config, error) {
	absolute, err := filepath.Abs(target)
	if err != nil {
		return nil, err
	}
	for _, start := range []string{nearestFolder(absolute), "."} {
		project, err := config.Find(start)
		if errors.Is(err, config.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		_, inRoot := pathUnder(project.Root(), absolute)
		_, inProject := pathUnder(project.Dir, absolute)
		if inRoot || inProject || start == absolute && holdsProject(absolute, project) {
			return project, nil
		}
	}
	return nil, nil
}

// nearestFolder returns a path if it is a folder, and else the nearest one above it.
func nearestFolder(absolute string) string {
	for dir := range gofiles.Upward(absolute) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir
		}
	}
	return absolute
}

// pathUnder returns the slash-separated path of a file under a directory, and
// whether it lies there. Links among the folders above either are followed.
func pathUnder(dir, name string) (string, bool) {
	relative, err := filepath.Rel(dir, name)
	if err != nil || !filepath.IsLocal(relative) {
		relative, err = filepath.Rel(gofiles.RealPath(dir), gofiles.RealPath(name))
	}
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// scopeOf takes a folder of the project's Go for the whole root.
func scopeOf(project *config.Config, target string) (scope, error) {
	absolute, err := filepath.Abs(target)
	if err != nil {
		return "", err
	}
	name, inRoot := pathUnder(project.Root(), absolute)
	_, inProject := pathUnder(project.Dir, absolute)
	_, projectHoldsRoot := pathUnder(project.Dir, project.Root())
	info, err := os.Stat(absolute)
	switch {
	case inProject && err == nil && info.IsDir() && (!inRoot || !projectHoldsRoot), holdsProject(absolute, project):
		return ".", nil
	case !inRoot:
		return "", fmt.Errorf("%s is outside the output root %s; move it under that folder", target, project.Root())
	case err == nil && !info.IsDir() && !isNative(name):
		return "", fmt.Errorf("%s is not a .tf or .tofu file; name one, or a directory", target)
	}
	return scope(name), nil
}

// isNative reports whether a file is configuration in the syntax that tfgo writes.
func isNative(name string) bool {
	return hclfile.IsConfig(filepath.Base(name)) && filepath.Ext(name) != ".json"
}
