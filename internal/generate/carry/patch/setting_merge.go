package patch

import (
	"go/ast"
	"go/constant"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// maxSetters is the most stacks that each get a line for a new setting.
const maxSetters = 8

// mergeBySetting gives this stack alone another literal, and reports whether it has.
func (m merger) mergeBySetting(own ast.Expr, old, now ast.Node) bool {
	if m.settings == nil {
		return false
	}
	goType, argument := m.settingType(now), m.argumentName(own)
	keepsType := goType == m.settingType(old) || goType == "any"
	if goType == "" || argument == "" || !keepsType {
		return false
	}
	switch field := m.overridingField(own); {
	case field != "":
		if !m.needsSetting(own) {
			return false
		}
		m.setField(m.settings.literal, field, now)
	case isTyped(goType):
		isFew := len(m.Program.files[m.settings.block.site.at]) <= maxSetters
		if !isFew || m.settingType(own) != goType || !m.needsSetting(own) {
			return false
		}
		m.edits.Replace(own.Pos(), own.End(), gosrc.Plain(m.addSetting(argument, now, old)))
	default:
		// A field that each stack sets is tried first, although other blocks may use it too.
		if m.readsSettings(own) && m.choose("setting", own) || !m.needsSetting(own) {
			return false
		}
		or := m.edits.Qualifier(own.Pos(), "cmp", "cmp") + "Or(" + m.addSetting(argument, now, nil) + ", "
		m.edits.Replace(own.Pos(), own.End(), slices.Concat(gosrc.Plain(or), span(own), gosrc.Plain(")")))
	}
	return true
}

// addBySetting returns the Go for a new argument that this stack alone is to have,
// or nil. In the other stacks its value is zero, which leaves it out.
func (m merger) addBySetting(own *list, added ast.Node) gosrc.Text {
	pair, ok := added.(*ast.KeyValueExpr)
	if !ok || m.settings == nil || m.literal(pair.Key) != nil || !m.isKeyed(own) {
		return nil
	}
	if goType := m.settingType(pair.Value); goType == "" || !m.needsSetting(own.nodes[0]) {
		return nil
	}
	name := m.keyOf(pair)
	for _, element := range own.nodes {
		other, ok := element.(*ast.KeyValueExpr)
		if ok && m.keyOf(other) == name && m.settings.fieldIn(other.Value) != "" {
			m.setField(m.settings.literal, m.settings.fieldIn(other.Value), pair.Value) // another stack has the argument already
			return span(element)
		}
	}
	return gosrc.Plain(name + ": " + m.addSetting(name, pair.Value, nil))
}

// needsSetting reports whether an edit of a node of shared Go has to be for this stack alone.
func (m merger) needsSetting(own ast.Node) bool {
	return !m.settings.allEdited || !m.choose("for all", own)
}

func (m merger) readsSettings(own ast.Expr) bool {
	for n := range ast.Preorder(own) {
		if m.settings.fieldIn(n) != "" {
			return true
		}
	}
	return false
}

// overridingField returns F for cmp.Or(settings.F, …), and "" for anything else.
func (m merger) overridingField(x ast.Expr) string {
	if importPath, function := m.Go.Callee(x); importPath != "cmp" || function != "Or" {
		return ""
	}
	if args := x.(*ast.CallExpr).Args; len(args) == 2 {
		return m.settings.fieldIn(args[0])
	}
	return ""
}

// literalTypes has the result of each function of package tf that makes a value of Go's literals.
var literalTypes = map[string]string{"Str": "tf.String", "Num": "tf.Number", "Strs": "tf.List[tf.String]"}

// settingType returns the type of a field that can hold a value and tell it from
// one that is not set, or "" if the value is more than literals.
func (p *Patch) settingType(n ast.Node) string {
	if value := p.literal(n); value != nil {
		_, isOfPackage := n.(*ast.SelectorExpr)
		switch {
		case isOfPackage:
			return "tf.Bool"
		case value.Kind() == constant.String && constant.StringVal(value) != "":
			return "string"
		case value.Kind() == constant.Int && constant.Sign(value) != 0:
			return "int"
		}
		return "any"
	}
	importPath, function := p.Go.Callee(n)
	if importPath != gotype.TFPath || slices.ContainsFunc(n.(*ast.CallExpr).Args, func(x ast.Expr) bool { return p.literal(x) == nil }) {
		return ""
	}
	return literalTypes[function]
}

// isTyped reports whether a result of settingType is of package tf, and so cannot go into cmp.Or.
func isTyped(goType string) bool { return strings.HasPrefix(goType, "tf.") }

// argumentName returns the name of the argument, entry or local whose whole value
// an expression is, or "".
func (m merger) argumentName(own ast.Expr) string {
	b := m.settings.block
	switch parent := m.Go.Parent(own).(type) {
	case *ast.KeyValueExpr:
		if parent.Value == own {
			return m.keyOf(parent)
		}
	case *ast.CallExpr:
		if name := calleeName(parent); name == "Str" || name == "Num" {
			return m.argumentName(parent)
		}
		if parent == b.site.call && b.Kind == "local" && own == parent.Args[len(parent.Args)-1] {
			return b.label()
		}
	}
	return ""
}
