package importer

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

func TestSketch(t *testing.T) {
	const bindings = "example.com/netmod"
	resolver := bindgen.NewResolver(bindgen.Options{})
	dirs, err := Sketch(t.Context(), SketchOptions{
		Root: t.TempDir(),
		Files: map[string]SketchSource{
			"app/main.tf": {Style: new(layout.Slashes | layout.Default), Content: []byte(`
# about the pet
resource "random_pet" "a" {}
module "go" { source = "../lib" }
module "untyped" { source = "../lib" }
module "typed" {
  source = "a/net/aws"
  size   = 1
}
output "id" { value = random_pet.a.id }
`)},
			"app/linked.tf": {Link: "../lib/main.tf", Content: []byte(`variable "n" { type = number }`)},
			"lib/main.tf":   {Content: []byte(`variable "n" { type = number }`)},
		},
		Provider: func(_ string, requirement bindgen.Requirement) (*bindgen.Bindings, error) {
			return resolver.Get(t.Context(), requirement, "dice", nil)
		},
		Module: func(_, name, _, _ string) (*ModuleTypes, bool) {
			if name != "typed" {
				return nil, name == "untyped"
			}
			size := &gotype.Field{Name: "size", GoName: "Big", Type: &gotype.Type{Kind: gotype.Number}}
			return &ModuleTypes{
				Inputs:  &gotype.Struct{Package: bindings, Name: "Inputs", Fields: []*gotype.Field{size}},
				Outputs: &gotype.Struct{Package: bindings, Name: "Outputs"},
			}, true
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	app := dirs[0]
	linked, main := app.Files[0], app.Files[1]
	expect := func(code []byte, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(string(code), part) {
				t.Errorf("no %q in:\n%s", part, code)
			}
		}
	}
	expect(main.Go, "var "+main.Var+` = Stack.File("main.tf")`, "//# about the pet", "dice.NewPet(",
		"libmod.Call(", `synth.Module(`+main.Var+`, "untyped"`, "netmod.Call(", "Big:")
	expect(linked.Go, `Stack.Link("linked.tf", "../lib/main.tf")`, "synth.Variable(")
	expect(app.Stack, "var Stack = ", "type Inputs struct", "type Outputs struct", "func Call(")
	expect(app.Types, "var "+main.Blocks[0].Var+" *dice.Pet")
	if len(main.Blocks) != 5 {
		t.Fatalf("got %d blocks, want 5", len(main.Blocks))
	}
	for _, block := range main.Blocks {
		expect(main.Go, "var "+block.Var+" = ")
	}
}
