package gosrc

import (
	"go/ast"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// edited returns a main.go after the expression with some text was replaced.
func edited(t *testing.T, src, old string, text func(*Edits, ast.Node) string) string {
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module infra\n", "main.go": src} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	project, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	edits := project.NewEdits()
	for n := range ast.Preorder(project.File("main.go").Syntax) {
		if _, ok := n.(ast.Expr); ok && project.Text(n) == old {
			edits.Replace(n.Pos(), n.End(), Plain(text(edits, n)))
		}
	}
	files, err := edits.Apply()
	if err != nil {
		t.Fatal(err)
	}
	return string(files["main.go"])
}

func TestKeepsTheFormOfAFile(t *testing.T) {
	const src = "\uFEFFpackage main\r\n\r\nvar a  =  1\r\n\r\nvar b = []int{\r\n\t2,\r\n}\r\n"
	got := edited(t, src, "2", func(*Edits, ast.Node) string { return "3,\n4" })
	if want := strings.Replace(src, "2", "3,\r\n\t4", 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTidiesImportsAndVariables(t *testing.T) {
	got := edited(t, `package main

import (
	"a/old"
	"a/used"
)

func main() {
	tls := used.New()
	label := "x"
	used.Do(old.Join(tls, label))
}
`, "old.Join(tls, label)", func(e *Edits, n ast.Node) string {
		return e.Qualifier(n.Pos(), "a/tls", "tls") + "X, " + e.Qualifier(n.Pos(), "infra/app", "app") + "Y"
	})
	const want = `package main

import (
	tls2 "a/tls"
	"a/used"

	"infra/app"
)

func main() {
	used.New()
	used.Do(tls2.X, app.Y)
}
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
