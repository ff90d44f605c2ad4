package refactor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// rootsOf writes "name:: content" sections, split by "|||", and returns the root
// modules among them: those outside modules/. A semicolon is a line break.
func rootsOf(t testing.TB, text string) []Root {
	t.Helper()
	files := fstest.MapFS{}
	var dirs []string
	for section := range strings.SplitSeq(text, "|||") {
		dir, content, named := strings.Cut(section, ":: ")
		if !named {
			dir, content = ".", section
		}
		files[filepath.ToSlash(filepath.Join(dir, "main.tf"))] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(content, ";", "\n") + "\n")}
		if !strings.HasPrefix(dir, "modules/") {
			dirs = append(dirs, dir)
		}
	}
	loader := &load.Loader{Root: t.TempDir()}
	if err := os.CopyFS(loader.Root, files); err != nil {
		t.Fatal(err)
	}
	var roots []Root
	for _, dir := range dirs {
		node := loader.Tree(dir)
		if err := node.Problems.Err(); err != nil {
			t.Fatal(err)
		}
		roots = append(roots, Root{Dir: dir, Folder: filepath.Join("/infra", dir), Node: node, Changed: true})
	}
	return roots
}

func compare(t *testing.T, before, after string) *Result {
	t.Helper()
	result, err := Compare(rootsOf(t, before), rootsOf(t, after), func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func moved(from, to string) string { return fmt.Sprintf("moved {;from = %s;to = %s;};", from, to) }

const (
	pair    = `|||modules/m:: resource t x {};resource t y {};output id { value = t.x.id }`
	unknown = `variable v {};`
)

func call(name, arguments string) string {
	return fmt.Sprintf(`module %s {;source = "./modules/m";%s;};`, name, arguments)
}

func product(part, conversion string) string {
	return unknown + `resource t a { for_each = { for p in setproduct(` + conversion + `(["a", "b", "c", "d", "e", "f"]), [` + part + `, "x"]) : "${p[0]}-${p[1]}" => p } }`
}

func onS3(settings string) string {
	return `resource t a {};terraform {;backend s3 {;bucket = "b";` + settings + `;};}`
}

func upstream(n, other int) string {
	return fmt.Sprintf(`a:: output n { value = %d };output other { value = %d };terraform {;backend s3 {;bucket = "b";key = "a";};}|||`, n, other)
}

// downstream returns a stack that has as many instances as the output n of upstream says.
func downstream(blocks, arguments string) string {
	return `b:: ` + blocks + `;data terraform_remote_state a {;backend = "s3";` + arguments + `;};` +
		`locals { a = data.terraform_remote_state.a.outputs };resource t a { count = local.a["n"] }`
}

const lookingUp = `c:: terraform {;backend s3 {;bucket = "b";key = "c";};}|||b:: ` + unknown +
	`data terraform_remote_state a {;backend = "s3";config = {bucket = "b", key = var.v};};resource t a { count = lookup(data.terraform_remote_state.a.outputs, "n", 0) }`

func inCloud(n int) string {
	return fmt.Sprintf(`a:: output n { value = %d };terraform {;cloud {;organization = "o";workspaces { name = "a" };};}|||`, n) +
		`b:: data tfe_outputs a { workspace = "a" };resource t a { count = data.tfe_outputs.a.nonsensitive_values.n }`
}

func TestFates(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"the text alone changes", `resource t a { x = "ab" }`, `locals { b = "b" };resource t a { x = "a${local.b}" }`, ""},
		{"a variable reaches instances", `variable v { default = 1 };resource t a {;count = 2;x = var.v;}`, `variable v { default = 2 };resource t a {;count = 2;x = var.v;}`,
			"changed t.a[0] x, changed t.a[1] x"},
		{"an unknown value changes", `resource t a {};resource t b { x = "${t.a.id}-1" }`, `resource t a {};resource t b { x = "${t.a.id}-2" }`, "changed t.b x"},
		{"a data source changes", `data d a { x = 1 };resource t b { x = data.d.a.id }`, `data d a { x = 2 };resource t b { x = data.d.a.id }`, "changed t.b x"},
		{"a data source is renamed", `data d a { x = 1 };resource t b { x = data.d.a.id }`, `data d c { x = 1 };resource t b { x = data.d.c.id }`, ""},
		{"the provider changes", `provider t { region = 1 };resource t_r a {}`, `provider t { region = 2 };resource t_r a {}`, "changed t_r.a provider"},
		{"a count shrinks", `resource t a { count = 2 }`, `resource t a { count = 1 }`, "destroyed t.a[1]"},
		{"a count is added", `resource t a {}`, `resource t a { count = 2 }`, "moved t.a[0], created t.a[1]"},
		{"a module gains a count", call("m", "") + pair, call("m", "count = 1") + pair,
			"destroyed module.m.t.x, destroyed module.m.t.y, created module.m[0].t.x, created module.m[0].t.y"},
		{"a reference follows a move", `resource t a {};resource t b { x = t.a.id }`, moved("t.a", "t.c") + `resource t c {};resource t b { x = t.c.id }`, "moved t.c"},
		{"a chain", `resource t a {}`, moved("t.b", "t.c") + moved("t.a", "t.b") + `resource t c {}`, "moved t.c"},
		{"a whole move keeps the key", `resource t a { for_each = {k = 1} }`, moved("t.a", "t.b") + `resource t b {}`, `destroyed t.a["k"], created t.b`},
		{"the destination is taken", `resource t a {};resource t b {}`, moved("t.a", "t.b") + `resource t b {}`, "destroyed t.a"},
		{"the destination has other keys", `resource t a { for_each = {j = 1} };resource t b { for_each = {k = 1} }`,
			moved("t.a", "t.b") + `resource t b { for_each = {j = 1, k = 1} }`, `destroyed t.a["j"], created t.b["j"]`},
		{"a move names the resource that gains a count", `resource t a {};resource t b {}`, moved("t.b", "t.a[1]") + `resource t a { count = 2 }`,
			"destroyed t.a, moved t.a[1], created t.a[0]"},
		{"the source is still declared", `resource t a {}`, moved("t.a", "t.b") + `resource t a {};resource t b {}`, "undecided, moved t.b, created t.a"},
		{"removed and imported", `resource t a {};resource t b {}`,
			`removed {;from = t.a;lifecycle { destroy = false };};removed { from = t.b };resource u c {};import {;to = u.c;id = "1";}`,
			"destroyed t.b, forgotten t.a, imported u.c"},
		{"the same unknown keys", unknown + `resource t a { for_each = var.v }`, unknown + `locals { v = var.v };resource t a { for_each = local.v }`, ""},
		{"other unknown keys", unknown + `resource t a { count = var.v }`, unknown + `resource t a { count = var.v - 1 }`, "undecided t.a[*]"},
		{"a default inside an unknown", `variable v { type = object({n = optional(number, 2)}) };resource t a { count = var.v.n }`,
			`variable v { type = object({n = optional(number, 1)}) };resource t a { count = var.v.n }`, "undecided t.a[*]"},
		{"a default inside an unknown input",
			unknown + call("m", "v = {k = var.v}") + `|||modules/m:: variable v { type = map(object({n = optional(number, 2)})) };resource t a { count = var.v.k.n }`,
			unknown + call("m", "v = {k = var.v}") + `|||modules/m:: variable v { type = map(object({n = optional(number, 1)})) };resource t a { count = var.v.k.n }`,
			"undecided module.m.t.a[*]"},
		{"the default of an input that may be null",
			unknown + call("m", "v = var.v") + `|||modules/m:: variable v {;nullable = false;default = 2;};resource t a { count = var.v }`,
			unknown + call("m", "v = var.v") + `|||modules/m:: variable v {;nullable = false;default = 1;};resource t a { count = var.v }`,
			"undecided module.m.t.a[*]"},
		{"a list that is not known becomes a set", `variable v { type = list(string) };resource t a { count = length(var.v) }`,
			`variable v { type = set(string) };resource t a { count = length(var.v) }`, "undecided t.a[*]"},
		{"nested loops over one unknown", unknown + `resource t a { for_each = toset(flatten([for a in var.v : [for b in var.v : "${a}-${b}" if a < b]])) }`,
			unknown + `resource t a { for_each = toset(flatten([for a in var.v : [for b in var.v : "${b}-${a}" if a < b]])) }`, "undecided t.a[*]"},
		{"a product with the same unknown part", product(`var.v`, "tolist"), product(`var.v`, "tolist"), ""},
		{"a product with another unknown part", product(`var.v`, "tolist"), product(`"${var.v}-2"`, "tolist"), "undecided t.a[*]"},
		{"a set of products with the same unknown part", product(`var.v`, "toset"), product(`var.v`, "toset"), ""},
		{"a set of products with another", product(`var.v`, "toset"), product(`"${var.v}-2"`, "toset"), "undecided t.a[*]"},
		{"keys become unknown", `resource t a { count = 1 }`, unknown + `resource t a { count = var.v }`, "undecided t.a[0]"},
		{"keys become known", unknown + `resource t a { count = var.v }`, `resource t a { count = 1 }`, "undecided t.a[*]"},
		{"keys come from what changes", `resource t a { x = 1 };resource t b { for_each = t.a.all }`, `resource t a { x = 2 };resource t b { for_each = t.a.all }`,
			"undecided t.b[*], changed t.a x"},
		{"it may be disabled", `resource t a {}`, unknown + `resource t a {;lifecycle { enabled = var.v };}`, "undecided t.a"},
		{"the workspace decides", `resource t a { count = 1 }`, `resource t a { count = terraform.workspace == "prod" ? 0 : 1 }`, "undecided t.a[0]"},
		{"a closed module stays", `module m {;source = "a/b/c";x = 1;};resource t a {}`, `module m {;source = "a/b/c";x = 1;}`, "destroyed t.a"},
		{"a closed module gets another input", `module m {;source = "a/b/c";x = 1;}`, `module m {;source = "a/b/c";x = 2;}`, "undecided module.m"},
		{"a closed module gets another provider", `module m { source = "a/b/c" }`, `module m {;source = "a/b/c";providers = {t = t.x};}`, "undecided module.m"},
		{"a closed module gets null", `module m { source = "a/b/c" }`, `module m {;source = "a/b/c";x = null;}`, "undecided module.m"},
		{"a closed module loses a key", `module m {;source = "a/b/c";x = {a = null, b = 1};}`, `module m {;source = "a/b/c";x = {b = 1};}`, "undecided module.m"},
		{"a closed module gets another region", `provider t { region = "a" };module m { source = "a/b/c" }`, `provider t { region = "b" };module m { source = "a/b/c" }`, "undecided module.m"},
		{"a type takes keys away", `variable v { type = object({a = string, b = string}) };resource t a { for_each = var.v }`,
			`variable v { type = object({a = string}) };resource t a { for_each = var.v }`, "undecided t.a[*]"},
		{"a type gives the elements more", `variable v { type = map(object({a = string})) };resource t a { for_each = var.v }`,
			`variable v { type = map(object({a = string, b = string})) };resource t a { for_each = var.v }`, ""},
		{"one unknown is a count and then a for_each", unknown + `resource t a { count = var.v }`, unknown + `resource t a { for_each = var.v }`, "undecided t.a[*]"},
		{"a closed module gets another version", `module m { source = "a/b/c" }`, `module m {;source = "a/b/c";version = "2";}`, "undecided module.m"},
		{"a move into a closed module", `resource t a {}`, moved("t.a", "module.m.t.a") + `module m { source = "a/b/c" }`, "undecided t.a"},
		{"a stack goes", `a:: resource t a {}|||b:: resource u b {}`, `a:: resource t a {}`, "forgotten u.b"},
		{"a stack moves with its state", `a:: resource t a {};terraform {;backend s3 {;bucket = "b";key = "k";};}`,
			`b:: resource t a {};terraform {;backend s3 {;bucket = "b";key = "k";};}`, ""},
		{"the state moves", `resource t a {};terraform {;backend s3 { key = "k" };}`, `resource t a {};terraform {;backend s3 { key = "l" };}`, "undecided"},
		{"another stack's output decides the keys",
			`a:: output n { value = 2 }|||b:: data terraform_remote_state a {;backend = "local";config = {path = "../a/terraform.tfstate"};};resource t a { count = data.terraform_remote_state.a.outputs.n }`,
			`a:: output n { value = 1 }|||b:: data terraform_remote_state a {;backend = "local";config = {path = "../a/terraform.tfstate"};};resource t a { count = data.terraform_remote_state.a.outputs.n }`,
			"destroyed t.a[1]"},
		{"the state that is read comes from a variable", upstream(2, 1) + downstream(`variable v { default = "a" }`, `config = {bucket = "b", key = var.v}`),
			upstream(1, 1) + downstream(`variable v { default = "a" }`, `config = {bucket = "b", key = var.v}`), "destroyed t.a[1]"},
		{"the state that is read is not known", upstream(2, 1) + downstream(unknown, `config = {bucket = "b", key = var.v}`),
			upstream(1, 1) + downstream(unknown, `config = {bucket = "b", key = var.v}`), "undecided t.a[*]"},
		{"another output of that state changes", upstream(2, 1) + downstream(unknown, `config = {bucket = "b", key = var.v}`),
			upstream(2, 5) + downstream(unknown, `config = {bucket = "b", key = var.v}`), ""},
		{"lookup takes an output of one of several states", upstream(2, 1) + lookingUp, upstream(1, 1) + lookingUp, "undecided t.a[*]"},
		{"lookup leaves the output that changes", upstream(2, 1) + lookingUp, upstream(2, 5) + lookingUp, ""},
		{"the read has defaults", upstream(2, 1) + downstream("", `config = {bucket = "b", key = "a"};defaults = {n = 0}`),
			upstream(1, 1) + downstream("", `config = {bucket = "b", key = "a"};defaults = {n = 0}`), "undecided t.a[*]"},
		{"the read is of another workspace", upstream(2, 1) + downstream("", `config = {bucket = "b", key = "a"};workspace = "prod"`),
			upstream(1, 1) + downstream("", `config = {bucket = "b", key = "a"};workspace = "prod"`), "undecided t.a[*]"},
		{"the read is by tfe_outputs", inCloud(2), inCloud(1), "undecided t.a[*]"},
		{"the workspaces move", onS3(`key = "k"`), onS3(`key = "k";workspace_key_prefix = "envs"`), "undecided"},
		{"a variable moves the state", `variable v { default = "k" };` + onS3(`key = var.v`), `variable v { default = "l" };` + onS3(`key = var.v`), "undecided"},
		{"another unknown names the state", unknown + onS3(`key = var.v.a`), unknown + onS3(`key = var.v.b`), "undecided"},
		{"the same unknown names the state", unknown + onS3(`key = var.v.a`), unknown + onS3(`key = var.v.a`), ""},
		{"the provider gets another region", `provider t { region = "a" };resource t_r a {}`, `provider t { region = "b" };resource t_r a {}`, "undecided t_r.a"},
		{"the provider gets more", `provider t { region = "a" };resource t_r a {}`, `provider t {;region = "a";tag = "b";};resource t_r a {}`, "changed t_r.a provider"},
		{"another alias", `provider t {;alias = "x";region = "b";};resource t_r a {}`, `provider t {;alias = "x";region = "b";};resource t_r a { provider = t.x }`, "undecided t_r.a"},
		{"an alias is renamed", `provider t {;alias = "x";region = "b";};resource t_r a { provider = t.x }`,
			`provider t {;alias = "y";region = "b";};resource t_r a { provider = t.y }`, ""},
	} {
		var got []string
		for _, i := range compare(t, c.before, c.after).Instances {
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(i.Fate, " ", i.Address, " ", strings.Join(i.Arguments, " "))), " "))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, strings.Join(got, ", "), c.want)
		}
	}
}

