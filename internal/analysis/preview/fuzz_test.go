package preview_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/preview"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

const fuzzedVariables = `
variable "any" {}
variable "rules" {
  type = map(object({ ports = optional(set(number), [22]), on = bool }))
}
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
`

const fuzzedModule = `
variable "in" { default = null }
resource "a" "inner" { value = var.in }
output "out" { value = a.inner.value }
`

// FuzzExpansion reads a configuration, its tfvars files, a -var and a list of
// installed modules. None may crash the expansion, or make it show the secret.
func FuzzExpansion(f *testing.F) {
	f.Add("resource a b {\nfor_each = var.rules\ndynamic c {\nfor_each = each.value.ports\ncontent { d = \"${c.value}${var.secret}\" }\n}\n}\n",
		"rules = { web = { on = true } }\n", `{"any": [1, {"a": null}]}`, `rules={a={on="false",ports=[1,"2"]}}`, "")
	f.Add("module m {\nsource = \"acme/m/x\"\nversion = \"~> 1.0\"\ncount = var.any\nin = var.secret\n}\noutput o { value = module.m[*].out }\n",
		"any = 2\n", "{}", "any=3", `{"Modules": [{"Key": "m", "Source": "acme/m/x", "Version": "1.2.0", "Dir": "m"}]}`)
	f.Fuzz(func(t *testing.T, root, tfvars, jsonVars, flag, installed string) {
		all := root + tfvars + jsonVars + flag + installed
		for _, word := range []string{"hunter", "nonsensitive", "file", "..", `"/`} {
			if strings.Contains(all, word) {
				t.Skip("it may show the secret on purpose, or name other files")
			}
		}
		dir := t.TempDir()
		err := os.CopyFS(dir, fstest.MapFS{
			"main.tf": {Data: []byte(root)}, "variables.tf": {Data: []byte(fuzzedVariables)}, "m/main.tf": {Data: []byte(fuzzedModule)},
			"terraform.tfvars": {Data: []byte(tfvars)}, "a.auto.tfvars.json": {Data: []byte(jsonVars)},
			".terraform/modules/modules.json": {Data: []byte(installed)},
		})
		if err != nil {
			t.Fatal(err)
		}
		loader := &load.Loader{Root: dir}
		tree := loader.Tree(".")
		if tree.Problems.Err() != nil {
			return
		}
		inputs, problems := expand.ReadInputs(tree.Module, expand.DiskOf(loader, "."), nil, []expand.Flag{{Var: flag}})
		x := expand.New(tree, expand.Options{Variables: inputs})
		plan, err := json.Marshal(preview.Plan(x))
		if err != nil {
			t.Fatal(err)
		}
		text := preview.Text(x, func(at problem.Position) problem.Position { return at })
		if shown := text + string(plan) + problems.Sorted().Error(); strings.Contains(shown, "hunter2") {
			t.Errorf("the secret shows in\n%s", shown)
		}
	})
}
