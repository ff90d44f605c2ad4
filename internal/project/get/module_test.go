package get

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeModule(t *testing.T, dir, text string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte("# "+text+"\n"), 0o666))
}

// enterProject makes a project, and its folder the working directory.
func enterProject(t *testing.T) {
	dir := filepath.Join(t.TempDir(), config.DefaultDir)
	must(t, project.Create(dir, project.Spec{Module: "infra"}))
	t.Chdir(dir)
}

// runGet stands in for the generator with one that shows which module it got.
func runGet(t *testing.T, engineName string, sources ...string) error {
	cfg, err := config.Find(".")
	must(t, err)
	return Run(t.Context(), cfg, Options{
		Options: bindgen.Options{Engine: engineName, Progress: io.Discard},
		Sources: sources,
		ModuleBindings: func(_ context.Context, dir, packageName, _, _ string) ([]byte, error) {
			src, err := os.ReadFile(filepath.Join(dir, "main.tf"))
			return fmt.Appendf(nil, "package %s // %s", packageName, src), err
		},
	}, io.Discard)
}

func expect(t *testing.T, entry config.Module, text string) {
	t.Helper()
	cfg, err := config.Find(".")
	must(t, err)
	code, err := os.ReadFile(filepath.Join(project.LibraryDir, "modules", entry.Package, bindgen.FileName))
	must(t, err)
	if !slices.Equal(cfg.Modules, []config.Module{entry}) || !strings.Contains(string(code), text) {
		t.Errorf("got %v and\n%s\nwant %v and %q", cfg.Modules, code, entry, text)
	}
}

func TestLocalModule(t *testing.T) {
	enterProject(t)
	entry := config.Module{Package: "netmod", Source: "./modules/net"}
	writeModule(t, "../modules/net", "first")
	must(t, runGet(t, "none", "../modules/net/"))
	expect(t, entry, "first")

	writeModule(t, "../modules/net", "second")
	must(t, runGet(t, "none"))
	expect(t, entry, "second")

	// A path needs no dot, and may start at the output root.
	writeModule(t, "../modules/net", "third")
	must(t, runGet(t, "none", "modules/net"))
	expect(t, entry, "third")
	t.Chdir("../modules")
	writeModule(t, "net", "second")
	must(t, runGet(t, "none", "net/"))
	t.Chdir("../tfgo")
	expect(t, entry, "second")

	writeModule(t, "../other/net", "other")
	writeModule(t, "site", "a folder")
	for source, want := range map[string]string{
		"../other/net":   "the package netmod has the bindings of ./modules/net; choose another with --package",
		"site":           "for the module in the folder site, run `tfgo get ./site`",
		"./typo":         "the module ./tfgo/typo is not a folder",
		"netmod@1.0.0":   "only a module in a registry has a version",
		"acme/vpc/cloud": "cannot download the module acme/vpc/cloud: cannot run the engine",
	} {
		if err := runGet(t, "none", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
	expect(t, entry, "second")
}

func TestGitModule(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		repo := filepath.Join(t.TempDir(), "network.git")
		for _, tag := range []string{"v1", "subnet@2.0.0"} {
			writeModule(t, filepath.Join(repo, "subnet"), tag)
			for _, args := range []string{"init", "add .", "commit -m " + tag, "tag " + tag} {
				git := exec.Command("git", strings.Fields("-c user.name=test -c user.email=test@example.com "+args)...)
				git.Dir = repo
				must(t, git.Run())
			}
		}
		enterProject(t)
		for _, tag := range []string{"v1", "subnet@2.0.0"} {
			source := "git::file://" + filepath.ToSlash(repo) + "//subnet?ref=" + tag
			must(t, runGet(t, e.Name, source))
			must(t, runGet(t, "none")) // it is not downloaded again
			expect(t, config.Module{Package: "subnetmod", Source: source}, "# "+tag)
		}
	})
}
