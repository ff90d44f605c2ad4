package importer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/expr"
	"github.com/tfgo-dev/tfgo/internal/hclread"
	"github.com/tfgo-dev/tfgo/internal/layout"
)

// A reading is how the engines read a JSON string.
type reading uint8

const (
	asTemplate   reading = iota
	asLiteral            // "${" is text
	asExpression         // a keyword, an address or a type, with no "${"
)

func (r *jsonReader) reading() reading {
	name, where := r.path[len(r.path)-1], r.kind+"."+dotted(r.path)
	top, among := len(r.path) == 1 || r.kind == "check" && len(r.path) == 2, func(all ...string) bool { return slices.Contains(all, where) }
	switch parent := dotted(r.path[:len(r.path)-1]); {
	case r.kind == "locals":
	case top && (name == "depends_on" || name == "provider" && r.kind != "module"),
		among("module.providers", "variable.type", "output.type", "moved.from", "moved.to", "import.to", "removed.from",
			"terraform.experiments", "terraform.language"),
		parent == "lifecycle" && (name == "ignore_changes" || name == "replace_triggered_by"),
		parent == "lifecycle.action_trigger" && (name == "events" || name == "actions"),
		parent == "provisioner" && (name == "when" || name == "on_failure"),
		strings.HasSuffix("."+parent, ".dynamic") && name == "iterator",
		r.kind == "terraform" && r.path[0] == "encryption" && name == "method":
		return asExpression
	case r.kind == "terraform" && r.path[0] != "encryption",
		r.kind == "variable" && top,
		among("output.description", "output.deprecated", "provider.alias", "provider.version", "module.source", "module.version"):
		return asLiteral
	}
	return asTemplate
}

func (r *jsonReader) argument(v *jsonValue) hclwrite.Expr { return r.value(v, r.reading()) }

func (r *jsonReader) value(v *jsonValue, how reading) hclwrite.Expr {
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

func (r *jsonReader) tuple(v *jsonValue, how reading) hclwrite.Expr {
	tuple, length := &hclwrite.Tuple{}, 0
	for _, element := range v.children {
		tuple.Elements = append(tuple.Elements, hclwrite.Element{X: r.value(element, how)})
		length += len(fmt.Sprint(element.token)) + len(`"", `) + shortList*len(element.children)
	}
	if length > shortList {
		for i := range tuple.Elements {
			tuple.Elements[i].Before = hclwrite.LineBreak
		}
		tuple.Close, tuple.Comma = hclwrite.LineBreak, true
	}
	return tuple
}

func (r *jsonReader) key(property *jsonValue, how reading) hclwrite.Expr {
	switch key := r.text(property.key, property.line, how).(type) {
	case hclwrite.Text:
		if expr.IsIdentifier(string(key)) {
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

func (r *jsonReader) text(text string, line int, how reading) hclwrite.Expr {
	var x hclwrite.Expr = hclwrite.Text(text)
	var err error
	switch {
	case how == asExpression:
		x, _, err = hclread.Expression(text, "the string")
	case how == asTemplate && (strings.Contains(text, "${") || strings.Contains(text, "%{")):
		x, err = hclread.Template(text, "the string")
	}
	if err != nil {
		r.fail(r.file, line, "%v", err)
		return hclwrite.Text("")
	}
	return hclwrite.Unwrap(x)
}

// asHeredoc makes a heredoc of a literal that has several whole lines.
func asHeredoc(x hclwrite.Expr) hclwrite.Expr {
	if text, ok := x.(hclwrite.Text); ok && strings.Count(string(text), "\n") > 1 && strings.HasSuffix(string(text), "\n") {
		return &hclwrite.Template{Parts: []hclwrite.Part{text}, Heredoc: &layout.DefaultHeredoc}
	}
	return x
}
