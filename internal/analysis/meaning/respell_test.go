package meaning

import "testing"

func TestRespells(t *testing.T) {
	const after = "# header\n\n# why\nlocals {\n  a = var.a\n}\n"
	for before, want := range map[string]bool{
		"# why  \nlocals { a=\"${var.a}\" }":   true,
		"locals { a = var.a }":                 true,
		"# why\nlocals { a = var.b }":          false,
		"# why not\nlocals { a = var.a }":      false,
		"# why\n# why\nlocals { a = var.a }":   false,
		"locals { a = var.a }\nlocals { b=1 }": false,
		"locals {":                             false,
		"":                                     false,
	} {
		if got := Respells("main.tf", []byte(before), []byte(after)); got != want {
			t.Errorf("%q: got %v", before, got)
		}
	}
}
