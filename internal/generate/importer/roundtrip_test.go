package importer

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

var (
	firstSeed = flag.Int("seed", 0, "the seed of the first generated configuration")
	howMany   = flag.Int("configurations", 40, "how many configurations to generate for a round trip")
)

// A module is the files of one directory, by name.
type module = map[string][]byte

// roundTrip imports files, vets the Go, and returns the directories before and after synthesis.
func roundTrip(t *testing.T, files configuration) (before, after map[string]module) {
	return roundTripWith(t, files, Options{})
}

func roundTripWith(t *testing.T, files configuration, options Options) (before, after map[string]module) {
	root := t.TempDir()
	writeFiles(t, root, files)
	options.Options, options.Dir, options.NoVerify = bundledOnly(t), root, true
	report, err := Import(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Failures) > 0 {
		t.Fatal(strings.Join(report.Failures, "\n"))
	}
	result, err := program.Run(t.Context(), report.Project, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	vet := exec.CommandContext(t.Context(), "go", "vet", "-trimpath", "./...")
	vet.Dir = report.Project
	if output, err := vet.CombinedOutput(); err != nil {
		t.Errorf("go vet: %v\n%s", err, output)
	}

	before, after = map[string]module{}, map[string]module{}
	for _, stack := range result.Stacks {
		before[stack.Dir], after[stack.Dir] = module{}, module{}
		for _, f := range stack.Files {
			after[stack.Dir][f.Name] = bytes.TrimPrefix(f.Content, []byte(bundle.Header))
		}
	}
	for name, text := range files {
		before[path.Dir(name)][path.Base(name)] = []byte(text)
	}
	return before, after
}

// TestGeneratedRoundTrip puts many configurations in one tree, so that one build serves them all.
func TestGeneratedRoundTrip(t *testing.T) {
	files := configuration{}
	for seed := *firstSeed; seed < *firstSeed+*howMany; seed++ {
		dir, pure := fmt.Sprint("full", seed), seed%4 == 0
		if pure {
			dir = fmt.Sprint("pure", seed)
		}
		for name, text := range configurations(pure).Example(seed) {
			files[path.Join(dir, name)] = text
		}
	}
	before, after := roundTrip(t, files)
	dirs := slices.Sorted(maps.Keys(before))
	for _, dir := range dirs {
		checkSameMeaning(t, dir, before[dir], after[dir])
		checkSameComments(t, dir, before[dir], after[dir])
	}

	dirs = slices.DeleteFunc(dirs, func(dir string) bool { return !strings.HasPrefix(dir, "pure") })
	t.Run("hcl", func(t *testing.T) {
		for _, dir := range dirs {
			names := valueNames(t, before[dir])
			if want, got := evaluate(t, before[dir], names), evaluate(t, after[dir], names); !got.RawEquals(want) {
				t.Errorf("%s: %s are %#v, want %#v", dir, names, got, want)
			}
		}
	})
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		for _, dir := range dirs {
			names := valueNames(t, before[dir])
			if want, got := console(t, e, before[dir], names), console(t, e, after[dir], names); got != want {
				t.Errorf("%s: %s are %s, want %s", dir, names, got, want)
			}
		}
	})
}

func checkSameMeaning(t *testing.T, dir string, before, after module) {
	if changes, err := meaning.Compare(before, after); err != nil || len(changes) > 0 {
		t.Errorf("%s: the meaning changed: %v %v", dir, err, changes)
	}
	for name, text := range after {
		if formatted := hclwrite.Format(text); !bytes.Equal(formatted, text) {
			t.Errorf("%s/%s: fmt would change\n%s", dir, name, text)
		}
	}
}

func checkSameComments(t *testing.T, dir string, before, after module) {
	for name, text := range before {
		lost, added := hcltest.Comments(text), []string{}
		for _, comment := range hcltest.Comments(after[name]) {
			if i := slices.Index(lost, comment); i >= 0 {
				lost = slices.Delete(lost, i, i+1)
			} else {
				added = append(added, comment)
			}
		}
		if len(lost)+len(added) > 0 {
			t.Errorf("%s/%s: lost the comments %q, and added %q:\n%s", dir, name, lost, added, text)
		}
	}
}

// valueNames lists the variables and locals of a directory.
func valueNames(t *testing.T, files module) (names []string) {
	blocks, err := meaning.Compare(nil, files)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range blocks {
		if block := change.Block(); block.Type != "output" {
			names = append(names, block.Address)
		}
	}
	return names
}

func evaluate(t *testing.T, files module, names []string) cty.Value {
	d, problems := model.Parse(".", files, nil)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	loader := load.Loader{Built: func(string) *model.Directory { return d }}
	root := expand.New(loader.Tree("."), expand.Options{}).Root()
	values := make([]cty.Value, len(names))
	for i, name := range names {
		value := root.Value(root.Module.Lookup(name))
		values[i] = eval.Plain(value)
		if !value.IsWhollyKnown() {
			t.Errorf("%s depends on %s\n%s", name, eval.Why(value), files)
			values[i] = cty.False
		}
	}
	return cty.TupleVal(values)
}

// console returns what an engine prints for some values, which shows their types too.
func console(t *testing.T, e *engine.Engine, files module, names []string) string {
	cmd := exec.CommandContext(t.Context(), e.Path, "console", "-no-color")
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "CHECKPOINT_DISABLE=1")
	cmd.Stdin = strings.NewReader("[" + strings.Join(names, ", ") + "]\n")
	for name, text := range files {
		writeFiles(t, cmd.Dir, configuration{name: string(text)})
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "Error") {
		t.Errorf("%v\n%s", err, &stderr)
	}
	return string(output)
}
