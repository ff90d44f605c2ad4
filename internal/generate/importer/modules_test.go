package importer

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// expectFields checks the types of some fields of generated structs.
func expectFields(t *testing.T, code string, types map[string]string) {
	t.Helper()
	for name, want := range types {
		field := regexp.MustCompile(`(?m)^\t` + name + ` +(.*\S) *$`).FindStringSubmatch(code)
		if field == nil || strings.Join(strings.Fields(field[1]), " ") != want {
			t.Errorf("%s is %q, want %s in:\n%s", name, field, want, code)
		}
	}
}

// moduleCode returns the Go for the module in m, as bindings and as an imported package.
func moduleCode(t *testing.T, files configuration) []string {
	root := t.TempDir()
	writeFiles(t, root, files)
	bindings, err := ModuleBindings(t.Context(), bundledOnly(t), filepath.Join(root, "m"), "mmod", "./m", "")
	if err != nil {
		t.Fatal(err)
	}
	files["main.tf"] = `module "m" { source = "./m" }`
	return []string{string(bindings), importGo(t, files)["/m/stack.go"]}
}

func TestInputsHaveTheirOverrides(t *testing.T) {
	for _, code := range moduleCode(t, configuration{
		"m/main.tf": `
variable "zones" { type = string }
variable "typed_later" {}
variable "defaulted" { type = string }
variable "secret" { type = string }
variable "twice" { type = string }
`,
		"m/a_override.tf": `variable "twice" { type = number }`,
		"m/override.tf": `
variable "zones" { type = list(string) }
variable "typed_later" { type = object({ a = string }) }
variable "defaulted" { default = "a" }
variable "secret" { sensitive = true }
variable "twice" { type = bool }
`,
		"m/twin.tf":   "variable \"differs\" { type = string }\nvariable \"terraform_only\" { type = string }\n",
		"m/twin.tofu": `variable "differs" { type = list(string) }`,
	}) {
		expectFields(t, code, map[string]string{
			"Zones":         "tf.List[tf.String] `tf:\"zones,required\"`",
			"TypedLater":    "TypedLater `tf:\"typed_later,required\"`",
			"Defaulted":     "tf.String `tf:\"defaulted\"`",
			"Secret":        "tf.String `tf:\"secret,required,sensitive\"`",
			"Twice":         "tf.Bool `tf:\"twice,required\"`",
			"Differs":       "any `tf:\"differs,required\"`",
			"TerraformOnly": "tf.String `tf:\"terraform_only\"`",
		})
	}
}

func TestOutputsHaveOnlyCertainTypes(t *testing.T) {
	main := `
variable "on" { default = true }
variable "untyped" { default = "a" }
variable "names" { type = list(string) }
variable "site" { type = object({ host = string, port = number }) }
locals {
  tags = { team = "core", size = 1 }
}
resource "random_pet" "a" {}
module "inner" { source = "./inner" }
`
	want := map[string]string{}
	for i, c := range [][2]string{
		{`var.on ? 1 : "unlimited"`, "tf.String"},
		{`merge({ size = 1 }, { zones = ["a"] })`, "tf.Any"},
		{`try(var.site.port, "none")`, "tf.Any"},
		{`concat(var.names, [{ a = 1 }])`, "tf.List[tf.Any]"},
		{`lookup(var.untyped, "a", "b")`, "tf.Any"},
		{`var.untyped`, "tf.Any"},
		{`local.tags`, "tf.Map[tf.Any]|tf.Any"},
		{`var.site`, "Site"},
		{`[for name in var.names : upper(name)]`, "tf.List[tf.String]"},
		{`random_pet.a.length`, "tf.Number"},
		{`module.inner.id`, "tf.String"},
		{`"overridden"`, "tf.Number"},
	} {
		main += fmt.Sprintf("output \"o%d\" { value = %s }\n", i, c[0])
		want[fmt.Sprint("O", i)] = c[1]
	}
	for _, code := range moduleCode(t, configuration{
		"m/main.tf":       main,
		"m/override.tf":   `output "o11" { value = 1 }`,
		"m/inner/main.tf": "resource \"random_pet\" \"b\" {}\noutput \"id\" { value = random_pet.b.id }\n",
	}) {
		for name, types := range want {
			field := regexp.MustCompile(`(?m)^\t` + name + ` +(\S+)`).FindStringSubmatch(code)
			if field == nil || !slices.Contains(strings.Split(types, "|"), field[1]) {
				t.Errorf("%s is %q, want %s", name, field, types)
			}
		}
	}
}

