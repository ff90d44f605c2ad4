package state

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/model"
)

func parse(t *testing.T, src string) *model.Module {
	t.Helper()
	d, problems := model.Parse("dir", map[string][]byte{"main.tf": []byte(src)}, nil)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return d.For(model.OpenTofu)
}

// written returns the state of a root in /x/folder, whose backend is given with ";" between its lines.
func written(t *testing.T, folder, backend, workspace string) State {
	t.Helper()
	src := "terraform {\n" + strings.NewReplacer(";", "\n", " {", " {\n", " }", "\n}").Replace(backend) + "\n}"
	return Of(parse(t, src), Run{Folder: "/x/" + folder, Workspace: workspace})
}

func TestMatch(t *testing.T) {
	const s3 = `backend "s3" { bucket = "b"; key = "dev/net" }`
	for _, c := range []struct {
		backend, workspace, read string
		want                     Match
	}{
		{``, "default", `backend = "local"; config = { path = "../net/terraform.tfstate" }`, Same},
		{``, "default", `backend = "local"; config = { path = "${path.module}/../../net/./terraform.tfstate" }`, Same},
		{``, "default", `backend = "local"; config = { path = "${path.cwd}/../net/terraform.tfstate" }`, Same},
		{``, "default", `backend = "local"`, Different},
		{``, "default", `backend = "local"; config = { path = "../${var.x}/terraform.tfstate" }`, Possible},
		{``, "default", `backend = "local"; config = { path = "${var.x}/../net/terraform.tfstate" }`, Possible},
		{``, "default", `backend = "local"; config = { path = "${var.x}/../db/terraform.tfstate" }`, Different},
		{``, "blue", `backend = "local"; config = { path = "../net/terraform.tfstate" }`, Different},
		{``, "blue", `backend = "local"; config = { path = "../net/terraform.tfstate.d/blue/terraform.tfstate" }`, Same},
		{``, "blue", `backend = "local"; workspace = "blue"; config = { workspace_dir = "../net/terraform.tfstate.d" }`, Same},
		{s3, "default", `backend = "s3"; config = { bucket = "b", key = "${local.env}/net", region = var.x }`, Same},
		{s3, "default", `backend = "s3"; config = local.config`, Same},
		{s3, "default", `backend = "s3"; config = merge(local.config, {})`, Possible},
		{s3, "default", `backend = var.x; config = var.y`, Possible},
		{s3, "default", `backend = "s3"; config = { bucket = "other", key = var.x }`, Different},
		{s3, "default", `backend = "s3"; config = { bucket = var.x, key = "dev/net" }`, Likely},
		{s3, "default", `backend = "s3"; config = { bucket = "b", key = "${var.x}/net" }`, Possible},
		{s3, "default", `backend = "s3"; config = { bucket = "b", key = local.partly }`, Different},
		{s3, "default", `backend = "s3"; config = { bucket = "b", key = local.loop }`, Possible},
		{s3, "default", `backend = "s3"; config = { bucket = "b", key = "dev/net", endpoints = { s3 = "e" } }`, Likely},
		{s3, "default", `backend = "gcs"; config = var.x`, Different},
		{s3, "blue", `backend = "s3"; config = { bucket = "b", key = "env:/blue/dev/net" }`, Same},
		{s3, "blue", `backend = "s3"; workspace = var.x; config = local.config`, Likely},
		{s3, "blue", `backend = "s3"; workspace = terraform.workspace; config = local.config`, Same},
		{`backend "s3" { key = "dev/net" }`, "default", `backend = "s3"; config = local.config`, Likely},
		{`backend "s3" {}`, "default", `backend = "s3"; config = local.config`, Possible},
		{`backend "gcs" { bucket = "b"; prefix = "/net/" }`, "default", `backend = "gcs"; config = { bucket = "b", prefix = "net" }`, Same},
		{`backend "gcs" { bucket = "b" }`, "default", `backend = "gcs"; config = { bucket = "b" }`, Possible},
		{`backend "azurerm" { storage_account_name = "a"; container_name = "c"; key = "k" }`, "blue",
			`backend = "azurerm"; config = { storage_account_name = "a", container_name = "c", key = "kenv:blue" }`, Same},
		{`backend "consul" { path = "net" }`, "default", `backend = "consul"; config = { path = "net" }`, Likely},
		{`backend "http" { address = "https://h/net" }`, "default", `backend = "http"; config = { address = "https://me:pw@h/net" }`, Same},
		{`backend "kubernetes" { secret_suffix = "net"; namespace = "default" }`, "default", `backend = "kubernetes"; config = { secret_suffix = "net" }`, Same},
		{`backend "pg" { schema_name = "net" }`, "default", `backend = "pg"; config = { schema_name = "db" }`, Different},
		{`backend "oss" { bucket = "b"; prefix = "net" }`, "default", `backend = "oss"; config = { bucket = "b", prefix = "net", key = "terraform.tfstate" }`, Same},
		{`backend "remote" { organization = "o"; workspaces { prefix = "net-" } }`, "blue",
			`backend = "remote"; config = { organization = "o", workspaces = { name = "net-blue" } }`, Same},
		{`cloud { organization = "o"; workspaces { name = "net" } }`, "net",
			`backend = "remote"; config = { hostname = "app.terraform.io", organization = "o", workspaces = { name = "net" } }`, Same},
		{`cloud { organization = "o"; workspaces { tags = ["a"] } }`, "default",
			`backend = "remote"; config = { organization = "o", workspaces = { name = "net" } }`, Possible},
	} {
		reader := parse(t, `
			locals {
				env    = "dev"
				config = { bucket = "b", key = "dev/net" }
				partly = "${var.x}/db"
				loop   = "${local.loop}${local.loop}"
			}
			data "terraform_remote_state" "a" {
			`+strings.ReplaceAll(c.read, ";", "\n")+"\n}")
		read := ReadBy(reader, Readers(reader)[0], "/x/app/module", Run{Folder: "/x/app", Workspace: c.workspace}).Name()
		owner := written(t, "net", c.backend, c.workspace).Name()
		if got := read.Match(owner); got != c.want || owner.Match(read) != got {
			t.Errorf("%s in %s, read as %s: got %d, want %d", c.backend, c.workspace, c.read, got, c.want)
		}
	}
}

