package outdir

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
)

// Between these two programs, blocks move between files and between stacks.
var (
	oldProgram = tree{
		"a.tf": gen("one\ntwo"), "b.tf": gen("three"), "c.tf": gen("four"),
		"dropped/x.tf": gen("x"), "dropped/y.tf": gen("y"),
		"env/a.tf": "-> ../a.tf\n" + gen("one\ntwo"), "env/b.tf": "-> ../b.tf\n" + gen("three"),
	}
	newProgram = tree{
		"a.tf": gen("one"), "b.tf": gen("two\nthree"), "d.tf": gen("four"),
		"added/x.tf": gen("x"), "added/y.tf": gen("y"),
		"env/a.tf": "-> ../a.tf\n" + gen("one"), "env/b.tf": "-> ../b.tf\n" + gen("two\nthree"),
	}
)

// TestMain doubles as a synth that is killed after a given step.
func TestMain(m *testing.M) {
	root := os.Getenv("KILLED_SYNTH_ROOT")
	if root == "" {
		os.Exit(m.Run())
	}
	steps, _ := strconv.Atoi(os.Getenv("KILLED_SYNTH_STEPS"))
	afterStep = func() error {
		if steps--; steps == 0 {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
		return nil
	}
	if _, err := Write(newProgram.bundle(), Options{Project: filepath.Join(root, "tfgo"), Root: root}); err != nil {
		fmt.Println(err)
	}
}

// loaded returns what an engine would read in dir, through links.
func (files tree) loaded(dir string) tree {
	loaded := tree{}
	for name, content := range files {
		if path.Dir(name) != dir || !isNative(path.Base(name)) {
			continue
		}
		if link, ok := strings.CutPrefix(content, "-> "); ok {
			target, _, _ := strings.Cut(link, "\n")
			content = files[path.Join(dir, target)]
		}
		loaded[name] = content
	}
	return loaded
}

// expectWhole checks that the directories with no guard are all old or all new.
func (s site) expectWhole() {
	s.Helper()
	files := s.read()
	allOld, allNew := true, true
	for _, dir := range []string{".", "dropped", "added", "env"} {
		if files[path.Join(dir, guardName)] != guardText {
			allOld = allOld && maps.Equal(files.loaded(dir), oldProgram.loaded(dir))
			allNew = allNew && maps.Equal(files.loaded(dir), newProgram.loaded(dir))
		}
	}
	if !allOld && !allNew {
		s.Fatalf("an engine could load a mix of old and new: %q", files)
	}
}

func (s site) expectProgram(program tree) {
	s.Helper()
	want := maps.Clone(program)
	for name, content := range want {
		if strings.HasPrefix(content, "-> ") {
			want[name], _, _ = strings.Cut(content, "\n")
		}
	}
	s.expect(want)
}

func TestKilledAtEveryStep(t *testing.T) {
	for _, next := range []tree{newProgram, oldProgram, {"z.tf": gen("z")}} {
		for steps := 1; ; steps++ {
			s := newSite(t)
			s.write(oldProgram)
			synth := exec.Command(os.Args[0])
			synth.Env = append(os.Environ(), "KILLED_SYNTH_ROOT="+s.Root, "KILLED_SYNTH_STEPS="+strconv.Itoa(steps))
			output, killed := synth.CombinedOutput()
			if len(output) > 0 {
				t.Fatalf("step %d: %s", steps, output)
			}
			s.expectWhole()

			// Whatever the program has become, the next synth needs no --force.
			s.write(next)
			s.expectProgram(next)
			if killed == nil {
				if steps < 15 {
					t.Fatalf("the write had only %d steps", steps)
				}
				break
			}
		}
	}
}

func TestDiskFullAtEveryStep(t *testing.T) {
	original := afterStep
	defer func() { afterStep = original }()
	undone := 0
	for steps := 1; ; steps++ {
		s := newSite(t)
		s.write(oldProgram)
		left := steps
		afterStep = func() error {
			if left--; left == 0 {
				return syscall.ENOSPC
			}
			return nil
		}
		_, err := Write(newProgram.bundle(), s.Options)
		afterStep = original
		if err == nil {
			break
		}
		s.expectWhole()
		if strings.Contains(err.Error(), "no generated file was changed") {
			undone++
			s.expectProgram(oldProgram)
			if _, err := os.Stat(filepath.Join(s.Root, "added")); err == nil {
				t.Errorf("step %d: an empty directory remains", steps)
			}
		}
		s.write(newProgram)
		s.expectProgram(newProgram)
	}
	if want := 4 + 5; undone != want { // the guards and the new files, which are all that take space
		t.Errorf("%d failures were undone, want %d", undone, want)
	}
}

func TestConcurrentWrites(t *testing.T) {
	s := newSite(t)
	var writers sync.WaitGroup
	for _, program := range []tree{oldProgram, newProgram, oldProgram, newProgram} {
		writers.Go(func() {
			for range 10 {
				if _, err := Write(program.bundle(), s.Options); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if _, isNew := s.read()["d.tf"]; isNew {
		s.expectProgram(newProgram)
	} else {
		s.expectProgram(oldProgram)
	}
}

func TestEnginesRefuseAGuardedDirectory(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		s := newSite(t)
		s.put(tree{guardName: guardText, "main.tf": gen(`output "a" { value = 1 }`)})
		apply := exec.Command(e.Path, "-chdir="+s.Root, "apply", "-auto-approve", "-no-color")
		if output, err := apply.CombinedOutput(); err == nil || !strings.Contains(string(output), guardText) {
			t.Errorf("got %v:\n%s", err, output)
		}
	})
}