func TestInstalledModules(t *testing.T) {
	call := func(name, source, version string) string {
		if version != "" {
			version = fmt.Sprintf("  version = %q\n", version)
		}
		return fmt.Sprintf("module %q {\n  source = %q\n%s\n  size = 1\n}\n", name, source, version)
	}
	for _, dataDir := range []string{"", ".data"} {
		t.Setenv("TF_DATA_DIR", dataDir)
		data := cmp.Or(dataDir, ".terraform")
		code := importGo(t, configuration{
			"main.tf": call("current", "a/net/aws", "~> 1.0") + call("upgraded", "a/net/aws", "~> 2.0") +
				call("moved", "git::https://example.com/new.git", "") + `module "c" { source = "./child" }`,
			"child/main.tf": call("nested", "git::https://example.com/nested.git", "") + call("current", "a/other/aws", "~> 1.0"),

			data + "/modules/net/main.tf": `variable "size" { type = number }`,
			data + "/modules/modules.json": strings.ReplaceAll(`{"Modules": [
				{"Key": "current", "Source": "registry.opentofu.org/a/net/aws", "Version": "1.2.0", "Dir": "DIR"},
				{"Key": "upgraded", "Source": "registry.opentofu.org/a/net/aws", "Version": "1.2.0", "Dir": "DIR"},
				{"Key": "moved", "Source": "git::https://example.com/old.git", "Dir": "DIR"},
				{"Key": "c", "Source": "./child", "Dir": "child"},
				{"Key": "c.nested", "Source": "git::https://example.com/nested.git", "Dir": "DIR"}
			]}`, "DIR", data+"/modules/net"),
		})
		for file, calls := range map[string][]string{
			"/root/main_tf.go":  {`currentmod.Call(mainFile, "current"`, `synth.Module(mainFile, "upgraded"`, `synth.Module(mainFile, "moved"`},
			"/child/main_tf.go": {`nestedmod.Call(mainFile, "nested"`, `synth.Module(mainFile, "current"`},
		} {
			for _, want := range calls {
				if !strings.Contains(code[file], want) {
					t.Errorf("no %s in:\n%s", want, code[file])
				}
			}
		}
	}
}

func TestRemoteStateHasTheOutputsOfItsStack(t *testing.T) {
	read := func(name, dir string) string {
		return fmt.Sprintf("# About %s.\ndata \"terraform_remote_state\" %[1]q {\n  backend = \"local\"\n  config  = { path = \"../%s/terraform.tfstate\" }\n}\n\n", name, dir)
	}
	output := func(name, value string) string { return fmt.Sprintf("output %q {\n  value = %s\n}\n", name, value) }
	files := configuration{
		"network/main.tf": read("app", "app") + output("id", `"vpc-1"`),
		"app/main.tf": read("network", "network") + read("whole", "network") + read("gone", "elsewhere") +
			output("a", "[data.terraform_remote_state.network.outputs.id, data.terraform_remote_state.network.outputs.later, data.terraform_remote_state.whole]"),
	}
	code := importGo(t, files)
	if got := code["/app/main_tf.go"]; strings.Count(got, "synth.OutputsOf[networkstack.Outputs](") != 1 || !strings.Contains(got, "networkRemoteState.ID") {
		t.Errorf("only the first read should be typed:\n%s", got)
	}
	expectFields(t, code["/network/stack.go"], map[string]string{"ID": "tf.String `tf:\"id\"`"})
	before, after := roundTrip(t, files)
	for dir := range before {
		if want, got := "\n"+string(before[dir]["main.tf"]), string(after[dir]["main.tf"]); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
