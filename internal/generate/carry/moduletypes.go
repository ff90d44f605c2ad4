package carry

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/project"
)

// readModuleTypes reads the types of a module back from its bindings, since the
// module itself need not be installed. It returns nil if they cannot be read.
func readModuleTypes(m project.Module) *importer.ModuleTypes {
	file, err := parser.ParseFile(token.NewFileSet(), "", m.Code, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	structs, syntax := map[string]*gotype.Struct{}, map[string]*ast.StructType{}
	for n := range ast.Preorder(file) {
		if spec, ok := n.(*ast.TypeSpec); ok {
			if fields, ok := spec.Type.(*ast.StructType); ok {
				structs[spec.Name.Name] = &gotype.Struct{Package: m.ImportPath(), Name: spec.Name.Name}
				syntax[spec.Name.Name] = fields
			}
		}
	}
	for name, s := range structs {
		for _, field := range syntax[name].Fields.List {
			if f := readField(field, structs); f != nil && (name != "Inputs" || !slices.Contains(callFields, f.GoName)) {
				s.Fields = append(s.Fields, f)
			}
		}
	}
	if structs["Inputs"] == nil || structs["Outputs"] == nil {
		return nil
	}
	return &importer.ModuleTypes{Inputs: structs["Inputs"], Outputs: structs["Outputs"]}
}

// callFields are the fields of Inputs that are no variables of the module.
var callFields = []string{"Source", "Version", "Providers", "DependsOn", "Lifecycle", "Extra"}

func readField(field *ast.Field, structs map[string]*gotype.Struct) *gotype.Field {
	if len(field.Names) != 1 || field.Tag == nil {
		return nil
	}
	tag, _ := strconv.Unquote(field.Tag.Value) // it has parsed
	words := strings.Split(reflect.StructTag(tag).Get("tf"), ",")
	name, words := words[0], words[1:]
	if name == "" {
		return nil
	}
	orderings := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word != "set" && word != "list" })
	return &gotype.Field{
		Name: name, GoName: field.Names[0].Name, Type: readType(field.Type, orderings, structs),
		Required: slices.Contains(words, "required"), Optional: slices.Contains(words, "optional"),
		Sensitive: slices.Contains(words, "sensitive"),
	}
}

var kinds = map[string]gotype.Kind{
	"String": gotype.String, "Number": gotype.Number, "Bool": gotype.Bool, "List": gotype.List, "Map": gotype.Map,
}

// readType takes one of the orderings for each list in the type, outermost first.
func readType(x ast.Expr, orderings []string, structs map[string]*gotype.Struct) *gotype.Type {
	switch x := x.(type) {
	case *ast.Ident:
		if structs[x.Name] == nil {
			return &gotype.Type{Kind: gotype.GoAny}
		}
		return &gotype.Type{Kind: gotype.Object, Struct: structs[x.Name]}
	case *ast.SelectorExpr:
		return &gotype.Type{Kind: kinds[x.Sel.Name]}
	case *ast.IndexExpr:
		t := readType(x.X, nil, structs)
		if t.Kind == gotype.List && len(orderings) > 0 {
			if orderings[0] == "set" {
				t.Ordering = gotype.Set
			}
			orderings = orderings[1:]
		}
		t.Elem = readType(x.Index, orderings, structs)
		return t
	}
	return &gotype.Type{Kind: gotype.Any}
}
