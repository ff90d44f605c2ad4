package reads

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (s *speller) call(at moduleScope, call *hclwrite.Call, steps []hclwrite.Expr) []string {
	if len(call.Elements) == 0 || call.Expand {
		return []string{wild}
	}
	first := call.Elements[0].X
	switch model.FunctionName(call) {
	case "abspath", "pathexpand", "tostring", "trimspace", "coalesce", "try", "toset", "tolist", "tomap", "merge", "concat":
		var all []string
		for _, argument := range call.Elements {
			all = either(all, s.texts(at, argument.X, steps))
		}
		return all
	case "dirname":
		texts := s.texts(at, first, nil)
		for i, text := range texts {
			if strings.Contains(text, wild) {
				texts[i] = path.Dir(text) + wild
			} else {
				texts[i] = text + "/.."
			}
		}
		return texts
	case "format":
		if spec, ok := syntax.Text(first); ok {
			return s.format(at, spec, call.Elements[1:])
		}
	case "join":
		separator, isText := syntax.Text(first)
		if list, ok := call.Elements[len(call.Elements)-1].X.(*hclwrite.Tuple); ok && isText && len(call.Elements) == 2 {
			spec := strings.Join(slices.Repeat([]string{"%s"}, len(list.Elements)), separator)
			return s.format(at, spec, list.Elements)
		}
	}
	return []string{wild}
}

func (s *speller) format(at moduleScope, spec string, arguments []hclwrite.Element) []string {
	verbs := formatVerb.FindAllString(spec, -1)
	isInOrder := len(verbs) == len(arguments) && !strings.Contains(strings.Join(verbs, ""), "[")
	var pieces [][]string
	for i, text := range formatVerb.Split(spec, -1) {
		pieces = append(pieces, []string{text})
		switch {
		case i == len(verbs):
		case isInOrder && (verbs[i] == "%s" || verbs[i] == "%v"):
			pieces = append(pieces, s.texts(at, arguments[i].X, nil))
		default:
			pieces = append(pieces, []string{wild})
		}
	}
	return concatenate(pieces...)
}
