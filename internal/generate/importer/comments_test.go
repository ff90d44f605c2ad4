package importer

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const commentedVariables = `
variable "s" { type = string }
variable "l" { type = list(object({ a = string })) }
variable "u" {}
`

var commentedValues = []string{
	`[1, 2]`, `[]`, `{}`, `({ a = 1, (var.s) = 2 })`, `{ a = 1 }.a`, `[{ a = 1, b = "x" }][0].b`, `{ k = 1, k = 2 }`, `["a", "b"]`,
	`(var.u ? 1 : -2)`, `(!var.u && 1 + 2 * 3 > 4)`, `(var.l[0].a)`, `(var.l[*].a)`, `(var.u[var.s]["k"].0)`,
	`max(1, [2]...)`, `timestamp()`, `try(var.s, null)`, `merge({ a = 1 }, var.u)`, `provider::acme::f(1)`, `toset(["a"])`,
	`[for k, v in var.l : v.a if k > 0]`, `{ for v in var.l : v.a => v... }`,
	`"${var.s}"`, `["${var.s}"]`, `"a${1}%${var.s}"`, `"${"a${var.s}"}b"`, `"%{if var.u}a%{else}b%{endif}"`, `"%{for v in var.u}${v}%{endfor}"`,
	"[<<EOT\n${var.s}\nEOT\n, 1]",
}

// In these blocks, NAME is replaced to keep the copies apart.
var commentedBlocks = []string{
	"variable \"NAME\" {\ndefault = [{ a = 1 }]\ntype = list(object({ a = optional(number, 1), b = optional(tuple([bool])) }))\n}",
	"variable \"NAME\" {\ntype = map(string)\ndescription = \"d\"\nvalidation {\ncondition = var.NAME != null\nerror_message = \"No.\"\n}\n}",
	"resource \"random_pet\" \"NAME\" {\nlength = 1\ncount = 2\nkeepers = { a = 1 }\nlifecycle {\nignore_changes = [length, keepers[\"a\"]]\n}\n}",
	"resource \"acme_thing\" \"NAME\" {\na = 1\nfor_each = var.u\nprovider = acme.b\nrule {}\nb = 2\nrule { a = 1 }\ndepends_on = [var.s]\n}",
	"resource \"tls_cert_request\" \"NAME\" {\nprivate_key_pem = var.s\ndynamic \"subject\" {\nfor_each = [1]\niterator = i\ncontent {\ncountry = i.value\n}\n}\n}",
	"module \"NAME\" {\nsource = \"../child\"\nsettings = { a = \"x\" }\nproviders = { acme = acme.b }\n}",
	"moved {\nfrom = random_id.NAME[0]\nto = random_id.NAME[\"a\"]\n}",
	"check \"NAME\" {\ndata \"local_file\" \"NAME\" {\nfilename = \"f\"\n}\nassert {\ncondition = var.u\nerror_message = \"No.\"\n}\n}",
}

// withComment returns a copy of a block for each place between two tokens that allows the comment.
func withComment(block, comment string) (copies []string) {
	tokens, _ := hclsyntax.LexConfig([]byte(block), "", hcl.InitialPos)
	for _, token := range tokens {
		text := block[:token.Range.Start.Byte] + comment + block[token.Range.Start.Byte:] + "\n"
		again, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos)
		_, diags := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
		for _, t := range again {
			if t.Type == hclsyntax.TokenComment && !diags.HasErrors() {
				copies = append(copies, text)
			}
		}
	}
	return copies
}

func TestCommentInEveryPosition(t *testing.T) {
	blocks := commentedBlocks
	for _, value := range commentedValues {
		blocks = append(blocks, "locals {\nNAME = "+value+"\n}")
	}
	files := configuration{"child/main.tf": "variable \"settings\" { type = object({ a = string }) }\n"}
	copies := map[string]string{}
	for i, block := range blocks {
		text := commentedVariables + "provider \"acme\" { alias = \"b\" }\n"
		for _, comment := range []string{" /* NAME. */ ", " # NAME.\n", "\n/* NAME.\n*/ "} {
			for _, commented := range withComment(block, comment) {
				name := fmt.Sprint("n", len(copies))
				copies[name] = strings.ReplaceAll(commented, "NAME", name)
				text += copies[name]
			}
		}
		files[fmt.Sprintf("d%d/main.tf", i)] = text
	}

	t.Run("plain", func(t *testing.T) { expectEachComment(t, files, copies, Options{}) })

	// With a twin of each directory, every block is inside a shared function.
	for name, text := range maps.Clone(files) {
		if !strings.HasPrefix(name, "child") {
			files["twin_"+name] = text
		}
	}
	t.Run("folded and restyled", func(t *testing.T) { expectEachComment(t, files, copies, Options{Fold: true, Restyle: true}) })
}

// expectEachComment checks that the comment of each copy of a block comes back once.
func expectEachComment(t *testing.T, files configuration, copies map[string]string, options Options) {
	before, after := roundTripWith(t, files, options)
	var all []byte
	for dir := range before {
		checkSameMeaning(t, dir, before[dir], after[dir])
		if !strings.HasPrefix(dir, "twin_") {
			all = append(all, after[dir]["main.tf"]...)
		}
	}
	for name, text := range copies {
		if n := bytes.Count(all, []byte(" "+name+".\n")) + bytes.Count(all, []byte(" "+name+". */")); n != 1 {
			t.Errorf("the comment came back %d times: %q", n, text)
		}
	}
}