func TestMoves(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"by values", `resource t a { x = 1 };resource t b { x = 2 }`, `resource t c { x = 2 };resource t d { x = 1 }`, "t.a t.d, t.b t.c"},
		{"never by position", `resource t a {};resource t b {}`, `resource t c {};resource t d {}`, "2 or 2"},
		{"one of two goes", `resource t a {};resource t b {}`, `resource t c {}`, "2 or 1"},
		{"by what they refer to", `resource u a {};resource u b {};resource t a { x = u.a.id };resource t b { x = u.b.id }`,
			`resource u a {};resource u b {};resource t c { x = u.b.id };resource t d { x = u.a.id }`, "t.a t.d, t.b t.c"},
		{"by their providers", `provider t { r = 1 };provider t {;alias = "w";r = 2;};resource t_r a {};resource t_r b { provider = t.w }`,
			`provider t { r = 1 };provider t {;alias = "w";r = 2;};resource t_r c { provider = t.w };resource t_r d {}`, "t_r.a t_r.d, t_r.b t_r.c"},
		{"the provider is edited too", `provider t { tags = 1 };resource t_r a {}`, `provider t { tags = 2 };resource t_r b {}`, "t_r.a t_r.b"},
		{"the providers trade names", `provider t { r = 1 };provider t {;alias = "w";r = 2;};resource t_r a {};resource t_r b { provider = t.w }`,
			`provider t { r = 2 };provider t {;alias = "w";r = 1;};resource t_r c { provider = t.w };resource t_r d {}`, "t_r.a t_r.c, t_r.b t_r.d"},
		{"to another provider", `provider t { r = 1 };provider t {;alias = "w";r = 2;};resource t_r a {}`,
			`provider t { r = 1 };provider t {;alias = "w";r = 2;};resource t_r b { provider = t.w }`, "1 or 1"},
		{"to a stack with another provider", `a:: provider t { r = 1 };resource t_r a {}`, `a:: locals {}|||b:: provider t { r = 2 };resource t_r a {}`, "1 or 1"},
		{"to an address that is taken", `resource t a { x = 1 };resource t b { x = 2 }`, `resource t b { x = 1 };resource t c { x = 2 }`, "1 or 1"},
		{"by their places in one value", `resource t a {};resource t b {};output o { value = "${t.a.id}/${t.b.id}" }`,
			`resource t c {};resource t d {};output o { value = "${t.d.id}/${t.c.id}" }`, "t.a t.d, t.b t.c"},
		{"through a data source", `resource t a {};resource t b {};data d x { y = t.a.id };output o { value = data.d.x.json }`,
			`resource t c {};resource t d {};data d z { y = t.d.id };output o { value = data.d.z.json }`, "t.a t.d, t.b t.c"},
		{"the referrers disagree", `resource t a {};resource t b {};output o { value = t.a.id };output p { value = t.a.id }`,
			`resource t c {};resource t d {};output o { value = t.c.id };output p { value = t.d.id }`, "2 or 2"},
		{"the names shift", `resource t a {};resource t b {};output o { value = t.a.id };output p { value = t.b.id }`,
			`resource t b {};resource t c {};output o { value = t.b.id };output p { value = t.c.id }`, "1 or 1"},
		{"a whole resource", `resource t a { count = 3 }`, `resource t b { count = 3 }`, "t.a t.b"},
		{"references outweigh keys", `resource t a { count = 2 };output o { value = t.a[0].id }`, `resource t b { count = 2 };output o { value = t.b[1].id }`,
			"t.a[0] t.b[1], t.a[1] t.b[0]"},
		{"look-alikes from count to for_each", `resource t a { count = 2 }`, `resource t a { for_each = {j = 1, k = 1} }`, "2 or 2"},
		{"a count grows under a new name", `resource t a { count = 2 }`, `resource t b { count = 3 }`, "2 or 3"},
		{"one key becomes a block", `resource t a { for_each = {k = 1} }`, `resource t b {}`, `t.a["k"] t.b`},
		{"the engines need no block", `resource t a {}`, `resource t a { count = 2 }`, ""},
		{"another has the claim to the first instance", `resource t a { x = 1 };resource t b { x = 0 }`, `resource t a {;count = 2;x = count.index;}`,
			"t.a t.a[1], t.b t.a[0]"},
		{"a second block makes the first needed", `resource t a { x = 0 };resource t b { x = 1 }`, `resource t a {;count = 2;x = count.index;}`,
			"t.b t.a[1], t.a t.a[0]"},
		{"unknown keys", unknown + `resource t a { for_each = var.v }`, unknown + `resource t b { for_each = var.v }`, "t.a t.b"},
		{"other unknown keys", unknown + `resource t a { count = length(var.v) }`, unknown + `resource t b { for_each = var.v }`, ""},
		{"a module call", call("a", "") + pair, call("b", "") + pair, "module.a module.b"},
		{"a module call with unknown keys", unknown + call("a", "for_each = var.v") + pair, unknown + call("b", "for_each = var.v") + pair, "module.a module.b"},
		{"a closed module", `module a { source = "a/b/c" }`, `module b { source = "a/b/c" }`, "module.a module.b"},
		{"a module gains a count", call("a", "") + pair, call("a", "count = 1") + pair, "module.a module.a[0]"},
		{"inlining", call("a", "") + pair, `resource t y {};resource t x {}`, "module.a.t.x t.x, module.a.t.y t.y"},
		{"look-alikes go with their module",
			call("a", "v = 1") + call("b", "v = 2") + `|||modules/m:: variable v {};resource u n { x = var.v };resource t x {}`,
			call("c", "v = 2") + call("d", "v = 1") + `|||modules/m:: variable v {};resource u n { x = var.v };resource t x {}`,
			"module.a module.d, module.b module.c"},
		{"what changes goes with its module",
			call("a", "v = 1") + `|||modules/m:: variable v {};resource u n { x = var.v };resource t x {}`,
			call("b", "v = 2") + `|||modules/m:: variable v {};resource u n { x = var.v };resource t x {}`, "module.a module.b"},
		{"inside a module, and its call too",
			unknown + call("a", "for_each = var.v") + `|||modules/m:: resource t x {}`, unknown + call("b", "for_each = var.v") + `|||modules/m:: resource t y {}`,
			"module.a module.b, t.x t.y in modules/m"},
		{"inside a module, for two stacks",
			`a:: module m { source = "../modules/m" }|||b:: module n { source = "../modules/m" }|||modules/m:: resource t x {}`,
			`a:: module m { source = "../modules/m" }|||b:: module n { source = "../modules/m" }|||modules/m:: resource t y {}`, "t.x t.y in modules/m"},
		{"keys that differ between the instances of a module",
			call("a", `v = "j"`) + call("b", `v = "k"`) + "|||modules/m:: variable v {};resource t x {;count = 1;x = var.v;}",
			call("a", `v = "j"`) + call("b", `v = "k"`) + "|||modules/m:: variable v {};resource t x {;for_each = toset([var.v]);x = var.v;}",
			`module.a.t.x[0] module.a.t.x["j"], module.b.t.x[0] module.b.t.x["k"]`},
		{"a changed argument, with a referrer", `resource t a {;x = 1;y = 1;};output o { value = t.a.id }`,
			`resource t b {;x = 1;y = 2;};output o { value = t.b.id }`, "t.a t.b"},
		{"a changed argument, with none", `resource t a {;x = 1;y = 1;}`, `resource t b {;x = 1;y = 2;}`, "1 or 1"},
		{"a like thing for another parent", `resource u a {};resource u b {};resource t a {;x = 1;y = u.a.id;};output o { value = t.a.id }`,
			`resource u a {};resource u b {};resource t b {;x = 1;y = u.b.id;};output o { value = t.b.id }`, ""},
		{"another thing in the same role", `resource t a { x = 1 };output o { value = t.a.id }`, `resource t b { x = 2 };output o { value = t.b.id }`, ""},
		{"renamed again", moved("t.a", "t.b") + `resource t b {}`, moved("t.a", "t.b") + `resource t c {}`, "t.b t.c"},
		{"an earlier block ends there", moved("t.a", "t.b") + `resource t b {}`, moved("t.a", "t.c") + `resource t c {}`, "1 or 1"},
		{"renamed back", moved("t.a", "t.b") + `resource t b {}`, moved("t.a", "t.b") + `resource t a {}`, "1 or 1"},
		{"a move that falls short", `resource t a { for_each = {k = 1} }`, moved("t.a", "t.b") + `resource t b {}`, `t.b["k"] t.b`},
		{"it is forgotten on purpose", `resource t a {}`, `resource t b {};removed {;from = t.a;lifecycle { destroy = false };}`, ""},
	} {
		result := compare(t, c.before, c.after)
		var got []string
		for _, move := range result.Moves {
			got = append(got, strings.TrimSuffix(move.From+" "+move.To+" in "+move.Dir, " in ."))
		}
		for _, q := range result.Questions {
			got = append(got, fmt.Sprint(len(q.Old), " or ", len(q.New)))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, strings.Join(got, ", "), c.want)
		}
	}
}

func BenchmarkRenameOfLookAlikes(b *testing.B) {
	config := func(name string) string {
		return fmt.Sprintf(`resource t %s { count = 5000 };resource u all {;count = 5000;x = t.%[1]s[count.index].id;}`, name)
	}
	before, after := rootsOf(b, config("a")), rootsOf(b, config("b"))
	for b.Loop() {
		if result, err := Compare(before, after, func(string) bool { return true }); err != nil || len(result.Moves) != 1 {
			b.Fatal(err, result.Moves)
		}
	}
}
