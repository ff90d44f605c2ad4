package importer

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// importGo imports files with no proof, and returns the Go files of the project.
func importGo(t *testing.T, files configuration) map[string]string {
	root := t.TempDir()
	writeFiles(t, root, files)
	report, err := Import(t.Context(), Options{Options: bundledOnly(t), Dir: root, NoVerify: true})
	if err != nil || len(report.Failures) > 0 {
		t.Fatal(err, report)
	}
	names, _ := filepath.Glob(filepath.Join(report.Project, "[^.]*", "*.go"))
	code := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		code[filepath.ToSlash(strings.TrimPrefix(name, report.Project))] = string(text)
	}
	return code
}

func TestSavedOnWindows(t *testing.T) {
	for name, clean := range map[string]string{
		"main.tf":      "# Head.\n\n/* Two\n   lines. */\nlocals {\n  a = [\n    1, // one\n  ]\n\n  b = \"x\"\n}\n",
		"main.tf.json": "{\n  \"locals\": {\n    \"a\": [1]\n  }\n}\n",
	} {
		want := importGo(t, configuration{name: clean})
		for variant, text := range map[string]string{
			"BOM":                "\ufeff" + clean,
			"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
			"tabs":               strings.ReplaceAll(clean, "\n    ", "\n\t\t"),
			"no end of the line": strings.TrimSpace(clean),
		} {
			if got := importGo(t, configuration{name: text}); len(got) != 2 || !maps.Equal(got, want) {
				t.Errorf("%s with %s gives\n%s\nwant\n%s", name, variant, got, want)
			}
		}
	}
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	probe := t.TempDir()
	writeFiles(t, probe, configuration{"a": ""})
	if _, err := os.Stat(filepath.Join(probe, "A")); err == nil {
		t.Skip("this file system cannot hold such names")
	}
	code := importGo(t, configuration{"app/main.tf": "", "app/Main.tf": "", "App/main.tf": "", "con/nul.tf": "", "con/aux.tf": ""})
	folded := map[string]bool{}
	for name := range code {
		folded[strings.ToLower(name)] = true
		for part := range strings.SplitSeq(strings.TrimSuffix(name, ".go"), "/") {
			if slices.Contains([]string{"con", "nul", "aux"}, part) {
				t.Errorf("Windows cannot hold %s", name)
			}
		}
	}
	if len(folded) != 8 {
		t.Errorf("want 8 files that differ in more than case, got %s", slices.Sorted(maps.Keys(code)))
	}
}

// refusal returns the error of an import that must write nothing.
func refusal(t *testing.T, root string) string {
	_, err := Import(t.Context(), Options{Options: bundledOnly(t), Dir: root})
	if _, statErr := os.Stat(filepath.Join(root, "tfgo")); err == nil || statErr == nil {
		t.Fatalf("a project was written; the error is %v", err)
	}
	return filepath.ToSlash(strings.TrimPrefix(err.Error(), root+string(filepath.Separator)))
}

func TestRefusedFiles(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufefflocals {}\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	const tooDeep = "nested deeper than the limit of 1000 levels; move inner parts into locals"
	brackets := strings.Repeat("[", 2_000_000)
	for _, c := range []struct{ name, text, want string }{
		{"main.tf", string(wide), "main.tf:1: the file is UTF-16; save it as UTF-8"},
		{"main.tf.json", string(wide), "main.tf.json:1: the file is UTF-16; save it as UTF-8"},
		{"main.tf", "\n# caf\xe9\n", "main.tf:2: byte 0xE9 is not valid UTF-8; save the file as UTF-8"},
		{"main.tf", "locals {\n  a = { b.c = 1 }\n}\n", `main.tf:2: the key b.c could be a reference or a name, so the engines refuse it; write (b.c) or "b.c"`},
		{"main.tf", "locals {\n  a = " + brackets, "main.tf:2: " + tooDeep},
		{"main.tf.json", `{"locals": {"a": ` + brackets, "main.tf.json:1: " + tooDeep},
		{"main.tf.json", `{"locals": {"a": "${` + brackets + `"}}`, "main.tf.json:1: in the string for a: " + tooDeep},
	} {
		root := t.TempDir()
		writeFiles(t, root, configuration{c.name: c.text})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if got := refusal(t, root); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 64 {
			t.Errorf("%s: refusing it took %d MiB", c.want, used)
		}
	}
}

func TestUnreadableDirectory(t *testing.T) {
	root := t.TempDir()
	locked := filepath.Join(root, "locked")
	if err := os.Mkdir(locked, 0); err != nil {
		t.Fatal(err)
	}
	if _, err := os.ReadDir(locked); err == nil {
		t.Skip("permissions do not bind this user")
	}
	if got, want := refusal(t, root), "locked: cannot read the directory: permission denied; check its permissions"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
