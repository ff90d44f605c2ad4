package funcs

import (
	"encoding/json"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

func TestLookupFindsEveryFunction(t *testing.T) {
	for _, f := range All() {
		if found := Lookup(f.Name); found == nil || strings.ToLower(found.GoName) != f.Name {
			t.Errorf("Lookup(%q) = %v; is the table sorted?", f.Name, found)
		}
	}
	if Lookup("nope") != nil {
		t.Error("found a function that does not exist")
	}
}

func TestTableMatchesTheEngines(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		var metadata tfjson.MetadataFunctions
		if err := json.Unmarshal([]byte(enginetest.Run(t, e, t.TempDir(), "metadata", "functions", "-json")), &metadata); err != nil {
			t.Fatal(err)
		}
		for name := range metadata.Signatures {
			if Lookup(strings.TrimPrefix(name, "core::")) == nil {
				t.Errorf("the table lacks %s", name)
			}
		}
		for _, f := range All() {
			signature := metadata.Signatures[f.Name]
			expected := f.Engines == Both || (f.Engines == OnlyOpenTofu) == (e.Name == engine.OpenTofu)
			if expected != (signature != nil) {
				t.Errorf("%s: Engines is wrong", f.Name)
			} else if signature != nil {
				checkSignature(t, f, signature)
			}
		}
	})
}

func checkSignature(t *testing.T, f Function, signature *tfjson.FunctionSignature) {
	params, theirs := f.Params, signature.Parameters
	if f.Rest != nil {
		params = append(params[:len(params):len(params)], *f.Rest)
	}
	if rest := signature.VariadicParameter; rest != nil {
		theirs = append(theirs, rest)
		if len(params) > len(theirs) { // the first of the variadic arguments is required in Go
			theirs = append(theirs, rest)
		}
	}
	if len(params) != len(theirs) || (f.Rest == nil) != (signature.VariadicParameter == nil) {
		t.Errorf("%s: the parameters differ in number", f.Name)
		return
	}
	for i, p := range params {
		if !fits(p.Shape, theirs[i].Type) {
			t.Errorf("%s: %s should be %s", f.Name, p.Name, theirs[i].Type.FriendlyName())
		}
	}
	result := signature.ReturnType
	if !fits(f.Result, result) || result.IsSetType() != (f.Ordering == gotype.Set) || result.IsListType() && f.Ordering != gotype.Ordered {
		t.Errorf("%s: the result should be %s", f.Name, result.FriendlyName())
	}
}

func fits(shape Shape, typ cty.Type) bool {
	exact := map[Shape]cty.Type{String: cty.String, Number: cty.Number, Bool: cty.Bool, Strings: cty.List(cty.String), Numbers: cty.List(cty.Number)}
	if typ.IsSetType() {
		typ = cty.List(typ.ElementType())
	}
	if want, ok := exact[shape]; ok {
		return typ == cty.DynamicPseudoType || typ.Equals(want)
	}
	return !typ.IsPrimitiveType()
}
