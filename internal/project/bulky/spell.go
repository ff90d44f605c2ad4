package bulky

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A speller writes types as one file can name them.
type speller struct {
	positions *token.FileSet
	pkg       *types.Package
	inFile    token.Pos
	imported  map[*types.Package]string // the file's names for its imports
	meanings  map[string]types.Type     // what each spelling so far means there
}

func newSpeller(positions *token.FileSet, pkg *types.Package, file *ast.File) *speller {
	s := &speller{
		positions: positions, pkg: pkg, inFile: file.Name.Pos(),
		imported: map[*types.Package]string{}, meanings: map[string]types.Type{},
	}
	scope := pkg.Scope().Innermost(s.inFile)
	for _, name := range scope.Names() {
		if imported, isImport := scope.Lookup(name).(*types.PkgName); isImport {
			s.imported[imported.Imported()] = name
		}
	}
	return s
}

// spell returns the Go for a type, and whether the file has a name for it.
func (s *speller) spell(t types.Type) (string, bool) {
	text := types.TypeString(t, func(pkg *types.Package) string { return s.imported[pkg] })
	meaning, isKnown := s.meanings[text]
	if !isKnown {
		if result, err := types.Eval(s.positions, s.pkg, s.inFile, text); err == nil && result.IsType() {
			meaning = result.Type
		}
		s.meanings[text] = meaning
	}
	return text, meaning != nil && types.Identical(meaning, t)
}
