package gocode_test

import (
	"go/constant"
	"go/format"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
)

func TestLiteralsKeepTheirValue(t *testing.T) {
	hcltest.Check(t, 2000, func(t *rapid.T) {
		text := hcltest.Text("\n//go:generate x\n", strings.Repeat("long words ", 9)).Draw(t, "text")
		for _, literal := range []gocode.Code{gocode.String(text), gocode.Heredoc{Text: text, Style: layout.DefaultHeredoc}} {
			file := &gocode.File{Package: "p", Decls: []gocode.Decl{{Code: gocode.Seq{gocode.Text("const c = "), literal}}}}
			src, err := file.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			if again, err := format.Source(src); err != nil || string(again) != string(src) {
				t.Fatalf("gofmt would change\n%s", src)
			}
			_, expression, _ := strings.Cut(string(src), "const c = ")
			got, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expression)
			if err != nil || constant.StringVal(got.Value) != text {
				t.Fatalf("%s is %v (%v), want %q", expression, got.Value, err, text)
			}
			if strings.Contains(expression, "\n//go:generate") {
				t.Fatalf("go generate would run a line of %s", expression)
			}
		}
	})
}
