package review

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// treeOf writes "name:: content" sections, split by "|||", into a new directory. A semicolon is a line break.
func treeOf(t *testing.T, text string) string {
	t.Helper()
	files := fstest.MapFS{}
	for section := range strings.SplitSeq(text, "|||") {
		name, content, named := strings.Cut(section, ":: ")
		if !named {
			name, content = "main.tf", section
		}
		files[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(content, ";", "\n") + "\n")}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return root
}

// acme is the schema of example/acme. Its secrets have names that give nothing away.
var acme = &schema.Provider{
	Bodies: []schema.Body{
		{
			{Name: "inner", Type: schema.Type{Leaf: schema.Object, Body: 1}},
			{Name: "token_hint", Type: schema.Type{Leaf: schema.String}},
			{Name: "x", Flags: schema.Sensitive},
		},
		{{Name: "y", Flags: schema.WriteOnly}, {Name: "z"}},
	},
	Blocks: []schema.Block{{Kind: schema.Resource, Type: "acme_a"}},
}

func compare(t *testing.T, before, after string) *Report {
	t.Helper()
	schemas := NewSchemas(func(address schema.Address) (*schema.Provider, error) {
		if address.Namespace == "example" {
			return acme, nil
		}
		return nil, nil
	})
	schemas.AddBundle(&bundle.Bundle{Stacks: []bundle.Stack{{Dir: ".", Blocks: []bundle.Block{
		{Address: "data.bound_a.other", Type: "data", Typed: true, Secrets: []string{"inner.y"}},
	}}}})
	const requirement = `|||versions.tf:: terraform {;required_providers { acme = { source = "example/acme" } };}`
	comparison, err := Directories(treeOf(t, before+requirement), treeOf(t, after+requirement), Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := comparison.Instances()
	if err != nil {
		t.Fatal(err)
	}
	report, err := comparison.Report(result, schemas)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func allFormats(t *testing.T, report *Report) string {
	t.Helper()
	encoded, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return report.Text(true) + report.Markdown() + string(encoded)
}

func TestSecretsAreMasked(t *testing.T) {
	for _, config := range []string{
		`resource "acme_a" "a" { x = "@" }`,
		`resource "acme_a" "a" { x = {@ = true} }`,
		`provider "acme" { x = upper("@") }`,
		`resource "acme_a" "a" {;inner { y = "@" };}`,
		`resource "acme_a" "a" { inner = [{y = "@"}] }`,
		`resource "acme_a" "a" {;_ { x = "@" };}`,
		`resource "acme_a" "a" {;dynamic "inner" {;for_each = ["@"];content { y = inner.value };};}`,
		`resource "acme_a" "a" {;for_each = {a = "@"};x = each.value;}`,
		`resource "acme_a" "a" {;for_each = toset(["@"]);x = each.key;}`,
		`resource "acme_a" "a" { x = local.a };locals { a = var.b };variable "b" { default = "@" }`,
		`resource "acme_a" "a" { x = terraform_data.b.input };resource "terraform_data" "b" { input = "@" }`,
		`data "bound_a" "a" {;inner { y = "@" };}`,
		`variable "a" {;sensitive = true;default = {b = "@"};}`,
		`variable "a" { sensitive = true }|||override.tf:: variable "a" { default = "@" }`,
		`output "a" {;sensitive = true;value = "@";}`,
		`locals { a = {b = [sensitive("@")]} }`,
		`locals {;a = sensitive(local.b);b = "@";}`,
		`module "m" {;source = "./m";a = "@";}|||m/main.tf:: variable "a" { sensitive = true }`,
		`module "m" { source = "./m" };resource "acme_a" "a" { x = module.m.o }|||m/main.tf:: output "o" { value = "@" }`,
		`terraform {;backend "s3" { sse_customer_key = "@" };}`,
		`terraform {;encryption {;key_provider "pbkdf2" "a" { passphrase = "@" };};}`,
		`resource "other_a" "a" { value = "@" }`,
		`resource "acme_a" "a" { env = {DB_PASSWORD = "@"} }`,
		`module "m" { master_password = "@" }`,
		`locals { a = format("postgres://me:@%s", "db") }`,
		`locals { a = format("https://0123456789abcdef@%s", "example.com") }`,
		`provider "acme" { token_hint = "@" }`,
		`locals { a = {name = "DB_PASSWORD", value = "@"} }`,
		`locals { a = jsonencode([{environment = [{name = "API_TOKEN", value = "@"}]}]) }`,
		`locals {;a = [{name = "auth.password", value = local.b}];b = "@";}`,
		`resource "acme_a" "a" {;env {;name = "A";value = "b";};env {;name = "DB_PASSWORD";value = "@";};}`,
		`resource "acme_a" "a" {;env {;name = "DB_PASSWORD";value = local.a;};};locals { a = "@" }`,
		`resource "acme_a" "a" { headers = {Authorization = "Basic @"} }`,
		`locals { a = "curl -H 'Authorization: Bearer @0123456789'" }`,
		`locals { a = "host=${var.host} password=@" }`,
		`locals { a = "https://example.com/?token=@&a=b" }`,
		`locals {;a = <<E;user: a;password: @;E;}`,
		`locals {;a = <<E;export AWS_SECRET_ACCESS_KEY="@";E;}`,
		`locals {;a = <<E;{"client_secret":"@"};E;}`,
		`locals {;a = <<E;[{"name": "API_TOKEN", "value": "@"}];E;}`,
		`cdk.tf.json:: {"resource": {"acme_a": {"a": {"inner": [{"y": "@"}]}}}}`,
		`resource "acme_a" "a" { x = jsonencode({user = var.user, word = "@"}) }`,
		`resource "acme_a" "a" { x = "%{if var.on}@%{endif}" }`,
		`resource "acme_a" "a" { x = "${var.user}:${local.a}" };locals { a = "@" }`,
		`resource "acme_a" "a" { x = templatefile("a.tpl", {b = local.c}) };locals { c = "@" }`,
		`resource "acme_a" "a" { x = var.a.b };variable "a" { type = object({b = optional(string, "@")}) }`,
		`module "m" {;source = "./m";}|||m/main.tf:: variable "a" {;sensitive = true;type = map(object({b = optional(string, "@")}));}`,
		`variable "a" {;sensitive = true;validation {;condition = var.a != "@";error_message = "Not @.";};}`,
		`variable "a" {;sensitive = true;validation { condition = contains(local.b, var.a) };};locals { b = ["@"] }`,
		`import {;to = random_password.a;id = "@";}`,
		`import {;for_each = local.a;to = module.m.random_password.a[each.key];id = each.value;};locals { a = {b = "@"} }`,
		`resource "acme_a" "a" { script = "login --password=${local.a}" };locals { a = "@" }`,
		`resource "kubernetes_manifest" "a" { manifest = {kind = "Secret", data = {a = base64encode("@")}} }`,
		`resource "kubernetes_manifest" "a" { manifest = {kind = "Secret", data = local.a} };locals { a = {b = "@"} }`,
		`resource "kubernetes_manifest" "a" { manifest = merge(local.a, {data = {b = "@"}}) };locals { a = {kind = "Secret"} }`,
		`locals {;k = "Secret";a = yamlencode({kind = local.k, data = {b = "@"}});}`,
		`locals { a = [{stringData = {b = "@"}}] }`,
		`resource "acme_a" "a" {;yaml = <<E;kind: Secret;data:;  a: @;E;}`,
		`resource "acme_a" "a" {;yaml = <<E;kind: Secret;data:;  a: ${local.b};E;};locals { b = "@" }`,
		`resource "kubernetes_secret_v1_data" "a" { data = {@ = var.a} }`,
		`terraform.tfvars:: a = "@"|||variable "a" {}`,
		`locals { a = "@" }|||x.tf.json:: {"resource": {"acme_a": {"a": {"x": "${local.a}"}}}}`,
		`module "m" {;source = "./m";a = "@";}|||m/x.tf.json:: {"variable": {"a": {"sensitive": true}}}`,
		`module "m" {;source = "example/db/aws";tls_key = "@";}`,
		`resource "aws_pinpoint_gcm_channel" "a" { service_json = "@" }`,
		`variable "a" {;sensitive = true;type = object({b = optional(string, "@")});}`,
		`resource "acme_a" "a" { env = {DB_PASSWORD = local.a} };locals { a = "@" }`,
		`check "c" {;data "bound_a" "a" {;inner { y = "@" };};}`,
		`resource "acme_a" "a" {;dynamic "inner" {;for_each = [{a = "@"}];content { y = inner["value"].a };};}`,
		`resource "acme_a" "a" {;dynamic "inner" {;for_each = ["@"];iterator = each;content { y = each.value };};}`,
		`resource "acme_a" "a" { x = var.on ? local.a : null };locals { a = "@" }`,
		`resource "acme_a" "a" { x = terraform_data.key.output };resource "terraform_data" "key" { input = "@" }`,
		`resource "acme_a" "a" { x = resource.t.b[count.index].c };resource "t" "b" { c = "@" }`,
		`resource "acme_a" "a" { x = data.t.b.c };data "t" "b" { c = "@" }`,
		`resource "acme_a" "a" { x = t.b.c[0].d };resource "t" "b" {;c { d = local.a };};locals { a = "@" }`,
		`resource "t" "b" {;c = "@";connection { password = self.c };}`,
		`module "m" { source = "./m" };resource "acme_a" "a" { x = one(module.m[*].o) }|||m/main.tf:: output "o" { value = "@" }`,
		`module "m" { source = "./m" };resource "acme_a" "a" { x = jsonencode(module.m) }|||m/main.tf:: output "o" { value = "@" }`,
	} {
		with := func(secret string) string {
			return strings.ReplaceAll(strings.ReplaceAll(config, "@", secret), "%s", "@%s")
		}
		for _, pair := range [][2]string{{with("hunter1"), with("hunter2")}, {"", with("hunter2")}, {with("hunter1"), ""}} {
			report := compare(t, pair[0], pair[1])
			if text := allFormats(t, report); len(report.Changes) == 0 || strings.Contains(text, "hunter") {
				t.Errorf("%s:\n%s", config, report.Text(false))
			}
		}
	}
}

func TestMarkOnOneSideMasksBoth(t *testing.T) {
	for _, pair := range [][2]string{
		{`variable "a" { default = "hunter1" }`, `variable "a" {;sensitive = true;default = "hunter2";}`},
		{`locals { a = sensitive("hunter1") }`, `locals { a = "hunter1" }`},
	} {
		if text := allFormats(t, compare(t, pair[0], pair[1])); strings.Contains(text, "hunter") {
			t.Error(text)
		}
	}
}

func TestBoolsAndCommentsInASecretAreMasked(t *testing.T) {
	text := compare(t, `resource "acme_a" "a" { x = false }`, `resource "acme_a" "a" {;x = [;var.a, # "hunter";];}`).Text(false)
	if strings.Count(text, "x = "+masked) != 2 {
		t.Error(text)
	}
}

func TestOtherValuesAreShown(t *testing.T) {
	for _, config := range []string{
		`resource "acme_a" "a" { x = var.shown }`,
		`resource "acme_a" "a" { token_hint = "shown" }`,
		`resource "acme_a" "a" {;inner {;y = "a";z = "shown";};}`,
		`data "bound_a" "a" { value = "shown" }`,
		`locals { a = jsonencode({"token.example.com:sub" = "shown"}) }`,
		`locals { a = [{name = "DB_HOST", value = "shown"}, {name = "DB_PASSWORD", valueFrom = var.arn}] }`,
		`resource "acme_a" "a" {;env {;name = "A";value = "shown";};env {;name = "DB_PASSWORD";value = var.a;};}`,
		`locals { a = "arn:aws:secretsmanager:eu-west-1:1:secret:shown-1234" }`,
		`locals {;a = <<E;TOKEN=$(cat shown);password: ${var.password};mountToken: false;E;}`,
		`resource "other_a" "a" { kms_key_id = "shown" }`,
		`variable "a" {;sensitive = false;default = "shown";}`,
		`variable "password" {;sensitive = true;description = "shown";}`,
		`terraform {;backend "s3" { key = "shown" };}`,
		`variable "a" {;sensitive = true;type = object({shown = optional(string)});}`,
		`resource "acme_a" "a" { x = local.a == "b" ? var.b : null };locals { a = "shown" }`,
		`resource "acme_a" "a" { x = t.b[count.index].id };resource "t" "b" { c = "shown" }`,
		`resource "kubernetes_manifest" "a" { manifest = {kind = "ConfigMap", data = {a = "shown"}} }`,
		`import {;to = random_pet.a;id = "shown";}`,
		`variable "a" {;validation { condition = var.a != "shown" };}`,
		`module "m" {;source = "./m";key = "shown";}|||m/main.tf:: variable "key" {}`,
	} {
		if text := compare(t, "", config).Text(false); !strings.Contains(text, "shown") {
			t.Errorf("%s:\n%s", config, text)
		}
	}
}

func TestRenames(t *testing.T) {
	resource := func(name, body string) string { return fmt.Sprintf(`resource "t" %q {;%s;};`, name, body) }
	for _, c := range []struct{ before, after, want string }{
		{resource("a", "x = 1") + resource("b", "x = 2"), resource("d", "x = 2") + resource("c", "x = 1"), "renamed t.b t.d, renamed t.a t.c"},
		{resource("a", "x = 1"), resource("b", "x = 2"), "added  t.b, removed  t.a"},
		{resource("a", "x = 1"), resource("b", "y = 2"), "added  t.b, removed  t.a"},
		{resource("a", ""), `resource "u" "a" {}`, "added  u.a, removed  t.a"},
		{`data "t" "a" {}`, `data "t" "b" {}`, "added  data.t.b, removed  data.t.a"},
		{`module "a" { source = "x" }`, `module "b" { source = "x" }`, "renamed module.a module.b"},
		{`module "a" { source = "x" }`, `module "b" { source = "y" }`, "added  module.b, removed  module.a"},
		{resource("a", "x = 1"), resource("b", "count = 1") + `moved {;from = t.a;to = t.b[0];}`, "moved t.a t.b, added  moved.t.a"},
		{resource("a", ""), resource("b", "") + `module "m" { source = "x" };moved {;from = t.a;to = module.m.t.a;}`, "added  t.b, added  module.m, added  moved.t.a, removed  t.a"},
		{resource("a", ""), resource("b", "") + `removed {;from = t.a;lifecycle { destroy = false };}`, "added  t.b, added  removed.t.a, removed  t.a"},
	} {
		var got []string
		for _, change := range compare(t, c.before, c.after).Changes {
			got = append(got, fmt.Sprintf("%s %s %s", change.Kind, change.From, change.Address))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s to %s: got %q, want %s", c.before, c.after, got, c.want)
		}
	}
}

func TestOnlyTheDataOfAKubernetesSecretIsMasked(t *testing.T) {
	const config = `resource "kubernetes_manifest" "a" { manifest = {kind = %q, metadata = {name = %q}, data = {a = %q}} }`
	text := compare(t, fmt.Sprintf(config, "ConfigMap", "old", "hunter1"), fmt.Sprintf(config, "Secret", "shown", "hunter2")).Text(false)
	if strings.Contains(text, "hunter") || !strings.Contains(text, "shown") {
		t.Error(text)
	}
}

func TestTextStaysText(t *testing.T) {
	report := compare(t, "", "a\n```\nb/main.tf:: output \"\\n```\\u001b[2J\" {;value = <<E;```;\x1b[2J\u202e\r;E;}")
	if text := report.Text(false); strings.ContainsAny(text, "\x1b\u202e\r") {
		t.Errorf("%q", text)
	}
	fences := 0
	for line := range strings.Lines(report.Markdown()) {
		if trimmed := strings.TrimLeft(line, " "); strings.HasPrefix(trimmed, "```") && len(line)-len(trimmed) < 4 {
			fences++
		}
	}
	if fences != 2 {
		t.Errorf("%d fences in\n%s", fences, report.Markdown())
	}
}

// FuzzReport compares any two files. It may refuse them, and otherwise has to tell that each equals itself.
func FuzzReport(f *testing.F) {
	f.Add(`resource t a { count = 2 };output o { value = t.a[0].id }`, `resource t b { for_each = {k = 1} };moved {;from = t.a[0];to = t.b["k"];}`)
	f.Add(`variable v {};module m { source = "./${var.v}" }`, `locals { a = file("${path.module}/${local.a}") };removed { from = module.m }`)
	f.Add(`resource t a {;dynamic b {;for_each = fileset(".", "*");content { password = b.value };};}`, `import { to = t.a };terraform {;backend s3 {};}`)
	f.Fuzz(func(t *testing.T, before, after string) {
		if strings.Contains(before+after, ":: ") {
			t.Skip("it would name files")
		}
		old, current := treeOf(t, before), treeOf(t, after)
		for _, other := range []string{current, old} {
			comparison, err := Directories(old, other, Options{})
			if err != nil {
				return
			}
			result, err := comparison.Instances()
			if err != nil {
				return
			}
			report, err := comparison.Report(result, NewSchemas(func(schema.Address) (*schema.Provider, error) { return nil, nil }))
			if err != nil {
				return
			}
			if text := allFormats(t, report) + report.KeptState(false); other == old && report.HasChanges() {
				t.Fatalf("a file differs from itself:\n%s", text)
			}
		}
	})
}

func TestMarkdownFitsInAComment(t *testing.T) {
	var before, after strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&before, `resource "t" "a%d" { x = %[1]d };`, i)
		fmt.Fprintf(&after, `resource "t" "b%d" { x = %[1]d };`, i)
	}
	text := compare(t, before.String(), after.String()).Markdown()
	if len(text) > 65536 || !strings.Contains(text, "5000 renamed.") || !strings.HasSuffix(text, "to see them)\n```\n") {
		t.Errorf("%d bytes, ending in %q", len(text), text[len(text)-100:])
	}
}
