// Command gen writes the functions of package fn from the table in package
// funcs. "go generate ./synth/fn" runs it.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

const outputName = "functions.go"

func main() {
	source, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(outputName, source, 0o644); err != nil {
		log.Fatal(err)
	}
}

// goTypes holds the type of each shape as a result.
var goTypes = map[funcs.Shape]string{
	funcs.String: "tf.String", funcs.Number: "tf.Number", funcs.Bool: "tf.Bool", funcs.Untyped: "tf.Any",
	funcs.Same: "T", funcs.Elem: "T", funcs.Chosen: "T",
	funcs.ListOfElem: "tf.List[T]", funcs.MapOfElem: "tf.Map[T]", funcs.ListOfListsOfElem: "tf.List[tf.List[T]]",
	funcs.Strings: "tf.List[tf.String]", funcs.Numbers: "tf.List[tf.Number]",
}

// ownTypeParams holds the shapes that get a type parameter for each use as a parameter.
var ownTypeParams = map[funcs.Shape]struct{ letter, constraint string }{
	funcs.String:  {"S", "tf.StringLike"},
	funcs.Number:  {"N", "tf.NumberLike"},
	funcs.Bool:    {"B", "tf.BoolLike"},
	funcs.Strings: {"L", "StringList"},
}

func generate() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "// Code generated from internal/language/funcs. DO NOT EDIT.\n\npackage fn\n\nimport %q\n", gotype.TFPath)
	for _, f := range funcs.All() {
		if f.Name == "convert" { // takes a type, so it is written by hand
			continue
		}
		typeParams, params := signature(f)
		result := goTypes[f.Result]
		fmt.Fprintf(&out, "\n%sfunc %s%s(%s) %s {\n", doc(f), f.GoName, typeParams, params, result)
		fmt.Fprintf(&out, "return tf.Call[%s](%q, %s)\n}\n", result, f.Name, arguments(f))
	}
	return format.Source(out.Bytes())
}

func doc(f funcs.Function) string {
	text := fmt.Sprintf("// %s %s.\n", f.GoName, f.Doc)
	if f.Result == funcs.Chosen {
		text += "// The caller names the type of the result, T; tf.Any always fits.\n"
	}
	switch f.Engines {
	case funcs.OnlyOpenTofu:
		text += "// Only OpenTofu has it.\n"
	case funcs.OnlyTerraform:
		text += "// Only Terraform has it.\n"
	}
	return text
}

// signature returns the type parameters, with their brackets, and the parameters.
func signature(f funcs.Function) (string, string) {
	var typeParams, params []string
	switch {
	case f.Result == funcs.Same:
		typeParams = append(typeParams, "T tf.Value[E]", "E any")
	case strings.Contains(goTypes[f.Result], "T"):
		typeParams = append(typeParams, "T any")
	}
	for i, p := range f.Params {
		typ := goTypes[p.Shape]
		if own, ok := ownTypeParams[p.Shape]; ok {
			typ = own.letter
			if count(f.Params, p.Shape) > 1 {
				typ += strconv.Itoa(count(f.Params[:i+1], p.Shape))
			}
			typeParams = append(typeParams, typ+" "+own.constraint)
		} else if p.Shape == funcs.Untyped {
			typ = "any"
		}
		params = append(params, p.Name+" "+typ)
	}
	if f.Rest != nil {
		params = append(params, f.Rest.Name+" ...any")
	}
	if len(typeParams) == 0 {
		return "", strings.Join(params, ", ")
	}
	return "[" + strings.Join(typeParams, ", ") + "]", strings.Join(params, ", ")
}

func count(params []funcs.Param, shape funcs.Shape) int {
	return len(slices.DeleteFunc(slices.Clone(params), func(p funcs.Param) bool { return p.Shape != shape }))
}

func arguments(f funcs.Function) string {
	var names []string
	for _, p := range f.Params {
		names = append(names, p.Name)
	}
	fixed := strings.Join(names, ", ")
	if f.Rest == nil {
		return fixed
	}
	return fmt.Sprintf("append([]any{%s}, %s...)...", fixed, f.Rest.Name)
}
