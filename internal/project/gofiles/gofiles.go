// Package gofiles finds and reads the Go files that a project's owners wrote.
package gofiles

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// List returns the project's own Go files, but for tests and those that Go
// always ignores. What cannot be read or parsed is for the compiler to report.
func List(project fs.FS) []string {
	names, _ := ListWithTests(project)
	return names
}

// ListWithTests is List, and also returns the test files.
func ListWithTests(project fs.FS) (names, tests []string) {
	_ = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (name == "vendor" || name != "." && strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.ContainsAny(entry.Name()[:1], "._"):
		case strings.HasSuffix(name, "_test.go"):
			tests = append(tests, name)
		default:
			names = append(names, name)
		}
		return nil
	})
	return names, tests
}

// Parse returns as much of a file as parses.
func Parse(project fs.FS, name string, mode parser.Mode) *ast.File {
	src, _ := fs.ReadFile(project, name)
	file, _ := parser.ParseFile(token.NewFileSet(), name, string(src), mode|parser.SkipObjectResolution)
	return file
}

// ImportPath returns the path of the package that a parsed file imports.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the quotes
	return path
}
