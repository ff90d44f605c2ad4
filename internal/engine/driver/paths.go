package driver

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// folder returns where a stack is on disk.
func (j *Job) folder(stack string) string {
	return filepath.Join(j.Project.Root(), filepath.FromSlash(stack))
}

// pathIn returns the file that a name means to an engine that runs in a stack.
func (r *Run) pathIn(stack, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(r.job.folder(stack), name)
}

// fromRoot returns the slash-separated path from the output root to a path from
// the working directory. It starts with ".." if that lies outside.
func (j *Job) fromRoot(name string) string {
	if !filepath.IsAbs(name) {
		here, _ := os.Getwd() // the project was found from it
		name = filepath.Join(here, name)
	}
	relative, err := filepath.Rel(gofiles.RealPath(j.Project.Root()), gofiles.RealPath(name))
	if err != nil {
		return ".."
	}
	return filepath.ToSlash(relative)
}

// isWithin reports whether a slash-separated path is dir, or lies below it.
func isWithin(name, dir string) bool { return strings.HasPrefix(name+"/", dir+"/") }

// wildcard stands for any text in a pattern, as it does for the go command.
const wildcard = "..."

// matching returns the directories that a pattern stands for. A wildcard can
// stand for no directory at all, so dev/... matches dev, and .../net matches net.
func matching(pattern string, dirs []string) []string {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?") + "/")
	dots := regexp.QuoteMeta(wildcard)
	quoted = strings.ReplaceAll("/"+quoted, "/"+dots+"/", "/(.*/)?")
	matcher := regexp.MustCompile("^" + strings.ReplaceAll(quoted, dots, ".*") + "$")
	return slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return !matcher.MatchString("/" + dir + "/") })
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}
