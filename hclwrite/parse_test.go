package hclwrite_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

func reprint(t *testing.T, src string) string {
	body, err := hclwrite.Parse([]byte(src), "main.tf")
	if err != nil {
		t.Fatal(err)
	}
	return string(hclwrite.Print(body))
}

func TestLayoutIsKept(t *testing.T) {
	for _, src := range []string{
		"",
		"# head\n\n\n// slashes\na = 1 /* block */\n\n# tail\n",
		"b \"x\" { a = 1 }\nc {}\nd {\n}\n",
		"a = [\n  1, # one\n\n  # two\n  2,\n]\nb = [1, 2, ]\n",
		"a = { k : 1, \"l\" : 2 }\nb = {\n  (k) = 1,\n  l   = 2,\n}\n",
		"a = [1.50, 1e3, 007, -0]\n",
		"a = [b.0.c, b.*.c.0, b[*].c[0], b.*.c[0], (b[*].c)[0]]\n",
		"a = (\n  b\n  && c\n)\nd = (\n  e ?\n  f :\n  g\n)\n",
		"a = {\n  for k, v in b : # why\n  k => v...\n  if v\n}\n",
		"a = f(\n  b,\n  c...\n)\n",
		"a = \"$${b} ${c} %%{d} %{if e}f%{else}g%{endif}\"\n",
		"a = <<EOF\n  b \\n ${c}\nEOF\n",
		"a = <<EOF\nb\r\nEOF\n",
		"b {\n  a = <<-X\n      c\n\n        d\n    X\n}\n",
		"a = <<-X\n\tb\n\tX\n",
		"a = <<-X\n  %{for b in c~}\n  ${b}\n  %{endfor~}\nX\n",
		"a = [<<X\nb\nX\n, 1]\n",
	} {
		if got := reprint(t, src); got != src {
			t.Errorf("got\n%s\nwant\n%s", got, src)
		}
	}
}

func TestWhatIsRespelled(t *testing.T) {
	for src, want := range map[string]string{
		"b x {\r\n\ta=\"${c}\" # d\r\n}":   "b \"x\" {\n  a = c # d\n}\n",
		"a = \"\\u0041 ${~b}\"\n":          "a = \"A${b}\"\n",
		"a = /* no gap here */ 1\nb = 2\n": "a = 1\n/* no gap here */\nb = 2\n",
	} {
		if got := reprint(t, src); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
