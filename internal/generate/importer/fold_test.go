package importer

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

var (
	shortString = regexp.MustCompile(`= "[a-z]{1,3}"`)
	topLevel    = regexp.MustCompile(`(?m)^(resource|output) "`)
)

// environments returns three copies of a configuration, which differ in some
// strings. One also has blocks of its own among the others.
func environments(files configuration, parent string) configuration {
	all := configuration{}
	for name, text := range files {
		for _, env := range []string{"dev", "stage", "prod"} {
			n := 0
			changed := shortString.ReplaceAllStringFunc(text, func(argument string) string {
				if n++; n%2 == 0 {
					return argument
				}
				return strings.TrimSuffix(argument, `"`) + env + `"`
			})
			if env == "prod" && path.Base(name) == "main.tf" && !strings.Contains(text, "<<") && !strings.Contains(text, "/*") {
				changed = topLevel.ReplaceAllStringFunc(changed, func(start string) string {
					n++
					return fmt.Sprintf("output \"own%d\" {\n  value = 1\n}\n\n%s", n, start)
				})
			}
			all[path.Join(parent, env, name)] = changed
		}
	}
	return all
}

func TestFoldedGoTypeChecks(t *testing.T) {
	c := newChecker(t)
	c.fold = true
	runs, folded := 0, 0
	hcltest.Check(t, 60, func(rt *rapid.T) {
		files := environments(configurations(false).Draw(rt, "configuration"), ".")
		tr := c.check(t, rt, files)
		if refused := tr.failures(); len(refused) > 0 {
			rt.Fatalf("%v\n%s", refused, files)
		}
		runs++
		folded += min(1, len(tr.shared))
	})
	if folded < runs/2 {
		t.Errorf("only %d of %d were folded", folded, runs)
	}
}

func TestFoldedRoundTrip(t *testing.T) {
	files := configuration{}
	for seed := *firstSeed; seed < *firstSeed+*howMany/5; seed++ {
		maps.Copy(files, environments(configurations(false).Example(seed), fmt.Sprint("app", seed)))
	}
	for _, restyle := range []bool{false, true} {
		before, after := roundTripWith(t, files, Options{Fold: true, Restyle: restyle})
		for _, dir := range slices.Sorted(maps.Keys(before)) {
			checkSameMeaning(t, dir, before[dir], after[dir])
			checkSameComments(t, dir, before[dir], after[dir])
		}
	}
}
