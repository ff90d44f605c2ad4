package model_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

func parse(t *testing.T, files map[string]string) *model.Directory {
	t.Helper()
	sources := map[string][]byte{}
	for name, text := range files {
		sources[name] = []byte(text)
	}
	d, problems := model.Parse("dir", sources, nil)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return d
}

func oneLine(body *hclwrite.Body) string {
	return strings.Join(strings.Fields(string(hclwrite.Print(body))), " ")
}

func TestOverrides(t *testing.T) {
	m := parse(t, map[string]string{
		"main.tf": `
			terraform {
			  required_providers {
			    a = { source = "acme/a" }
			    b = { source = "acme/b" }
			  }
			  backend "s3" {}
			}
			locals { x = 1 }
			resource "a_b" "c" {
			  kept = 1
			  size = 1
			  rule { n = 1 }
			  dynamic "rule" { for_each = [] }
			  lifecycle {
			    prevent_destroy = true
			    ignore_changes  = [size]
			  }
			}`,
		"a_override.tf": `
			locals { x = 2 }
			resource "a_b" "c" {
			  size = 2
			  rule { n = 2 }
			  lifecycle {
			    create_before_destroy = true
			    ignore_changes        = []
			  }
			}`,
		"override.tf.json": `{
			"resource": {"a_b": {"c": {"size": 3}}},
			"terraform": {"cloud": {}, "required_providers": {"b": {"source": "Other/B"}}}
		}`,
	}).For(model.Terraform)

	b := m.Lookup("a_b.c")
	want := "kept = 1 rule { n = 2 } lifecycle { prevent_destroy = true ignore_changes = [size] create_before_destroy = true } size = 3"
	if got := oneLine(b.Body); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := b.Origins(syntax.Find(b.Body, "size"))[0].String(); got != filepath.Join("dir", "override.tf.json:2") {
		t.Errorf("size comes from %s", got)
	}
	if got := syntax.Print(m.Lookup("local.x").Value()); got != "2" {
		t.Errorf("local.x is %s", got)
	}
	if a, b, backend := m.Requirement("a").Source, m.Requirement("b").Source, m.Settings().Backend.Name; a != "acme/a" || b != "other/b" || backend != "cloud" {
		t.Errorf("got the providers %s and %s, and the backend %s", a, b, backend)
	}
}

func TestEachEngineLoadsItsOwnFiles(t *testing.T) {
	d := parse(t, map[string]string{
		"a.tf":      `locals { terraform = 1 }`,
		"a.tofu":    `locals { tofu = 1 }`,
		"a.tf.json": `{"locals": {"both": 1}}`,
	})
	for engine, want := range map[model.Engine]string{model.OpenTofu: "local.both local.tofu", model.Terraform: "local.terraform local.both"} {
		var got []string
		for _, b := range d.For(engine).Blocks {
			got = append(got, b.Address)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("engine %d has %v, want %s", engine, got, want)
		}
	}
}

func TestNeeds(t *testing.T) {
	m := parse(t, map[string]string{"main.tf": `
		provider "a" { alias = "west" }
		variable "v" {}
		variable "hidden" {}
		locals { l = 1 }
		resource "a_b" "other" {}
		resource "a_b" "c" {
		  provider   = a.west
		  shadowed   = [for var in var.v : var.hidden]
		  keys       = { a_b = convert(local.l, list(string)) }
		  depends_on = [resource.a_b.other]
		  dynamic "var" {
		    for_each = []
		    content { n = var.hidden }
		  }
		  lifecycle { ignore_changes = [var.hidden] }
		}`}).For(model.OpenTofu)
	var got []string
	for _, need := range m.Needs(m.Lookup("a_b.c")) {
		got = append(got, need.Block.Address)
	}
	if want := []string{"provider.a.west", "var.v", "local.l", "a_b.other"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConstant(t *testing.T) {
	m := parse(t, map[string]string{"main.tf": `
		variable "v" { default = "a" }
		locals {
		  env   = "prod"
		  paths = { base = "${local.env}/base" }
		  loop  = "${local.loop}${local.loop}"
		}`}).For(model.OpenTofu)
	for text, want := range map[string]string{
		`"${local.paths.base}-${1}"`: "prod/base-1", `(local.paths["base"])`: "prod/base",
		`var.v`: "", `local.loop`: "", `upper("a")`: "", `"${1.50}"`: "", `local.paths.none`: "",
	} {
		x, _, _ := hclwrite.ParseExpression(text, "")
		if got, ok := m.Constant(x, nil); ok != (want != "") || ok && got != want {
			t.Errorf("%s: got %q and %t, want %q", text, got, ok, want)
		}
	}
}
