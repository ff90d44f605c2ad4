package hclfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Parse parses a file in native syntax. It also returns the tokens, which hold
// the comments and the spelling that the tree lacks.
func Parse(src []byte, filename string) (*hclsyntax.Body, hclsyntax.Tokens, error) {
	if err := screen(src, filename, inBody); err != nil {
		return nil, nil, err
	}
	// HCL's parser keeps its tokens to itself, so a second lexer runs beside it.
	var tokens hclsyntax.Tokens
	var lexer sync.WaitGroup
	lexer.Go(func() { tokens, _ = hclsyntax.LexConfig(src, filename, hcl.InitialPos) })
	body, err := parseScreened(src, filename)
	lexer.Wait()
	if err != nil {
		return nil, nil, err
	}
	return body, tokens, nil
}

// ParseBody is Parse for callers that need no tokens.
func ParseBody(src []byte, filename string) (*hclsyntax.Body, error) {
	if err := screen(src, filename, inBody); err != nil {
		return nil, err
	}
	return parseScreened(src, filename)
}

func parseScreened(src []byte, filename string) (*hclsyntax.Body, error) {
	// HCL would take all that follows the first comment for a part of it.
	if bytes.Contains(bytes.TrimSpace(src), []byte("\r")) && !bytes.Contains(src, []byte("\n")) {
		return nil, errorAt(src, filename, 0, "lines end in a carriage return alone", "save the file with LF or CRLF line ends")
	}
	file, diags := hclsyntax.ParseConfig(src, filename, hcl.InitialPos)
	nameCharacters(diags, src)
	if err := Errors(diags); err != nil {
		return nil, err
	}
	return file.Body.(*hclsyntax.Body), nil
}

// ParseExpression parses one expression.
func ParseExpression(src []byte, filename string) (hclsyntax.Expression, error) {
	if err := screen(src, filename, inExpression); err != nil {
		return nil, err
	}
	return checked(hclsyntax.ParseExpression(src, filename, hcl.InitialPos))
}

// ParseTemplate parses a template that has no quotes around it, such as a
// string of a .tf.json file.
func ParseTemplate(src []byte, filename string) (hclsyntax.Expression, error) {
	if err := screen(src, filename, inTemplate); err != nil {
		return nil, err
	}
	return checked(hclsyntax.ParseTemplate(src, filename, hcl.InitialPos))
}

func checked(expr hclsyntax.Expression, diags hcl.Diagnostics) (hclsyntax.Expression, error) {
	if err := Errors(diags); err != nil {
		return nil, err
	}
	return expr, nil
}

// CheckJSON reports whether a file in JSON syntax is well formed and within
// the limits, and so safe to hand to a recursive parser.
func CheckJSON(src []byte, filename string) error {
	if err := checkText(src, filename); err != nil {
		return err
	}
	src = bytes.TrimPrefix(src, byteOrderMark)
	depth := 0
	quoted := false
	for i := 0; i < len(src); i++ {
		switch c := src[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '[' || c == '{':
			depth++
			if depth > MaxNesting {
				return tooDeep(src, filename, i)
			}
		case c == ']' || c == '}':
			depth--
		case c == '<' || c == '|' || c == '=' || c == '>':
			if err := checkMergeMarker(src, filename, i); err != nil {
				return err
			}
		}
	}
	err := json.Unmarshal(src, new(json.RawMessage))
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset := max(int(syntaxErr.Offset)-1, 0)
		return errorAt(src, filename, offset, syntaxErr.Error(), "the file must be valid JSON")
	}
	return err
}
