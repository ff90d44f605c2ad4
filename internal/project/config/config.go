// Package config finds a project and reads its tfgo.hcl.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

const (
	// FileName is the file that marks a folder as a project.
	FileName = "tfgo.hcl"
	// DefaultDir is the name of a project's folder inside its output root.
	DefaultDir = "tfgo"
	// ApplicationDir is the usual folder of a project inside an application's module.
	ApplicationDir = "cmd/infra"
	// Format is the version of the project layout that this tfgo reads and writes.
	Format = 1
)

// A Config is a project's tfgo.hcl.
type Config struct {
	Dir       string // the project, absolute
	Output    string // the output root as written: slash-separated and relative to Dir
	Engine    string // "tofu", "opentofu", "terraform", a path, or "" for whichever is installed
	Providers []Provider
	Modules   []Module
}

// A Provider records the bindings in one package.
type Provider struct {
	Package string
	Source  string
	Version string // exact, or "" if the schema did not say

	// Resources limits the bindings to these types. Empty is no limit.
	Resources []string
}

// A Module records the bindings of a Terraform module in one package.
type Module struct {
	Package string
	Source  string // a local path is relative to the output root
	Version string // of a module in a registry
}

// Root returns the absolute path of the output root.
func (c *Config) Root() string {
	return filepath.Join(c.Dir, filepath.FromSlash(c.Output))
}

// Find reads the tfgo.hcl that applies to the folder start: that is the project,
// the folder that holds tfgo/ or cmd/infra/, or any folder below either.
func Find(start string) (*Config, error) {
	start, err := filepath.Abs(start)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(start); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name the project, or the folder that holds %s/", start, DefaultDir)
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		for _, project := range []string{dir, filepath.Join(dir, DefaultDir), filepath.Join(dir, ApplicationDir)} {
			if _, err := os.Lstat(filepath.Join(project, FileName)); err == nil {
				return load(project)
			}
		}
		if dir == filepath.Dir(dir) {
			return nil, notFound(start)
		}
	}
}

// ErrNotFound is in the error of Find for a folder that belongs to no project.
var ErrNotFound = errors.New("no " + FileName)

// notFound points to a project one folder down, where `tfgo init DIR` leaves it.
func notFound(start string) error {
	advice := "start a project with `tfgo init` or `tfgo import`"
	var folders []string
	below, _ := fs.Glob(os.DirFS(start), path.Join("*", DefaultDir, FileName)) // the pattern is valid
	for _, name := range below {
		folders = append(folders, path.Dir(path.Dir(name)))
	}
	if len(folders) > 0 {
		advice = "change to a folder that has a project: " + strings.Join(folders, ", ")
	}
	return fmt.Errorf("%w in %s or above it; %s", ErrNotFound, start, advice)
}

func load(project string) (*Config, error) {
	name := filepath.Join(project, FileName)
	src, err := hclfile.Read(name)
	if err != nil {
		return nil, err
	}
	c, err := parse(src, name)
	if err != nil {
		return nil, err
	}
	c.Dir = project
	return c, nil
}
