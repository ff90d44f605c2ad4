package hclfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestFileNames(t *testing.T) {
	for name, want := range map[string][2]bool{
		"main.tf": {true, false}, "_x.tofu": {true, false}, "cdk.tf.json": {true, false}, "myoverride.tf": {true, false},
		"override.tf": {true, true}, "a_override.tofu.json": {true, true},
		".hidden.tf": {}, "main.tf~": {}, "#main.tf#": {}, "a.tfvars": {}, "a.tftest.hcl": {}, "override.txt": {}, "A.TF": {},
	} {
		if got := [2]bool{IsConfig(name), IsOverride(name)}; got != want {
			t.Errorf("%s: config, override = %v, want %v", name, got, want)
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.tf")
	if _, err := Read(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: %v", err)
	}
	read := func(content string) ([]byte, error) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return Read(path)
	}
	if got, err := read("\uFEFFa = 1\r\n"); err != nil || string(got) != "a = 1\r\n" {
		t.Errorf("got %q, %v", got, err)
	}
	for content, want := range map[string]string{
		"\xFF\xFEa\x00":    "a.tf:1: the file is UTF-16; save it as UTF-8",
		"\x00a\x00=":       "a.tf:1: the file is UTF-16; save it as UTF-8",
		"a = 1\n# caf\xE9": "a.tf:2: byte 0xE9 is not valid UTF-8; save the file as UTF-8",
	} {
		_, err := read(content)
		wantError(t, err, want)
	}
	if err := os.Truncate(path, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	_, err := Read(path)
	wantError(t, err, "a.tf: the file is larger than the limit of 32 MiB; split it into several files")
	_, err = Read(filepath.Dir(path))
	wantError(t, err, "not a regular file")
}

func TestSyntaxErrors(t *testing.T) {
	for src, want := range map[string]string{
		"a {\n<<<<<<< HEAD\n":            "a.tf:2: merge conflict marker <<<<<<<; resolve the conflict and remove the markers",
		"a {\n  b = [1,\n}\n":            "a.tf:3: unexpected }; first close the [ of line 2 with ]",
		"}":                              "a.tf:1: unexpected }; remove it",
		"a = \"x\nb = 1\n":               "a.tf:1: the string is not closed on its line",
		"\na = <<EOT\nx\n":               "a.tf:2: the heredoc is not closed; end it with EOT",
		"/* a\n":                         "a.tf:1: the comment is not closed",
		`a = "${f(\"x\")}"`:              "a.tf:1: a backslash outside a string",
		"tags {\n  \"a/b\" = 1\n}\n":     "a.tf:2: Invalid argument name; Argument names must not be quoted. Terraform 0.11 allowed this",
		"tags { a = 1, b = 2 }\n":        "Terraform 0.11 allowed this",
		"a = 1\na = 2\nb = 1\nb = 2\n":   "a.tf:4: Attribute redefined",
		"# a\rb = 1\r":                   "a.tf:1: lines end in a carriage return alone; save the file with LF or CRLF",
		"\na =\u00a01\n":                 "a.tf:2: the character U+00A0 is outside a string or comment, in column 4; remove it",
		"\ufeffa = “b”\n":                "a.tf:1: the character U+201C '“' is outside a string or comment, in column 5",
		"a {\n":                          "a.tf:1: Unclosed configuration block",
		strings.Repeat("a = @\n", 1_000): "a.tf:21: more errors follow",
	} {
		_, _, err := Parse([]byte(src), "a.tf")
		wantError(t, err, want)
	}
}

func TestDeepInputIsRefusedInLittleMemory(t *testing.T) {
	for _, c := range []struct{ prefix, unit string }{
		{"", "["}, {"", "("}, {"", "{a="}, {"", "f("}, {"", "!"}, {"", "-"}, {"", "a?b:"}, {"", "a?"}, {"", `"${`},
		{`"`, "%{if a}"}, {`"`, "%{~ /**/ for a in b}"}, {"<<E\n", "%{if a}\n"}, {"", "<<E\n${"},
		{"", "1+"}, {"", "a||"}, {"", "1e1-"}, {"", "1.e1-"}, {"", "a/"}, {"a", "[*]"}, {"a", "[b]"}, {"a", ".b"},
		{"(", "!\n"}, {"{for a in b : a =>", "-\n"}, {"{\n#\nfor a in b : a =>", "-#\n"}, {"", "!/*\n*/"},
		{`"`, "$"}, {"<<E\n", "\n"}, {"", strings.Repeat("!", 20) + "("},
	} {
		src := []byte("x = " + c.prefix + strings.Repeat(c.unit, 2_000_000/len(c.unit)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := Parse(src, "a.tf")
		runtime.ReadMemStats(&after)
		wantError(t, err, "the limit of")
		if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("%q: allocated %d bytes", c.unit, used)
		}
	}
	deep := strings.Repeat("[", 2_000_000)
	_, err := ParseExpression([]byte(deep), "raw")
	wantError(t, err, "raw:1: nested deeper than the limit of 1000 levels; move inner parts into locals")
	_, err = ParseTemplate([]byte("\"\n${"+deep), "raw")
	wantError(t, err, "raw:2: nested deeper")
	wantError(t, CheckJSON([]byte(deep), "a.tf.json"), "a.tf.json:1: nested deeper")
}

func TestLargeOrdinaryInputPasses(t *testing.T) {
	brackets := strings.Repeat("[({!", 2*MaxChain)
	var entries strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&entries, "  k%d = -a.b[0] # (\n", i)
	}
	for name, src := range map[string]string{
		"string":     `a = "\"$${%%{` + brackets + `"`,
		"heredoc":    "a = <<-EOT\r\n${b}EOT\r\n\"" + brackets + "\r\n<<<<<<< kept\r\n  EOT\r\n",
		"comments":   "# " + brackets + "\n// " + brackets + "\n/*\n" + brackets + "*/",
		"map":        "a = {\n" + entries.String() + "}",
		"for":        "a {\n  for = 1\n" + entries.String() + "}",
		"list":       "a = [" + strings.Repeat("-1,", 2*MaxChain) + "]",
		"directives": `a = "` + strings.Repeat("%{if a}b%{else}c%{endif}", 2*MaxNesting) + `"`,
		"nesting":    "a = " + strings.Repeat("[", MaxNesting) + strings.Repeat("]", MaxNesting),
		"10 MB":      "\uFEFF" + strings.Repeat("a {\n  b = \""+strings.Repeat("x", 1000)+"\"\n}\n", 10_000),
	} {
		if _, err := ParseBody([]byte(src), "a.tf"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestParseReturnsComments(t *testing.T) {
	body, tokens, err := Parse([]byte("# note\na = 1\n"), "a.tf")
	if err != nil || body.Attributes["a"] == nil || string(tokens[0].Bytes) != "# note\n" {
		t.Errorf("got %v, %v, %v", body, tokens, err)
	}
}

func TestCheckJSON(t *testing.T) {
	if err := CheckJSON([]byte("\uFEFF"+`{"a": "\"`+strings.Repeat("[", 5000)+`"}`), "a.tf.json"); err != nil {
		t.Error(err)
	}
	wantError(t, CheckJSON([]byte("{\n<<<<<<< HEAD\n"), "a.tf.json"), "a.tf.json:2: merge conflict marker")
	wantError(t, CheckJSON([]byte("{\n\"a\": 1,\n}"), "a.tf.json"), "a.tf.json:3: invalid character '}'")
	wantError(t, CheckJSON(nil, "a.tf.json"), "a.tf.json:1: unexpected end of JSON input")
}

// FuzzScreen checks that the screener reads text as HCL does: it accepts what
// HCL accepts, and afterwards it still sees brackets as brackets.
func FuzzScreen(f *testing.F) {
	for _, seed := range []string{
		`a = "$$${x} %%{ \\${"}"} $"`, "a = <<-E\n $\n\n${<<F\nE\nF\n}E\n E\n", "a = <<E\n%\r\nE\r\n", "a = 1 /*/ \" */ // [\n",
		`a = "%{~ if b ~}${{c = 1}}%{ endif }"`, "a = {for b in c : b => 1e-1 < 2}", "a \"b\" { c = d[*].e }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if len(src) > MaxNesting || checkText([]byte(src), "") != nil {
			t.Skip()
		}
		err := screen([]byte(src), "a.tf", inBody)
		if _, diags := hclsyntax.ParseConfig([]byte(src), "a.tf", hcl.InitialPos); diags.HasErrors() {
			return
		}
		if err != nil {
			t.Fatalf("refused valid HCL: %v", err)
		}
		wantError(t, screen([]byte(src+"\nz = "+strings.Repeat("[", MaxNesting+1)), "a.tf", inBody), "nested deeper")
	})
}

func TestLongExponents(t *testing.T) {
	for _, source := range []string{"1e100000", "1.5E-100000", "a.8e+8558555", "a[1e999999]", `"${1.e999999}"`} {
		_, err := ParseExpression([]byte(source), "raw")
		wantError(t, err, "raw:1: the number's exponent is longer than the limit of 5 digits")
	}
	for _, source := range []string{"1e99999", "1e-000000007", `"1e999999"`, "a1e999999", "1 # 1e999999\n"} {
		if _, err := ParseExpression([]byte(source), "raw"); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}
