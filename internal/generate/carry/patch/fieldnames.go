package patch

import (
	"go/ast"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// FieldNames returns the Go names that the structs in reach of a stack's Go have for
// attributes, by their names in HCL. It lacks those on which the structs disagree.
func (p *Program) FieldNames(dir string) map[string]string {
	if !p.HasStack(dir) {
		return nil
	}
	packages := map[*gosrc.Package]bool{}
	for _, code := range p.goFiles(dir) {
		packages[code.Package] = true
		for _, importPath := range code.Imports() {
			if inProject, ok := strings.CutPrefix(importPath, p.Go.Module+"/"); ok && p.Go.HasPackage(inProject) {
				packages[p.Go.Package(inProject)] = true
			}
		}
	}
	names, disputed := map[string]string{}, map[string]bool{}
	for pkg := range packages {
		for _, code := range pkg.Files {
			for n := range ast.Preorder(code.Syntax) {
				field, ok := n.(*ast.Field)
				if !ok || field.Tag == nil || len(field.Names) != 1 {
					continue
				}
				attribute, goName := tagName(field), field.Names[0].Name
				if earlier := names[attribute]; earlier != "" && earlier != goName {
					disputed[attribute] = true
				}
				names[attribute] = goName
			}
		}
	}
	maps.DeleteFunc(names, func(attribute, _ string) bool { return attribute == "" || disputed[attribute] })
	return names
}

// tagName returns the name in HCL of a field that has a tag, or "".
func tagName(field *ast.Field) string {
	tag, _ := strconv.Unquote(field.Tag.Value) // the file has parsed
	name, _, _ := strings.Cut(reflect.StructTag(tag).Get("tf"), ",")
	return name
}
