package project

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

const settingsHeader = "# The settings of a tfgo project. Run `tfgo get` after editing a block.\n\n"

func newSettings(output, engine string) []byte {
	file := hclwrite.NewFile()
	file.Body().SetAttributeValue("format", cty.NumberIntVal(config.Format))
	setText(file.Body(), "output", output)
	setText(file.Body(), "engine", engine)
	return append([]byte(settingsHeader), file.Bytes()...)
}

// withEntries returns a tfgo.hcl that records the bindings. It keeps comments,
// order and line endings, and the very bytes if there is nothing new.
func withEntries(src []byte, bindings []*bindgen.Bindings, modules []Module) ([]byte, error) {
	const lf, crlf = "\n", "\r\n"
	text := bytes.ReplaceAll(src, []byte(crlf), []byte(lf))
	if !bytes.HasSuffix(text, []byte(lf)) {
		text = append(text, lf...)
	}
	file, diags := hclwrite.ParseConfig(text, config.FileName, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, hclfile.Errors(diags)
	}
	before := file.Bytes()

	for _, b := range bindings {
		body := entryBody(file.Body(), "provider", b.Package)
		setText(body, "source", b.Source)
		setText(body, "version", b.Version)
		setTexts(body, "resources", b.Resources)
	}
	for _, m := range modules {
		body := entryBody(file.Body(), "module", m.Package)
		setText(body, "source", m.Source)
		setText(body, "version", m.Version)
	}

	after := file.Bytes()
	switch {
	case bytes.Equal(before, after):
		return src, nil
	case bytes.Contains(src, []byte(crlf)):
		return bytes.ReplaceAll(after, []byte(lf), []byte(crlf)), nil
	}
	return after, nil
}

// entryBody returns the body of a block, which it adds if there is none.
func entryBody(file *hclwrite.Body, blockType, label string) *hclwrite.Body {
	block := file.FirstMatchingBlock(blockType, []string{label})
	if block == nil {
		file.AppendNewline()
		return file.AppendNewBlock(blockType, []string{label}).Body()
	}
	// A block on one line can hold one argument only, so it is written anew.
	body := block.Body()
	if !bytes.Contains(body.BuildTokens(nil).Bytes(), []byte("\n")) {
		body.RemoveAttribute("source")
		body.AppendNewline()
	}
	return body
}

func setText(body *hclwrite.Body, name, text string) {
	if text == "" {
		body.RemoveAttribute(name)
		return
	}
	body.SetAttributeValue(name, cty.StringVal(text))
}

// setTexts writes one item on each line, unless the list has these already.
func setTexts(body *hclwrite.Body, name string, texts []string) {
	if len(texts) == 0 {
		body.RemoveAttribute(name)
		return
	}
	if old := body.GetAttribute(name); old != nil && slices.Equal(quotedTexts(old.Expr()), texts) {
		return
	}
	newline := &hclwrite.Token{Type: hclsyntax.TokenNewline, Bytes: []byte("\n")}
	list := hclwrite.Tokens{{Type: hclsyntax.TokenOBrack, Bytes: []byte("[")}, newline}
	for _, text := range texts {
		list = append(list, hclwrite.TokensForValue(cty.StringVal(text))...)
		list = append(list, &hclwrite.Token{Type: hclsyntax.TokenComma, Bytes: []byte(",")}, newline)
	}
	body.SetAttributeRaw(name, append(list, &hclwrite.Token{Type: hclsyntax.TokenCBrack, Bytes: []byte("]")}))
}

func quotedTexts(expr *hclwrite.Expression) []string {
	var texts []string
	for _, token := range expr.BuildTokens(nil) {
		if token.Type == hclsyntax.TokenQuotedLit {
			texts = append(texts, string(token.Bytes))
		}
	}
	return texts
}
