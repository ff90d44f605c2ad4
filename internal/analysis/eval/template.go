package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval/builtin"
)

func (e *evaluation) template(x *hclwrite.Template) (cty.Value, error) {
	if len(x.Parts) == 1 {
		if lone, ok := x.Parts[0].(*hclwrite.Interpolation); ok {
			return e.eval(lone.X)
		}
	}
	return e.text(x.Parts)
}

// text evaluates the parts of a template as one string.
func (e *evaluation) text(parts []hclwrite.Part) (cty.Value, error) {
	pieces := make([]cty.Value, len(parts))
	for i, part := range parts {
		piece, err := e.piece(part)
		if err != nil {
			return cty.NilVal, err
		}
		pieces[i] = piece
	}
	return e.join(pieces)
}

func (e *evaluation) piece(part hclwrite.Part) (cty.Value, error) {
	switch part := part.(type) {
	case hclwrite.Text:
		return cty.StringVal(string(part)), nil
	case *hclwrite.Interpolation:
		return e.evalAs(part.X, cty.String, "a value in a template")
	case *hclwrite.IfDirective:
		// An empty text after a lone interpolation keeps the result a string.
		then := &hclwrite.Template{Parts: append([]hclwrite.Part{hclwrite.Text("")}, part.Then...)}
		otherwise := &hclwrite.Template{Parts: append([]hclwrite.Part{hclwrite.Text("")}, part.Else...)}
		return e.conditional(part.Cond, then, otherwise)
	case *hclwrite.ForDirective:
		return e.repeatText(part)
	}
	return cty.NilVal, errors.New("a part of a template is missing")
}

func (e *evaluation) repeatText(directive *hclwrite.ForDirective) (cty.Value, error) {
	var pieces []cty.Value
	collection, err := e.repeat(directive.Loop, func() error {
		piece, err := e.text(directive.Body)
		if err == nil {
			pieces = append(pieces, piece)
		}
		return err
	})
	if err != nil {
		return cty.NilVal, err
	}
	if !keysKnown(collection) {
		return e.doubtful(cty.String, "for", collection, cty.TupleVal(pieces)), nil
	}
	text, err := e.join(pieces)
	if err != nil {
		return cty.NilVal, err
	}
	return withInfluences(text, collection.Marks()), nil
}

// join puts strings together. An unknown result keeps its known start.
func (e *evaluation) join(pieces []cty.Value) (cty.Value, error) {
	var text strings.Builder
	for _, piece := range pieces {
		if !piece.IsKnown() {
			start := text.String()[:min(text.Len(), longestPrefix)]
			unknown := cty.UnknownVal(cty.String).Refine().NotNull().StringPrefix(start).NewValue()
			return e.doubt(Derive(unknown, "template", pieces...)), nil
		}
		part := Plain(piece).AsString()
		if text.Len()+len(part) > builtin.MaxText {
			return cty.NilVal, errLongText
		}
		text.WriteString(part)
	}
	return Derive(cty.StringVal(text.String()), "template", pieces...), nil
}

// longestPrefix is how much of an unknown string's start is kept.
const longestPrefix = 128

// maxTemplates is how deep templates may call each other.
const maxTemplates = 64

// render evaluates the text of a template with nothing but the given variables.
func (e *evaluation) render(source, name string, variables cty.Value) (cty.Value, error) {
	if e.templates >= maxTemplates {
		return cty.NilVal, fmt.Errorf("templates call each other more than %d deep, which is %w", maxTemplates, ErrLimit)
	}
	if typ := variables.Type(); !typ.IsMapType() && !typ.IsObjectType() {
		return cty.NilVal, errors.New("the variables must be a map")
	}
	template, err := hclwrite.ParseTemplate(source, name)
	if err != nil {
		return cty.NilVal, err
	}
	elements, err := Elements(variables)
	if err != nil {
		return cty.NilVal, err
	}
	outer := e.Env
	e.Env = Env{Disk: e.Disk}
	for _, element := range elements {
		e.Env = e.With(Plain(element.Key).AsString(), element.Value)
	}
	e.templates++
	result, err := e.eval(template)
	e.templates--
	e.Env = outer
	if err != nil {
		return cty.NilVal, err
	}
	// The engines hide all of the result if any variable is a secret, used or not.
	return result.WithMarks(secrecies(deepMarks(variables))), nil
}

func (e *evaluation) templateFile(args []cty.Value) (cty.Value, error) {
	return e.renderWith("templatefile", args, e.Disk.ReadText)
}

func (e *evaluation) templateString(args []cty.Value) (cty.Value, error) {
	return e.renderWith("templatestring", args, func(text string) (string, error) { return text, nil })
}

// renderWith renders the template that read finds for the first argument.
func (e *evaluation) renderWith(function string, args []cty.Value, read func(string) (string, error)) (cty.Value, error) {
	if len(args) != 2 {
		return cty.NilVal, errors.New("it takes a template and its variables")
	}
	first, err := As(args[0], cty.String, "the template")
	if err != nil {
		return cty.NilVal, err
	}
	variables := Open(args[1])
	if !first.IsKnown() || !variables.IsKnown() {
		return e.doubtful(cty.DynamicPseudoType, function, args...), nil
	}
	source, err := read(Plain(first).AsString())
	if err != nil {
		return cty.NilVal, err
	}
	name := "the template"
	if function == "templatefile" {
		name = Plain(first).AsString()
	}
	result, err := e.render(source, name, variables)
	if err != nil {
		return cty.NilVal, err
	}
	if result.IsNull() || function == "templatestring" && result.IsKnown() && result.Type() != cty.String {
		return cty.NilVal, builtin.Undecided("a template that gives no string, on which the engines differ")
	}
	return withInfluences(result, first.Marks()), nil
}
