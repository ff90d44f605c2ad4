package patch

import (
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// formOf is the choice to keep the form that the project's Go has for a block.
// Every attempt makes it for every block, so Attempt.Choices does not list it.
//
// A block may have to give its form up although nobody edited it: where it passed
// a value on with no conversion, that value may now have another type.
func formOf(s *site) Choice { return Choice{kind: "form", at: s.call.Pos()} }

var compilerPosition = regexp.MustCompile(`(?m)^(\S.*?\.go):(\d+):\d+: `)

// Blame returns the choices to keep the form of the blocks in which the compiler has found errors.
func (p *Patch) Blame(attempt Attempt, failure error) []Choice {
	var choices []Choice
	for _, match := range compilerPosition.FindAllStringSubmatch(failure.Error(), -1) {
		line, _ := strconv.Atoi(match[2]) // it has only digits
		reported := "/" + strings.ReplaceAll(match[1], `\`, "/")
		for _, f := range p.before.files() {
			for _, b := range f.blocks() {
				if b.site != nil && b.now != nil && strings.HasSuffix(reported, "/"+b.site.at.File) && p.isAround(attempt, b, line) {
					choices = append(choices, formOf(b.site))
				}
			}
		}
	}
	return slices.Compact(choices)
}

// isAround reports whether a line of the edited Go lies in the declaration of an old block.
func (p *Patch) isAround(attempt Attempt, b *block, line int) bool {
	code := p.Go.FileAt(b.site.call.Pos())
	content, isEdited := attempt.Files[code.Name]
	if !isEdited {
		return code.Line(b.site.outer.Pos()) <= line && line <= code.Line(b.site.outer.End())
	}
	edited := attempt.parsed[code.Name]
	if edited == nil {
		var err error
		if edited, err = p.Go.Parse(code.Name, content); err != nil {
			return false
		}
		attempt.parsed[code.Name] = edited
	}
	for n := range ast.Preorder(edited.Syntax) {
		call, ok := n.(*ast.CallExpr)
		if !ok || line < edited.Line(n.Pos()) || edited.Line(n.End()) < line {
			continue
		}
		inner, ok := p.declaringCallIn(call).(*ast.CallExpr)
		if ok && calleeName(inner) == p.constructorOf(b.now) && (b.now.label() == "" || p.hasLabel(inner, b.now.label())) {
			return true
		}
	}
	return false
}

func (p *Program) hasLabel(call *ast.CallExpr, label string) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return p.Go.Text(arg) == strconv.Quote(label) })
}
