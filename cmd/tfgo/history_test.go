package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

var (
	historySeeds = flag.Int("history.seeds", 1, "how many random histories of each kind TestRandomHistories plays")
	historySteps = flag.Int("history.steps", 40, "the length of each")
)

// Most edits of this program are edits of its table, which need no new build.
const historyProgram = `package main

import (
	"os"
	"strings"

	"github.com/tfgo-dev/tfgo/synth"
)

const description = "v0"

func main() {
	table, err := os.ReadFile("table.txt")
	if err != nil {
		panic(err)
	}
	stack := synth.NewStack(".")
	for line := range strings.Lines(string(table)) {
		if row := strings.Fields(line); len(row) == 3 {
			synth.Output(stack.File(row[0]), row[1], synth.OutputArgs{Description: description, Value: row[2]})
		}
	}
	synth.Main(stack)
}
`

// The first row of each file stays. The others come, change and go.
const historyTable = "a.tf a0 v0\n\na.tf a1 v0\n\na.tf a2\n\na.tf a3 v0\n\nb.tf b0 v0\n\nb.tf b1\n\nb.tf b2 v0\n"

// TestRandomHistories drives a project in git through random steps. No hand edit
// may be lost, and a history with none may not stop.
func TestRandomHistories(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	env := append(os.Environ(), sharedEnv(t)...)
	for seed := range *historySeeds {
		for _, handEdits := range []bool{false, true} {
			t.Run(fmt.Sprintf("seed %d, hand edits %t", seed, handEdits), func(t *testing.T) {
				t.Parallel()
				w := newWalk(t, env, seed)
				w.handEdits = handEdits
				steps := []func(){
					w.editTable, w.editTable, w.editTable, w.editGo, w.synth, w.synth, w.stage, w.commit, w.commitApart,
					w.branch, w.branch, w.merge, w.merge, w.rebase, w.stash, w.clone, w.killSynth, w.synthTwice,
				}
				if handEdits {
					steps = append(steps, w.editByHand, w.editByHand, w.discardEdits)
				}
				for range *historySteps {
					pick(w, steps)()
				}
				w.synth()
				t.Logf("%d synths went ahead, and %d stopped", w.written, w.stopped)
			})
		}
	}
}

// A walk is one random history.
type walk struct {
	*testing.T
	random    *rand.Rand
	env       []string
	dir       string
	handEdits bool
	diary     []string // the steps so far, for a failure

	lastValue        int  // every edit brings a new value
	stale            bool // the program has changed since it last ran
	written, stopped int
}

var branches = []string{"main", "left", "right"}

func newWalk(t *testing.T, env []string, seed int) *walk {
	w := &walk{T: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), dir: t.TempDir()}
	w.env = slices.Concat(env, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull})
	repo, err := filepath.Abs("../..")
	w.check(err)
	w.check(writeProject(filepath.Join(w.dir, "tfgo"), repo))
	w.write("tfgo/main.go", historyProgram)
	w.write("tfgo/table.txt", historyTable)
	w.git("init", "--initial-branch=main")
	w.check(outcome(w.command("tfgo", "synth")))
	w.commit()
	w.git("branch", "left")
	w.git("branch", "right")
	return w
}

func pick[T any](w *walk, choices []T) T { return choices[w.random.IntN(len(choices))] }

func (w *walk) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatalf("%v\nafter these steps:\n%s", err, strings.Join(w.diary, "\n"))
	}
}

func (w *walk) read(name string) string {
	content, err := os.ReadFile(filepath.Join(w.dir, name))
	w.check(err)
	return string(content)
}

func (w *walk) write(name, content string) {
	w.check(os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o666))
}

func (w *walk) command(words ...string) *exec.Cmd {
	w.diary = append(w.diary, strings.Join(words, " "))
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = w.dir
	cmd.Env = w.env
	return cmd
}

func outcome(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", cmd.Args, err, output)
	}
	return nil
}

func (w *walk) tryGit(args ...string) error {
	return outcome(w.command(append([]string{"git"}, args...)...))
}

func (w *walk) git(args ...string) { w.check(w.tryGit(args...)) }

func (w *walk) newValue(prefix string) string {
	w.lastValue++
	return fmt.Sprint(prefix, w.lastValue)
}

func (w *walk) editTable() {
	name := pick(w, []string{"a1", "a2", "a3", "b1", "b2"})
	row := name + pick(w, []string{"", w.newValue(" v"), w.newValue(" v")})
	w.diary = append(w.diary, "set "+row)
	w.write("tfgo/table.txt", regexp.MustCompile(name+".*").ReplaceAllString(w.read("tfgo/table.txt"), row))
	w.stale = true
}

func (w *walk) editGo() {
	value := w.newValue("v")
	w.diary = append(w.diary, "set the description "+value)
	w.write("tfgo/main.go", regexp.MustCompile(`"v\d+"`).ReplaceAllString(w.read("tfgo/main.go"), `"`+value+`"`))
	w.stale = true
}

