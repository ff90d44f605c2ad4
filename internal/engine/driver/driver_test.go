package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// newJob returns a job whose output root is the working directory.
func newJob(t testing.TB, stacks ...bundle.Stack) Job {
	root := t.TempDir()
	t.Chdir(root)
	return Job{
		Engine:  &engine.Engine{Name: engine.OpenTofu},
		Project: &config.Config{Dir: filepath.Join(root, "tfgo"), Output: ".."},
		Bundle:  &bundle.Bundle{Stacks: stacks},
	}
}

func TestPrepare(t *testing.T) {
	job := newJob(t,
		bundle.Stack{Dir: "app", Calls: []string{"modules/dns"}, Reads: []string{"elsewhere"}},
		bundle.Stack{Dir: "modules/dns", Reads: []string{"db"}},
		bundle.Stack{Dir: "db", Reads: []string{"net"}},
		bundle.Stack{Dir: "net"},
	)
	for line, want := range map[string]string{
		"plan ./net/ -out db":              "[net] [-out db]",
		"plan -var app db -lock=false":     "[db] [-var app -lock=false]",
		"apply db next.plan -auto-approve": "[db] [-auto-approve next.plan]",
		"output app -raw -- db":            "[app] [-raw db]",
		"validate modules/dns":             "[modules/dns] []",
		"apply --all":                      "[net db app] []",
		"destroy --all":                    "[app db net] []",
		"apply --all -destroy":             "[app db net] [-destroy]",
		"apply --all -destroy=false":       "[net db app] [-destroy=false]",
		"apply --all -destroy=0":           "[net db app] [-destroy=0]",
		"plan --all db":                    "name stacks or use --all, not both",
		"apply app net -- -destroy":        "[app net] [-destroy]",
		"output app net":                   "[net app] []",
		"output app net name":              "[net app] [name]",
		"plan ... -- -new value":           "[net db app] [-new value]",
		"destroy prod":                     `there is no stack "prod"; the stacks are: app, db, net`,
		"apply":                            "the project has several stacks; name one, as in `tfgo apply app`, or use --all. The stacks are: app, db, net",
	} {
		words := strings.Fields(strings.Replace(line, " --all", "", 1))
		job.Command, job.Args, job.All = words[0], words[1:], strings.Contains(line, "--all")
		run, err := job.Prepare()
		got := fmt.Sprint(err)
		if err == nil {
			o := run.looseOrder()
			if run.job.Command == "destroy" || run.understood.isSet("destroy") {
				o = o.reversed()
			}
			got = fmt.Sprint(o.stacks, run.args.words())
		}
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", line, got, want)
		}
	}
}

func TestADirectoryOfSharedFilesIsNotRun(t *testing.T) {
	job := newJob(t,
		bundle.Stack{Dir: "shared", Files: []bundle.File{{Name: "backend.tf"}}},
		bundle.Stack{Dir: "emptied", Files: []bundle.File{{Name: "versions.tf"}, {Name: "main.tf"}}},
		bundle.Stack{Dir: "prod", Files: []bundle.File{{Name: "main.tf"}}, Blocks: []bundle.Block{{Type: "resource"}}},
		bundle.Stack{Dir: "dev", Files: []bundle.File{
			{Name: "backend.tf", Link: "../shared/backend.tf"},
			{Name: "versions.tf", Link: "../emptied/versions.tf"},
			{Name: "main.tf", Link: "../prod/main.tf"},
		}},
	)
	job.Command, job.All = "apply", true
	expectStacks(t, job, "[emptied prod dev]")
	touch(t, "shared/hand.tf")
	expectStacks(t, job, "[shared emptied prod dev]")
}

func TestTheOnlyStackIsNotRunFromOtherTerraform(t *testing.T) {
	const refusal = "this directory is not a stack of the project; run the engine here yourself, or name one of the stacks: prod"
	for file, want := range map[string]string{
		"legacy/main.tf":              refusal,
		"dropped/terraform.tfstate":   refusal,
		"dropped/.terraform.lock.hcl": refusal,
		"main.tf":                     "[prod]",
		"tfgo/main.go":                "[prod]",
		"modules/dns/main.tf":         "[prod]",
	} {
		job := newJob(t, bundle.Stack{Dir: "prod", Calls: []string{"modules/dns"}}, bundle.Stack{Dir: "modules/dns"})
		touch(t, file)
		t.Chdir(filepath.Dir(file))
		job.Command = "destroy"
		expectStacks(t, job, want)
		job.Args = []string{"prod"}
		expectStacks(t, job, "[prod]")
	}
}

