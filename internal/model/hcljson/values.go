package hcljson

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A reading is how the engines read a JSON string.
type reading uint8

const (
	asTemplate   reading = iota
	asLiteral            // "${" is text
	asExpression         // a keyword, an address or a type, with no "${"
	asBackend            // a literal to Terraform, and a template to OpenTofu
)

// reading returns how the engines read the strings in an argument of a block.
func (r *reader) reading(v *node, s shape) reading {
	isIterator := len(r.path) > 1 && r.path[len(r.path)-2] == "dynamic" && v.key == "iterator"
	isKeyProvider := r.where() == "encryption.method.keys" && strings.HasPrefix(fmt.Sprint(v.token), "key_provider.")
	switch how := s.construct.Member(v.key).Read(); {
	case how == language.Constant, how == language.Requirement:
		return asLiteral
	case how.IsStatic(), isIterator, isKeyProvider:
		return asExpression
	case r.kind != "terraform" || r.path[0] == "encryption":
		return asTemplate
	case r.path[0] != "backend":
		return asLiteral
	case strings.HasSuffix(r.filename, ".tofu.json"):
		return asTemplate
	}
	return asBackend
}

func (r *reader) argument(v *node, s shape) hclwrite.Expr { return r.value(v, r.reading(v, s)) }

func (r *reader) value(v *node, how reading) hclwrite.Expr {
	switch token := v.token.(type) {
	case nil:
		return &hclwrite.Name{Text: "null"}
	case bool:
		return &hclwrite.Name{Text: strconv.FormatBool(token)}
	case json.Number:
		return &hclwrite.Number{Text: string(token)}
	case string:
		return asHeredoc(r.text(token, v.line, how))
	}
	if v.isArray() {
		return r.tuple(v, how)
	}
	object := &hclwrite.Object{}
	for _, property := range v.children {
		valueHow := how
		if property.key == "configuration_aliases" && r.kind == "terraform" {
			valueHow = asExpression
		}
		object.Entries = append(object.Entries, hclwrite.Entry{Before: hclwrite.LineBreak, Key: r.key(property, how), Value: r.value(property, valueHow)})
		object.Close = hclwrite.LineBreak
	}
	return object
}

// shortList is the length up to which a list of simple values stays on one line.
const shortList = 70

func (r *reader) tuple(v *node, how reading) hclwrite.Expr {
	tuple := &hclwrite.Tuple{}
	length := 0
	for _, element := range v.children {
		tuple.Elements = append(tuple.Elements, hclwrite.Element{X: r.value(element, how)})
		length += len(fmt.Sprint(element.token)) + len(`"", `) + shortList*len(element.children)
	}
	if length > shortList {
		for i := range tuple.Elements {
			tuple.Elements[i].Before = hclwrite.LineBreak
		}
		tuple.Close = hclwrite.LineBreak
		tuple.Comma = true
	}
	return tuple
}

func (r *reader) key(property *node, how reading) hclwrite.Expr {
	switch key := r.text(property.key, property.line, how).(type) {
	case hclwrite.Text:
		if language.IsIdentifier(string(key)) {
			return &hclwrite.Name{Text: string(key)}
		}
		return key
	case *hclwrite.Template:
		return key
	default:
		if how == asExpression {
			return key
		}
		return &hclwrite.Paren{X: key}
	}
}

func (r *reader) text(text string, line int, how reading) hclwrite.Expr {
	var x hclwrite.Expr = hclwrite.Text(text)
	var err error
	switch hasMarker := strings.Contains(text, "${") || strings.Contains(text, "%{"); {
	case how == asExpression:
		x, _, err = hclwrite.ParseExpression(text, "")
	case how == asTemplate && hasMarker:
		x, err = hclwrite.ParseTemplate(text, "")
	case how == asTemplate:
		x = hclwrite.Text(strings.TrimPrefix(text, "\ufeff")) // as HCL's parser of templates does
	case how == asBackend && hasMarker:
		r.report(problem.Warning, line, "OpenTofu evaluates this setting of the backend, and Terraform takes it as text; "+
			"rename the file to %s.tofu.json, or move the backend to a .tf file", strings.TrimSuffix(filepath.Base(r.filename), ".tf.json"))
	}
	if err != nil {
		r.fail(line, "in the string for %s: %s", r.where(), problem.From(err)[0].Message())
		return hclwrite.Text("")
	}
	return bare(hclwrite.Unwrap(x))
}

// bare drops the parentheses around a whole value, which CDKTF writes for every operator.
func bare(x hclwrite.Expr) hclwrite.Expr {
	if paren, ok := x.(*hclwrite.Paren); ok {
		return bare(paren.X)
	}
	return x
}

// asHeredoc makes a heredoc of a string that has several whole lines.
func asHeredoc(x hclwrite.Expr) hclwrite.Expr {
	var parts []hclwrite.Part
	switch x := x.(type) {
	case hclwrite.Text:
		parts = []hclwrite.Part{x}
	case *hclwrite.Template:
		parts = x.Parts
	}
	lines := 0
	last := hclwrite.Text("")
	for _, part := range parts {
		last, _ = part.(hclwrite.Text)
		lines += strings.Count(string(last), "\n")
	}
	if lines > 1 && strings.HasSuffix(string(last), "\n") {
		return &hclwrite.Template{Parts: parts, Heredoc: &layout.DefaultHeredoc}
	}
	return x
}
