package project

import (
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/tfgo-dev/tfgo"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// commandModules serve only the tfgo command and the tests, so projects leave them out.
var commandModules = []string{
	"github.com/cpuguy83/go-md2man/v2",
	"github.com/hashicorp/terraform-exec",
	"github.com/hashicorp/terraform-json",
	"github.com/hashicorp/terraform-registry-address",
	"github.com/hashicorp/terraform-svchost",
	"github.com/mattn/go-shellwords",
	"github.com/rogpeppe/go-internal",
	"github.com/russross/blackfriday/v2",
	"github.com/urfave/cli/v2",
	"github.com/vmihailenco/msgpack/v5",
	"github.com/vmihailenco/tagparser/v2",
	"github.com/xrash/smetrics",
	"golang.org/x/net",
	"golang.org/x/term",
	"google.golang.org/protobuf",
	"pgregory.net/rapid",
}

// libraryGoMod returns the go.mod of the library's copy.
func libraryGoMod() ([]byte, error) {
	file := new(modfile.File)
	if err := file.AddModuleStmt(libraryModule); err != nil {
		return nil, err
	}
	if err := addRequirements(file); err != nil {
		return nil, err
	}
	return file.Format()
}

// libraryOf returns the folder with which a module replaces the library, or "".
func libraryOf(moduleDir string) string {
	name := filepath.Join(moduleDir, "go.mod")
	src, _ := os.ReadFile(name) // Go reports a module that cannot be read
	file, err := modfile.Parse(name, src, nil)
	if err != nil {
		return ""
	}
	for _, r := range file.Replace {
		if r.Old.Path == libraryModule {
			return gofiles.Resolve(moduleDir, r.New.Path)
		}
	}
	return ""
}

// withLibrary returns a go.mod with all that the library in the folder copied
// needs. It keeps the rest, and lowers no version.
func withLibrary(filename string, goMod []byte, copied string) ([]byte, error) {
	file, err := modfile.Parse(filename, goMod, nil)
	if err != nil {
		return nil, fmt.Errorf("%w; fix the file and try again", err)
	}
	raise(file, libraryModule, "v0.0.0", false)
	if err := addRequirements(file); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(file.Replace, func(r *modfile.Replace) bool { return r.Old.Path == libraryModule }) {
		if err := file.AddReplace(libraryModule, "", copied, ""); err != nil {
			return nil, err
		}
	}
	file.Cleanup()
	return file.Format()
}

// addRequirements adds the Go version and the modules that the library needs.
func addRequirements(file *modfile.File) error {
	src, err := tfgo.Source.ReadFile("go.mod")
	if err != nil {
		return err
	}
	own, err := modfile.Parse("go.mod", src, nil)
	if err != nil {
		return err
	}
	for _, r := range own.Require {
		if !slices.Contains(commandModules, r.Mod.Path) {
			raise(file, r.Mod.Path, r.Mod.Version, true)
		}
	}
	if file.Go == nil || version.Compare("go"+file.Go.Version, "go"+own.Go.Version) < 0 {
		return file.AddGoStmt(own.Go.Version)
	}
	return nil
}

// raise makes a go.mod require at least a version of a module.
func raise(file *modfile.File, path, atLeast string, indirect bool) {
	var required []*modfile.Require
	for _, r := range file.Require {
		if r.Mod.Path == path {
			if semver.Compare(r.Mod.Version, atLeast) >= 0 {
				return
			}
			indirect = r.Indirect
		} else if r.Mod.Path != "" {
			required = append(required, r)
		}
	}
	added := &modfile.Require{Indirect: indirect}
	added.Mod.Path = path
	added.Mod.Version = atLeast
	file.SetRequireSeparateIndirect(append(required, added))
}

// withLibrarySums returns a project's go.sum with the library's checksums.
func withLibrarySums(goSum []byte) ([]byte, error) {
	own, err := tfgo.Source.ReadFile("go.sum")
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, text := range [][]byte{goSum, own} {
		for line := range strings.Lines(string(text)) {
			if fields := strings.Fields(line); len(fields) > 0 {
				lines = append(lines, strings.Join(fields, " ")+"\n")
			}
		}
	}
	slices.Sort(lines)
	return []byte(strings.Join(slices.Compact(lines), "")), nil
}
