package load_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

func writeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	root, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestTreeOfCalls(t *testing.T) {
	root := writeTree(t, map[string]string{
		"app/main.tf": `
			locals { modules = "../modules" }
			module "computed" { source = "${local.modules}/net" }
			module "windows" { source = "..\\modules\\leaf" }
			module "itself" { source = "./" }
			module "nowhere" { source = "./nowhere" }
			module "short" { source = "github.com/acme/net//sub?ref=v1" }
			module "changed" { source = "github.com/acme/net?ref=v2" }
			module "newer" {
			  source  = "acme/net/aws"
			  version = "~> 2.0"
			}
			module "absent" { source = "acme/net/aws" }`,
		"modules/net/main.tf": `
			module "vpc" {
			  source  = "acme/net/aws"
			  version = "~> 1.0"
			}`,
		"modules/leaf/main.tf":       ``,
		"app/data/modules/a/main.tf": ``,
		"app/data/modules/modules.json": `{"Modules": [
			{"Key": "computed.vpc", "Source": "registry.opentofu.org/acme/net/aws", "Version": "1.2.0", "Dir": "data/modules/a"},
			{"Key": "newer", "Source": "registry.terraform.io/acme/net/aws", "Version": "1.2.0", "Dir": "data/modules/a"},
			{"Key": "short", "Source": "git::https://github.com/acme/net.git//sub?ref=v1", "Dir": "data/modules/a"},
			{"Key": "changed", "Source": "git::https://github.com/acme/net.git?ref=v1", "Dir": "data/modules/a"}
		]}`,
	})
	got := map[string]string{}
	(&load.Loader{Root: root, DataDir: "data"}).Tree("app").Walk(func(n *load.Node) {
		got[n.Key] = cmp.Or(strings.ReplaceAll(n.Missing, root+string(filepath.Separator), ""), n.Dir)
	})
	want := map[string]string{
		"":             "app",
		"computed":     "modules/net",
		"computed.vpc": "app/data/modules/a",
		"windows":      "modules/leaf",
		"itself":       "it calls itself",
		"nowhere":      "there is no configuration in " + filepath.Join("app", "nowhere"),
		"short":        "app/data/modules/a",
		"changed":      "its source has changed since it was installed; run the engine's init",
		"newer":        "the installed version 1.2.0 is not ~> 2.0; run the engine's init",
		"absent":       "it is not installed; run the engine's init",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestABundleStandsInPlaceOfGeneratedFiles(t *testing.T) {
	root := writeTree(t, map[string]string{
		"main.tf":        bundle.Header + `locals { old = 1 }`,
		"stale.tf":       bundle.Header + `locals { stale = 1 }`,
		"hand.tf":        "\ufefflocals { hand = 1 }\r\n",
		bundle.GuardName: "!",
	})
	generated := bundle.File{
		Name: "main.tf", Content: []byte(bundle.Header + "locals { new = 1 }"),
		Origins: []bundle.Origin{{Line: 2, Go: bundle.Position{File: "main.go", Line: 9}}},
	}
	loader := &load.Loader{Root: root, Bundle: &bundle.Bundle{Stacks: []bundle.Stack{{Dir: ".", Files: []bundle.File{generated}}}}}
	node := loader.Tree(".")
	var got []string
	for _, b := range node.Module.Blocks {
		at, _ := loader.GoPosition(b.Position())
		got = append(got, b.Address+" "+filepath.Base(at.String()))
	}
	if want := []string{"local.hand hand.tf:1", "local.new main.go:9"}; !slices.Equal(got, want) || len(node.Problems) > 0 {
		t.Errorf("got %v and %v, want %v", got, node.Problems, want)
	}
}
