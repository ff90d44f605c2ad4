package vet

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Each directory in testdata is a root module. A line that is to get a finding
// ends in "# error: PATTERN" or "# warning: PATTERN", and no other may get one.
func TestRealProviders(t *testing.T) {
	t.Setenv(cache.Env, t.TempDir())
	releases := map[string]Release{}
	for _, name := range []string{"aws", "azurerm", "google", "helm", "kubernetes"} {
		source := "hashicorp/" + name
		releases[source] = Release{source, "1.0.0", enginetest.Provider(t, name)}
	}
	var providers Providers
	defer providers.Close()
	dirs, _ := filepath.Glob("testdata/*")
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			loader := &load.Loader{Root: dir}
			root, disk := loader.Tree("."), expand.DiskOf(loader, ".")
			inputs, problems := expand.ReadInputs(root.Module, disk, nil, nil)
			x := expand.New(root, expand.Options{Variables: inputs, Disk: disk})
			if err := slices.Concat(root.Problems, problems, x.Problems()).Err(); err != nil {
				t.Fatal(err)
			}
			// With one folder for all, each provider is started once.
			result, err := providers.Stack(t.Context(), x, &Installed{releases: releases})
			if err != nil {
				t.Fatal(err)
			}
			checkFindings(t, result.Findings, expectations(t, dir))
		})
	}
}

var expectation = regexp.MustCompile(`# (error|warning): (.*)`)

func expectations(t *testing.T, dir string) map[problem.Position]*regexp.Regexp {
	wanted := map[problem.Position]*regexp.Regexp{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		src, err := os.ReadFile(path)
		for n, line := range strings.Split(string(src), "\n") {
			if match := expectation.FindStringSubmatch(line); match != nil {
				wanted[problem.Position{File: path, Line: n + 1}] = regexp.MustCompile("^" + match[1] + " .*" + match[2])
			}
		}
		return err
	})
	if err != nil || len(wanted) == 0 {
		t.Fatal(errors.Join(err, errors.New("nothing is expected")))
	}
	return wanted
}

func checkFindings(t *testing.T, findings []Finding, wanted map[problem.Position]*regexp.Regexp) {
	matches := map[problem.Position]int{}
	for _, f := range findings {
		text := fmt.Sprintf("%s %s: %s", f.Severity, f.Argument, f.Message())
		pattern := wanted[f.Position()]
		if pattern == nil || strings.Contains(strings.ToLower(text), "hunter") {
			t.Errorf("%s: unwanted %s", f.Position(), text)
		} else if pattern.MatchString(text) {
			matches[f.Position()]++
		} else {
			t.Logf("%s: also %s", f.Position(), text)
		}
	}
	for at, pattern := range wanted {
		if matches[at] != 1 {
			t.Errorf("%s: %d findings match %s", at, matches[at], pattern)
		}
	}
}

func TestNoSpellingOfASecretShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[-"\\ \n%]{0,3}[QXZ]{4,8}[-"\\ é]{0,3}[QXZ]{4,8}`).Draw(t, "secret")
		spellings := []string{secret, strconv.Quote(secret), strings.ToLower(secret), strings.TrimSpace(secret)}
		masked := secrets{secret}.mask("it got "+rapid.SampledFrom(spellings).Draw(t, "spelling"), true)
		if strings.ContainsAny(masked, "QXZqxz") || !strings.HasPrefix(masked, "it got ") || !strings.Contains(masked, eval.Masked) {
			t.Fatalf("the message is %q", masked)
		}
	})
}

func TestAnnotationsStayText(t *testing.T) {
	top, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	var report Report
	finding := Finding{Problem: problem.New(`a.b["x,y::z"]`, "got 100%\n::stop-commands::x", problem.Position{File: "a,b.tf", Line: 3})}
	report.Add(".", Result{Findings: []Finding{finding}}, func(at problem.Position) problem.Position { return at })
	const want = `::error title=a.b["x%2Cy%3A%3Az"],file=vet/a%2Cb.tf,line=3::got 100%25 ::stop-commands::x` + "\n"
	if got := report.GitHub(filepath.Dir(top)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
