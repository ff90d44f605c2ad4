package patch

import (
	"go/ast"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// Folded Go declares the blocks of several stacks in one function, and each stack
// passes it a struct Settings. A literal that is edited in only some of them
// becomes a field of that struct. Either every stack sets the field, or its zero
// value leaves the others as they were:
//
//	ByteLength: settings.SaltByteLength,
//	ByteLength: tf.Num(cmp.Or(settings.SaltByteLength, 8)),

// settings are the Settings that the folded Go of one block gets from its stack.
type settings struct {
	block     *block // of the old sketch
	parameter string
	fields    *ast.StructType
	literal   *ast.CompositeLit
	allEdited bool // the block is edited in every stack that shares its Go

	// If only its caller has the parameter: the block's function, and the call of that.
	lackedBy *ast.FuncDecl
	lackedIn *ast.CallExpr
}

// settingsOf returns the settings of a block of the old sketch, or nil if its Go has none.
func (a *attempt) settingsOf(b *block) *settings {
	function, ok := a.Go.TopLevel(b.site.call).Node.(*ast.FuncDecl)
	if !ok || !a.isShared(b.site) {
		return nil
	}
	s := &settings{block: b, literal: a.settingsLiteral(b.file.dir.stack, b.site)}
	s.parameter, s.fields = a.settingsParameter(function)
	if calls := a.Go.Calls(a.Go.FileAt(function.Pos()).Package, function.Name.Name); s.fields == nil && len(calls) == 1 {
		if caller, ok := a.Go.TopLevel(calls[0]).Node.(*ast.FuncDecl); ok && len(calls[0].Args) > 0 {
			s.parameter, s.fields = a.settingsParameter(caller)
			s.lackedBy = function
			s.lackedIn = calls[0]
		}
	}
	if s.literal == nil || s.fields == nil {
		return nil
	}
	s.allEdited = a.isEditedEverywhere(b.site)
	return s
}

// settingsParameter returns the name and the struct of a function's parameter of
// type Settings. The struct is nil if there is none.
func (p *Program) settingsParameter(function *ast.FuncDecl) (string, *ast.StructType) {
	for _, parameter := range function.Type.Params.List {
		typeName, ok := parameter.Type.(*ast.Ident)
		if !ok || typeName.Name != "Settings" || len(parameter.Names) != 1 {
			continue
		}
		declaration := p.Go.Declaration(p.Go.Object(typeName))
		if declaration == nil {
			continue
		}
		if spec, ok := p.Go.Parent(declaration).(*ast.TypeSpec); ok {
			fields, _ := spec.Type.(*ast.StructType)
			return parameter.Names[0].Name, fields
		}
	}
	return "", nil
}

// settingsLiteral returns what the package of a stack passes to the function Declare
// in the package of a site, or nil. The call of NewStack may be nil.
func (p *Program) settingsLiteral(newStack *ast.CallExpr, s *site) *ast.CompositeLit {
	if newStack == nil {
		return nil
	}
	shared := p.Go.FileAt(s.call.Pos()).Package
	calls := slices.DeleteFunc(slices.Clone(p.Go.Calls(p.Go.FileAt(newStack.Pos()).Package, "Declare")), func(call *ast.CallExpr) bool {
		importPath, _ := p.Go.Callee(call)
		return importPath != shared.Path || len(call.Args) != 2
	})
	if len(calls) != 1 {
		return nil
	}
	literal, _ := calls[0].Args[1].(*ast.CompositeLit)
	return literal
}

// isEditedEverywhere reports whether every block that a site declares has changed.
func (a *attempt) isEditedEverywhere(s *site) bool {
	edited := map[*sketchFile]bool{}
	for _, f := range a.before.files() {
		for _, b := range f.blocks() {
			if b.site != nil && b.site.call == s.call && b.now != nil && !a.same(b.value(), b.now.value()) {
				edited[f] = true
			}
		}
	}
	return len(edited) >= len(a.Program.files[s.at])
}

// fieldIn returns F for settings.F, and "" for anything else.
func (s *settings) fieldIn(x ast.Node) string {
	if selector, ok := x.(*ast.SelectorExpr); ok && types.ExprString(selector.X) == s.parameter {
		return selector.Sel.Name
	}
	return ""
}

// A settingPlace is an argument of shared Go that gets a field of Settings.
type settingPlace struct {
	site   *ast.CallExpr
	keys   string // those around the value, which are the same in each stack
	goType string
}

// A newSetting is a field that an attempt adds to a struct Settings.
type newSetting struct {
	name     string
	site     *site
	fallback ast.Node // of the old sketch: the value of the other stacks, or nil for zero
	setIn    []*ast.CompositeLit
}

// addSetting adds a field for an argument, unless the edit of another stack has.
// It sets the field for this stack, and returns the Go that reads it.
func (m merger) addSetting(argument string, value, fallback ast.Node) string {
	s, goType := m.settings, m.settingType(value)
	place := settingPlace{s.block.site.call, strings.Join(m.keysAround(value), " "), goType}
	added := m.newSettings[place]
	if added == nil {
		wish := naming.Exported(s.block.label())
		if argument != s.block.label() {
			wish += naming.Exported(argument)
		}
		added = &newSetting{name: m.edits.FieldName(s.fields, wish), site: s.block.site, fallback: fallback}
		m.newSettings[place] = added
		end := s.fields.Fields.Closing
		if isTyped(goType) {
			goType = strings.ReplaceAll(goType, "tf.", m.edits.Qualifier(end, gotype.TFPath, "tf"))
		}
		m.edits.Insert(end, 0, gosrc.Plain(added.name+" "+goType+"\n"))
	}
	if s.lackedBy != nil {
		m.edits.Insert(s.lackedBy.Type.Params.List[0].End(), 0, gosrc.Plain(", "+s.parameter+" Settings"))
		m.edits.Insert(s.lackedIn.Args[0].End(), 0, gosrc.Plain(", "+s.parameter))
	}
	m.setField(s.literal, added.name, value)
	added.setIn = append(added.setIn, s.literal)
	return s.parameter + "." + added.name
}

// finishSettings gives the new fields their old values in the stacks that were not edited.
func (a *attempt) finishSettings() {
	byName := func(x, y *newSetting) int { return strings.Compare(x.name, y.name) }
	for _, added := range slices.SortedFunc(maps.Values(a.newSettings), byName) {
		if added.fallback == nil {
			continue
		}
		for _, file := range a.Program.files[added.site.at] {
			literal := a.settingsLiteral(a.findStack(path.Dir(file)), added.site)
			if literal != nil && !slices.Contains(added.setIn, literal) {
				a.setField(literal, added.name, added.fallback)
			}
		}
	}
}

// setField sets a field in the settings of a stack to a value of a sketch.
func (a *attempt) setField(literal *ast.CompositeLit, field string, value ast.Node) {
	caller := scope{attempt: a, goPlace: goPlace{at: literal.Pos()}}
	if own := a.element(literal, field); own != nil {
		a.edits.Replace(own.Pos(), own.End(), caller.render(value))
	} else {
		a.addField(a.shapeOf(literal).list, field+": "+caller.plain(value))
	}
}
