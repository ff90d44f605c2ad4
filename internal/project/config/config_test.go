package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const sample = `format = 1
output = "../live"
engine = "tofu"

provider "aws5" {
  source    = "hashicorp/aws"
  version   = "5.1.0"
  resources = ["aws_vpc"]
}

module "vpc" {
  source = "./modules/vpc"
}
`

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestFind(t *testing.T) {
	for name, content := range map[string]string{
		"clean":           sample,
		"BOM, CRLF, tabs": "\ufeff" + strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(sample),
	} {
		root := t.TempDir()
		write(t, filepath.Join(root, "tfgo", FileName), content)
		write(t, filepath.Join(root, "tfgo", "pkg", "x.go"), "")
		write(t, filepath.Join(root, "live", "deep", "x.tf"), "")
		want := &Config{
			Dir: filepath.Join(root, "tfgo"), Output: "../live", Engine: "tofu",
			Providers: []Provider{{"aws5", "hashicorp/aws", "5.1.0", []string{"aws_vpc"}}},
			Modules:   []Module{{"vpc", "./modules/vpc", ""}},
		}
		for _, start := range []string{".", "tfgo", "tfgo/pkg", "live/deep"} {
			got, err := Find(filepath.Join(root, start))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s, from %s: got %+v, %v", name, start, got, err)
			}
			if got.Root() != filepath.Join(root, "live") {
				t.Errorf("the root is %s", got.Root())
			}
		}
	}
}

func TestFindWithoutProject(t *testing.T) {
	dir, above := t.TempDir(), t.TempDir()
	write(t, filepath.Join(above, "demo", DefaultDir, FileName), sample)
	for start, want := range map[string]string{dir: "start a project with", above: "has a project: demo", filepath.Join(dir, "typo"): "is not a folder"} {
		if _, err := Find(start); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for src, want := range map[string]string{
		"format = 2\nnovel = true": "tfgo.hcl:1: the project has a newer format than this tfgo reads (1); upgrade tfgo",
		`format = "x"`:             "tfgo.hcl:1: unknown format; write format = 1",
		`output = "/etc"`:          `tfgo.hcl:1: output is an absolute path; make it relative to this file, such as ".."`,
		`ouput = ".."
engine = tofu
provider "../x" {
  resources = "aws_vpc"
}
module { source = "./a" }
module "a" { source = "./a" }
module "a" {
  source = "./a"
  inputs {}
}
stack {}`: `tfgo.hcl:1: unknown setting "ouput"; the settings here are format, output, engine
tfgo.hcl:2: engine must be text that is not empty; write engine = "..."
tfgo.hcl:3: "../x" cannot name a Go package; use "x"
tfgo.hcl:3: the provider has no source; add source = "..."
tfgo.hcl:4: resources must be a list of names; write resources = ["...", "..."]
tfgo.hcl:6: a module block takes one label, its Go package; write module "name" {
tfgo.hcl:8: module "a" is already on line 7; remove or rename one
tfgo.hcl:10: a module block holds no blocks; remove "inputs"
tfgo.hcl:12: unknown block "stack"; the blocks are provider and module`,
	} {
		if _, err := parse([]byte(src), FileName); err == nil || err.Error() != want {
			t.Errorf("got:\n%v\nwant:\n%s", err, want)
		}
	}
}
