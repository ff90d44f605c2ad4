// Package bulky rewrites a very large package so that Go compiles it in linear time.
//
// The compiler makes one function of all the package-level variables of a package,
// and its cost for a function grows faster than the function does. So each initial
// value, and each part of a long list, is put in a function of its own. Only the
// compiler sees the result, in which every line keeps its number.
package bulky

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
)

// CompilerFlags keep the compiler from inlining the new functions again.
const CompilerFlags = "-l"

// Rewrite returns new text for those files of a package that have something to
// take apart. It returns nothing if the package does not compile.
func Rewrite(importPath string, sources map[string][]byte, imports types.Importer) map[string][]byte {
	positions := token.NewFileSet()
	var names []string
	var files []*ast.File
	for name, source := range sources {
		file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil
		}
		names = append(names, name)
		files = append(files, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	settings := types.Config{Importer: imports}
	checked, err := settings.Check(importPath, positions, files, info)
	if err != nil {
		return nil
	}

	rewritten := map[string][]byte{}
	for i, file := range files {
		r := &rewriter{info: info, speller: newSpeller(positions, checked, file)}
		r.file(file)
		if len(r.insertions) > 0 {
			rewritten[names[i]] = r.apply(file, sources[names[i]])
		}
	}
	return rewritten
}