func (w *walk) editByHand() {
	name := pick(w, []string{"a.tf", "b.tf"})
	text := w.read(name)
	value := w.newValue("hand")
	w.diary = append(w.diary, "write "+value+" in "+name)
	w.write(name, pick(w, []string{
		text + "# " + value + "\n",
		text + "\noutput \"" + value + "\" { value = 1 }\n",
		strings.Replace(text, `= "`, `= "`+value+" ", 1),
	}))
}

func (w *walk) discardEdits() {
	w.check(outcome(w.command("tfgo", "synth", "--force")))
	w.stale = false
}

var handMark = regexp.MustCompile(`hand\d+`)

// guard fails if an action loses a hand edit that is on disk.
func (w *walk) guard(action func()) {
	marks := func() []string { return handMark.FindAllString(w.read("a.tf")+w.read("b.tf"), -1) }
	before := marks()
	action()
	if after := marks(); !slices.Equal(before, after) {
		w.check(fmt.Errorf("the hand edits %v became %v", before, after))
	}
}

// judge takes the outcome of a synth.
func (w *walk) judge(err error) {
	if err == nil {
		w.written++
		w.stale = false
		return
	}
	w.stopped++
	if !w.handEdits || !strings.Contains(err.Error(), "edited by hand") {
		w.check(err)
	}
}

func (w *walk) synth() {
	words := pick(w, [][]string{{"tfgo", "synth"}, {"tfgo", "synth"}, {"go", "-C", "tfgo", "run", "-trimpath", "."}})
	w.guard(func() { w.judge(outcome(w.command(words...))) })
}

func (w *walk) synthTwice() {
	w.guard(func() {
		var outcomes [2]error
		var running sync.WaitGroup
		for i := range outcomes {
			cmd := w.command("tfgo", "synth")
			running.Go(func() { outcomes[i] = outcome(cmd) })
		}
		running.Wait()
		w.judge(outcomes[0])
		w.judge(outcomes[1])
	})
}

// killSynth kills a synth while it changes both files, if it is quick enough.
func (w *walk) killSynth() {
	w.editGo()
	w.guard(func() {
		cmd := w.command("tfgo", "synth")
		w.diary = append(w.diary, "kill it")
		w.check(cmd.Start())
		ended := make(chan error)
		go func() { ended <- cmd.Wait() }()
		for {
			select {
			case <-ended:
				return
			case <-time.After(100 * time.Microsecond):
			}
			if _, err := os.Stat(filepath.Join(w.dir, bundle.GuardName)); err == nil {
				_ = cmd.Process.Kill() // it may have ended
			}
		}
	})
}

// settle synthesizes if the files on disk are from a program that was changed
// again before it was committed. No other checkout could tell them from an edit.
func (w *walk) settle() {
	_, err := os.Stat(filepath.Join(w.dir, bundle.GuardName))
	if err == nil || w.stale && w.tryGit("diff", "--quiet", "HEAD", "--", "*.tf") != nil {
		w.synth()
	}
}

func (w *walk) stage() {
	w.settle()
	w.git("add", "-A")
}

func (w *walk) commit() {
	w.stage()
	w.git("commit", "--allow-empty", "-m", w.newValue("commit "))
}

func (w *walk) commitApart() {
	w.stage()
	w.git("commit", "--allow-empty", "-m", w.newValue("half "), "--", pick(w, []string{"tfgo", "*.tf"}))
	w.commit()
}

func (w *walk) branch() {
	w.commit()
	w.git("checkout", pick(w, branches))
	w.stale = true
}

// merge resolves a conflict in the Go, and leaves the .tf files to synth.
func (w *walk) merge() {
	w.commit()
	err := w.tryGit("merge", "--no-edit", pick(w, branches))
	w.stale = true
	if err != nil {
		w.git("checkout", pick(w, []string{"--ours", "--theirs"}), "tfgo")
		w.synth()
		w.commit()
	}
}

// rebase synthesizes afterwards, since only this checkout knows the commits that were joined.
func (w *walk) rebase() {
	w.commit()
	if w.tryGit("rebase", pick(w, branches)) != nil {
		w.git("rebase", "--abort")
		return
	}
	w.synth()
}

func (w *walk) stash() {
	w.editTable()
	w.settle()
	w.git("stash", "--include-untracked")
	w.synth()
	w.git("reset", "--hard")
	_ = w.tryGit("stash", "pop") // an edit may have changed nothing
	w.stale = true
}

func (w *walk) clone() {
	w.commit()
	clone := w.TempDir()
	w.git("clone", ".", clone)
	w.dir = clone
	for _, branch := range branches {
		_ = w.tryGit("branch", branch, "origin/"+branch) // one exists already
	}
	w.stale = true
}
