package source

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// end returns the comments that end the file. In a file that is named after its
// .tf file, they still do when someone has added functions below them.
func (f *goFile) end() hclwrite.Gap {
	decls := f.syntax.Decls
	last := len(decls) - 1
	to := f.syntax.FileEnd
	if strings.HasSuffix(f.path, "_tf.go") || strings.HasSuffix(f.path, "_tofu.go") {
		for ; last > 0; last-- {
			function, ok := decls[last].(*ast.FuncDecl)
			if !ok || function.Recv != nil {
				break
			}
			to = startOf(function)
		}
	}
	_, end := f.gap(decls[last].End(), to).hcl.Split()
	if !end.HasComment() {
		_, end = f.gap(decls[len(decls)-1].End(), f.syntax.FileEnd).hcl.Split()
	}
	return end
}

func startOf(function *ast.FuncDecl) token.Pos {
	if function.Doc != nil {
		return function.Doc.Pos()
	}
	return function.Pos()
}
