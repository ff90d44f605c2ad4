package hclwrite_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hashicorp "github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

// A layoutChoice says, bit by bit, how a template is asked to look.
type layoutChoice uint8

func (c layoutChoice) heredoc() *hclwrite.Heredoc {
	if c&3 == 0 {
		return nil
	}
	indents := []int{hclwrite.Auto, 0, 1, 7}
	return &hclwrite.Heredoc{
		Marker: []string{"EOT", "not a marker"}[c>>7], Flush: c&2 != 0,
		Indent: indents[c>>2&3], CloseIndent: indents[c>>4&3], Tabs: c&64 != 0,
	}
}

// readTemplate makes parts of a script, and says what they evaluate to. In a
// script, byte 1 is an interpolation, 2 opens an if, 3 opens an if with an else,
// 4 opens a loop of two rounds, and 5 closes the innermost of these.
//
// HCL normalizes each text, body and loop before it joins them. That differs from
// normalizing once: U+034F goes in wherever 30 combining marks stand in a row.
func readTemplate(script *string, depth int) (parts []hclwrite.Part, value string) {
	for {
		end := strings.IndexAny(*script+"\x05", "\x01\x02\x03\x04\x05")
		text, rest := (*script)[:end], (*script)[end:]
		parts, value = append(parts, hclwrite.Text(text)), value+cty.NormalizeString(text)
		if *script = rest[min(1, len(rest)):]; rest == "" || rest[0] == 5 && depth > 0 {
			return parts, cty.NormalizeString(value)
		}
		if rest[0] == 1 || rest[0] == 5 || depth > 3 {
			parts, value = append(parts, &hclwrite.Interpolation{X: name("n")}), value+"7"
			continue
		}
		body, inner := readTemplate(script, depth+1)
		switch rest[0] {
		case 2:
			parts = append(parts, &hclwrite.IfDirective{Cond: name("true"), Then: body})
		case 3:
			directive := &hclwrite.IfDirective{Cond: name("false"), Then: body}
			directive.Else, inner = readTemplate(script, depth+1)
			parts = append(parts, directive)
		case 4:
			parts = append(parts, &hclwrite.ForDirective{Loop: hclwrite.Loop{ValueVar: name("x"), Collection: name("pair")}, Body: body})
			inner = cty.NormalizeString(inner + inner)
		}
		value += inner
	}
}

func name(text string) *hclwrite.Name { return &hclwrite.Name{Text: text} }

// checkText prints a script as a label, a key, a literal and a template.
func checkText(t rapid.TB, script string, choice layoutChoice) {
	rest := script
	parts, expanded := readTemplate(&rest, 0)
	object := &hclwrite.Object{Entries: []hclwrite.Entry{{Key: hclwrite.Text(script), Value: hclwrite.Text(script)}}}
	out := hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{{Name: "block", Labels: []string{script}, Body: &hclwrite.Body{Items: []hclwrite.Item{
		{Name: "template", Value: &hclwrite.Template{Parts: parts, Heredoc: choice.heredoc()}},
		{Name: "object", Value: object},
	}}}}})

	block := parseFormatted(t, out).Blocks[0]
	if block.Labels[0] != script {
		t.Fatalf("the label is %q, want %q:\n%s", block.Labels[0], script, out)
	}
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{"n": cty.NumberIntVal(7), "pair": cty.TupleVal([]cty.Value{cty.True, cty.False})}}
	for argument, want := range map[string]cty.Value{
		"template": cty.StringVal(expanded),
		"object":   cty.ObjectVal(map[string]cty.Value{script: cty.StringVal(script)}),
	} {
		if got, diags := block.Body.Attributes[argument].Expr.Value(scope); diags.HasErrors() || !got.RawEquals(want) {
			t.Fatalf("%s is %#v (%v), want %#v:\n%s\n%[5]q", argument, got, diags, want, out)
		}
	}
}

// parseFormatted fails unless the text is valid HCL that fmt would leave alone.
func parseFormatted(t rapid.TB, text []byte) *hclsyntax.Body {
	file, diags := hclsyntax.ParseConfig(text, "out.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%v:\n%s\n%[2]q", diags, text)
	}
	if formatted := hashicorp.Format(text); string(formatted) != string(text) {
		t.Fatalf("fmt would change\n%s\ninto\n%s\n%[1]q", text, formatted)
	}
	return file.Body.(*hclsyntax.Body)
}

func TestTextKeepsItsValue(t *testing.T) {
	hcltest.Check(t, 5000, func(t *rapid.T) {
		script := hcltest.Text("\x01", "\x02", "\x03", "\x04", "\x05", "\x05\n", "\n  ").Draw(t, "script")
		if rapid.Bool().Draw(t, "ends a line") {
			script += "\n"
		}
		checkText(t, script, layoutChoice(rapid.Uint8().Draw(t, "layout")))
	})
}

func FuzzText(f *testing.F) {
	for _, script := range []string{
		"", "plain", "${x} %{y} $${z} %%{", "$\x01%\x02a\x05", "EOT\nEOT2\n", "  a\n    b\n", "a\r\nb\r\n",
		"\x04\n  \x01\n\x05\n", "\x03a\n\x05b\n\x05", "\u0301a\n\u00a0b\n", "\"\\\t\x00\ufeff",
		"\u0301\x04\x04\x04\x04\u0301\u0301", "\u0301\x02" + strings.Repeat("\u0301", 31),
	} {
		for choice := range uint8(3) {
			f.Add(script, choice)
		}
	}
	f.Fuzz(func(t *testing.T, script string, choice uint8) {
		if !utf8.ValidString(script) || len(script) > 200 {
			t.Skip()
		}
		checkText(t, script, layoutChoice(choice))
	})
}

// Marks after "$" have a column of their own, and brackets after a heredoc do not indent.
func TestAlignmentCorners(t *testing.T) {
	for _, src := range []string{
		"a = 1 # x\nb = \"$\u0301 %%{\u0301 $${~\u200d\" # y\n",
		"a = [\n1] + <<A\n${{ k = 1 }.k}${[\n1]}\nA\nb = 1\n",
		"a = b[\n0] + <<A\n%{if { k = <<B\nB\n}}%{endif}\nA\nc = 1\n",
	} {
		body, err := hclwrite.Parse([]byte(src), "a.tf")
		if err != nil {
			t.Fatal(err)
		}
		parseFormatted(t, hclwrite.Print(body))
	}
}