// expectStacks checks the stacks that a job would run, or its error.
func expectStacks(t *testing.T, job Job, want string) {
	t.Helper()
	run, err := job.Prepare()
	got := fmt.Sprint(err)
	if err == nil {
		got = fmt.Sprint(run.chosen)
	}
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func touch(t *testing.T, name string) {
	t.Helper()
	if err := os.CopyFS(".", fstest.MapFS{name: {}}); err != nil {
		t.Fatal(err)
	}
}

func TestStacksInACycleHaveNoOrder(t *testing.T) {
	job := newJob(t, bundle.Stack{Dir: "a", Reads: []string{"b"}}, bundle.Stack{Dir: "b", Reads: []string{"a"}})
	job.All = true
	run, _ := job.Prepare()
	if _, err := run.Levels(); err == nil || !strings.Contains(err.Error(), "a -> b -> a") {
		t.Errorf("got %v", err)
	}
}

func TestAnnotator(t *testing.T) {
	origins := []bundle.Origin{{Line: 3, Go: bundle.Position{File: "a.go", Line: 10}}, {Line: 7, Go: bundle.Position{File: "a.go", Line: 20}}}
	job := newJob(t, bundle.Stack{Dir: "modules/my dns", Files: []bundle.File{{Name: "main.tf", Origins: origins}}})
	want := "\x1b[31m│\x1b[0m \x1b[0m  on ../modules/my dns/main.tf line 6, in output \"a\": (from tfgo/a.go:10)\r\n" +
		"  on ../modules/my dns/main.tf line 7: (from tfgo/a.go:20)\n" +
		"  on ../modules/my dns/main.tf line 1:\n" +
		"  on ../modules/my dns/hand.tf line 7:\n" +
		"  on main.tf line 7:\nno newline"
	var got strings.Builder
	run, _ := job.newRun()
	a := &annotator{out: &got, run: run, stack: "app"}
	for _, b := range []byte(strings.NewReplacer(" (from tfgo/a.go:10)", "", " (from tfgo/a.go:20)", "").Replace(want)) {
		if _, err := a.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if err := a.flush(); err != nil || filepath.ToSlash(got.String()) != want {
		t.Errorf("got %q, %v", &got, err)
	}
}

func TestFingerprintChangesOnlyWithWhatInitReads(t *testing.T) {
	run, _ := newJob(t).newRun()
	touch(t, "child/empty.tf")
	last := run.initNeeds(".").fingerprint()
	for _, edit := range []struct {
		file, content string
		needsInit     bool
	}{
		{"a.tf", `resource "random_id" "a" {}`, true},
		{"a.tf", `resource "random_pet" "b" { length = 1 }`, false},
		{"b.tf", `output "x" { value = 1 }`, false},
		{"b.tf", "terraform {\n backend \"local\" {}\n}", true},
		{"c.tf", "module \"m\" {\n source = \"./child\"\n}", true},
		{"c.tf", "module \"m\" {\n source = \"./child\"\n size = 2\n}", false},
		{"child/a.tf", `data "local_file" "a" {}`, true},
		{"e.tf", "import {\n to = time_static.a\n}", true},
		{"e.tf", "import {\n to = time_static.b\n}", false},
		{"d.tf.json", `{"provider": {"tls": {}}}`, true},
		{"a.tftest.hcl", `run "a" {}`, false},
		{"a.tftest.hcl", `mock_provider "aws" {}`, true},
		{".terraform.lock.hcl", "# changed", true},
		{"child/loop.tf", `module "up" { source = "../" }`, true},
	} {
		if err := os.WriteFile(edit.file, []byte(edit.content+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		now := run.initNeeds(".").fingerprint()
		if (now != last) != edit.needsInit {
			t.Errorf("%s with %s: needs init = %t", edit.file, edit.content, now != last)
		}
		last = now
	}
}
