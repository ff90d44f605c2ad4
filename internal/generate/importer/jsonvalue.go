package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A reading is how the engines read a JSON string.
type reading uint8

const (
	asTemplate   reading = iota
	asLiteral            // "${" is text
	asExpression         // a keyword, an address or a type, with no "${"
	asBackend            // a literal to Terraform, and a template to OpenTofu
)

func (r *jsonReader) reading(v *jsonValue) reading {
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
		r.kind == "terraform" && r.path[0] == "encryption" && name == "method",
		among("terraform.encryption.method.keys") && strings.HasPrefix(fmt.Sprint(v.token), "key_provider."):
		return asExpression
	case r.kind == "terraform" && r.path[0] == "backend":
		if strings.HasSuffix(r.file.output, ".tofu") {
			return asTemplate
		}
		return asBackend
	case r.kind == "terraform" && r.path[0] != "encryption",
		r.kind == "variable" && top,
		among("output.description", "output.deprecated", "provider.alias", "provider.version"):
		return asLiteral
	}
	return asTemplate
}

func (r *jsonReader) argument(v *jsonValue) hclwrite.Expr { return r.value(v, r.reading(v)) }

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
	switch hasMarker := strings.Contains(text, "${") || strings.Contains(text, "%{"); {
	case how == asExpression:
		x, _, err = hclwrite.ParseExpression(text, "")
	case how == asTemplate && hasMarker:
		x, err = hclwrite.ParseTemplate(text, "")
	case how == asTemplate:
		x = hclwrite.Text(strings.TrimPrefix(text, "\ufeff")) // as HCL's parser of templates does
	case how == asBackend && hasMarker:
		r.fail(r.file, line, "OpenTofu evaluates this setting of the backend, and Terraform takes it as text; "+
			"rename the file to %s.tofu.json, or move the backend to a .tf file", strings.TrimSuffix(r.file.output, ".tf"))
	}
	if problem, ok := errors.AsType[*hclfile.Error](err); ok {
		r.fail(r.file, line, "in the string for %s: %s; %s", dotted(r.path), problem.What, problem.Fix)
	} else if err != nil {
		r.fail(r.file, line, "%v", err)
	}
	if err != nil {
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
	lines, last := 0, hclwrite.Text("")
	for _, part := range parts {
		last, _ = part.(hclwrite.Text)
		lines += strings.Count(string(last), "\n")
	}
	if lines > 1 && strings.HasSuffix(string(last), "\n") {
		return &hclwrite.Template{Parts: parts, Heredoc: &layout.DefaultHeredoc}
	}
	return x
}