func TestShared(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		shared bool
	}{
		{``, ``, false},
		{``, `backend "local" { path = "../a/terraform.tfstate" }`, true},
		{`backend "local" { path = "x" }`, `backend "local" { path = "x" }`, false},
		{`backend "local" { path = "../x" }`, `backend "local" { path = "/x/x" }`, true},
		{`backend "s3" { bucket = "b"; key = "k"; profile = "p" }`, `backend "s3" { bucket = "b"; key = "k"; region = var.x }`, true},
		{`backend "s3" { key = "k" }`, `backend "s3" { key = "k" }`, false},
		{`backend "s3" { bucket = "b"; key = "k"; workspace_key_prefix = "a" }`, `backend "s3" { bucket = "b"; key = "k"; workspace_key_prefix = "b" }`, false},
		{`backend "s3" { bucket = "b"; key = "k"; workspace_key_prefix = "a" }`, `backend "s3" { bucket = "b"; key = "k"; workspace_key_prefix = "a" }`, true},
		{`cloud { organization = "o"; workspaces { name = "w" } }`, `backend "remote" { organization = "o"; workspaces { name = "w" } }`, true},
		{`cloud { organization = "o"; workspaces { tags = ["a"] } }`, `cloud { organization = "o"; workspaces { tags = ["b"] } }`, false},
	} {
		got := Shared([]State{written(t, "a", c.a, Unknown), written(t, "b", c.b, Unknown)})
		if (len(got) == 1) != c.shared {
			t.Errorf("%s and %s: got %v", c.a, c.b, got)
		}
	}
}

// Hiding parts of a text must never make it look different from itself.
func TestUnknownPartsCanBeAnything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"", "a", "b", "ab", "/"})).Draw(t, "pieces")
		hide := func() string {
			text := ""
			for _, piece := range pieces {
				text += rapid.SampledFrom([]string{piece, Unknown}).Draw(t, "piece")
			}
			return text
		}
		a, b := hide(), hide()
		if !mayEqual(a, b) || mayEqual(a+"x", b+"y") || mayEqual("x"+a, "y"+b) {
			t.Fatalf("%q and %q", a, b)
		}
	})
}

func TestInitializedFillsInWhatTheFilesLeaveOut(t *testing.T) {
	s := written(t, "a", `backend "s3" { key = "new" }`, DefaultWorkspace)
	s.Folder = t.TempDir()
	record := `{"backend": {"type": "s3", "config": {"bucket": "b", "key": "old", "endpoints": null}}}`
	if err := os.CopyFS(filepath.Join(s.Folder, ".terraform"), fstest.MapFS{"terraform.tfstate": {Data: []byte(record)}}); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(s.Initialized().Name(), ", ", s.Name()); got != "s3 b/new, s3 */new" {
		t.Errorf("got %s", got)
	}
}

func TestParseContents(t *testing.T) {
	const reader = `{"mode": "data", "type": "terraform_remote_state", "instances": [{"attributes":
		{"backend": "local", "config": {"value": {"path": "../net/x"}, "type": []}, "workspace": null}}]}`
	for text, want := range map[string]string{
		``: "false false []",
		`{"version": 4, "outputs": {}, "resources": []}`:                                                   "false false []",
		`{"version": 4, "outputs": {"a": {}}}`:                                                             "false true []",
		`{"version": 4, "resources": [` + reader + `]}`:                                                    "false true [local /x/net/x]",
		`{"version": 4, "resources": [{"mode": "managed", "instances": [{"attributes": {"config": 1}}]}]}`: "true true []",
		`{"version": 3, "modules": []}`:                                                                    "unreadable",
		`{"serial": 2, "encrypted_data": "AAAA", "encryption_version": "v0"}`:                              "unreadable",
		`{"version": 4, "resources": [{"mode": "managed"`:                                                  "unreadable",
	} {
		got := "unreadable"
		if contents, err := ParseContents([]byte(text), "/x/app"); err == nil {
			got = fmt.Sprint(contents.Resources, contents.Anything, contents.Reads)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
