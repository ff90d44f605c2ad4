package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
)

var (
	refactorFirst = flag.Int("refactor.first", 0, "the first seed of TestRandomRefactorings")
	refactorRuns  = flag.Int("refactor.runs", 4, "how many refactorings it makes, in the two engines by turns")
)

// The program declares the blocks of its table, so a refactoring needs no new build.
const refactorProgram = `package main

import (
	"encoding/json"
	"os"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func main() {
	var blocks []struct {
		Dir, Kind string
		Labels    []string
		Arguments map[string]string
	}
	table, _ := os.ReadFile("table.json")
	if err := json.Unmarshal(table, &blocks); err != nil {
		panic(err)
	}
	var stacks []*synth.Stack
	files := map[string]*synth.File{}
	for _, block := range blocks {
		if files[block.Dir] == nil {
			stack := synth.NewStack(block.Dir)
			stacks, files[block.Dir] = append(stacks, stack), stack.File("main.tf")
		}
		body := tf.Body{}
		for name, value := range block.Arguments {
			body[name] = tf.Raw(value)
		}
		if block.Kind == "local" {
			synth.Local(files[block.Dir], block.Labels[0], body["value"])
		} else {
			synth.Block(files[block.Dir], block.Kind, block.Labels, body)
		}
	}
	synth.Main(stacks...)
}
`

// TestRandomRefactorings applies a configuration, refactors it in several ways at
// once and runs tfgo moves. Whenever --keeps-state then passes, the plan has to be
// empty and every output has to keep its value. Every tenth run also deletes
// resources, and then it must not pass.
func TestRandomRefactorings(t *testing.T) {
	env := append(os.Environ(), sharedEnv(t)...)
	env = append(env, "GIT_CONFIG_GLOBAL="+os.DevNull)
	kept, refused := 0, 0
	for seed := *refactorFirst; seed < *refactorFirst+*refactorRuns; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := &refactoring{T: t, env: env, dir: t.TempDir(), design: newDesign(seed)}
			r.engine = enginetest.Require(t, []string{engine.OpenTofu, engine.Terraform}[seed%2])
			if r.play(seed%10 == 3) {
				kept++
			} else {
				refused++
			}
		})
	}
	t.Logf("--keeps-state passed %d times, and failed %d times", kept, refused)
	if kept == 0 && refused > 2 {
		t.Error("no refactoring kept the state")
	}
}

type refactoring struct {
	*testing.T
	env    []string
	dir    string
	engine *engine.Engine
	design *design
}

// play reports whether --keeps-state passed.
func (r *refactoring) play(deletes bool) bool {
	repo, err := filepath.Abs("../..")
	r.check(err)
	r.check(writeProject(filepath.Join(r.dir, "tfgo"), repo))
	r.write("tfgo/main.go", []byte(refactorProgram))
	r.write(".gitignore", []byte(".terraform*\n*.tfstate*\n/out/\n"))
	r.writeTable()
	r.run("git", "init")
	r.run("tfgo", "synth")
	r.run(r.engine.Path, "init")
	r.run(r.engine.Path, "apply", "-auto-approve")
	r.run("git", "add", "--all")
	r.run("git", "commit", "-m", "before")

	for range 3 + r.design.random.IntN(4) {
		r.Log(r.design.refactor())
	}
	if deletes {
		r.design.drop()
	}
	r.writeTable()
	_, isSettled := r.try("tfgo", "moves")
	verdict, isKept := r.try("tfgo", "diff", "--keeps-state")
	if !isKept {
		r.Logf("deletes %t, settled %t:\n%s", deletes, isSettled, verdict)
		if !deletes && isSettled {
			r.Error("tfgo moves left nothing to do, and yet something is lost")
		}
		return false
	}
	if deletes {
		r.Fatalf("resources are deleted, and tfgo says:\n%s", verdict)
	}
	r.run(r.engine.Path, "get")
	r.run(r.engine.Path, "plan", "-out=.terraform/plan")
	r.checkEmpty(r.run(r.engine.Path, "show", "-json", ".terraform/plan"))
	return true
}

func (r *refactoring) checkEmpty(planJSON string) {
	var plan tfjson.Plan
	r.check(json.Unmarshal([]byte(planJSON), &plan))
	for _, change := range plan.ResourceChanges {
		if !change.Change.Actions.NoOp() {
			r.Errorf("%s, which was %q: %v", change.Address, change.PreviousAddress, change.Change.Actions)
		}
	}
	for name, change := range plan.OutputChanges {
		if !change.Actions.NoOp() {
			r.Errorf("the output %s goes from %v to %v", name, change.Before, change.After)
		}
	}
	if len(plan.ResourceChanges) == 0 {
		r.Error("the plan lists no resource")
	}
}

func (r *refactoring) writeTable() {
	table, err := json.Marshal(r.design.blocks())
	r.check(err)
	r.write("tfgo/table.json", table)
}

func (r *refactoring) write(name string, content []byte) {
	r.check(os.WriteFile(filepath.Join(r.dir, name), content, 0o666))
}

func (r *refactoring) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// try runs a command that may exit with 2, and reports whether it exited with 0.
func (r *refactoring) try(program string, args ...string) (output string, ok bool) {
	r.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(r.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = r.dir, r.env, &stdout, &stderr
	err := cmd.Run()
	if exit, failed := errors.AsType[*exec.ExitError](err); err != nil && (!failed || exit.ExitCode() != 2) {
		r.Fatalf("%s %v: %v\n%s%s", program, args, err, &stdout, &stderr)
	}
	if program == "tfgo" && args[0] == "moves" {
		r.Log("tfgo moves:\n" + stdout.String())
	}
	return stdout.String(), err == nil
}

func (r *refactoring) run(program string, args ...string) string {
	r.Helper()
	output, ok := r.try(program, args...)
	if !ok {
		r.Fatalf("%s %v exits with 2:\n%s", program, args, output)
	}
	return output
}
