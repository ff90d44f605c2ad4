package patch

import (
	"cmp"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// referTo returns Go for a block of the new sketch, with the sketch's type: the
// project's own variable if one is in reach and not hidden, and else its address.
func (s scope) referTo(b *block, hidden []string) string {
	value := cmp.Or(s.borrowed[b], s.blockValue(b))
	root, _, _ := strings.Cut(value, ".")
	if value != "" && !slices.Contains(hidden, root) {
		if s.borrowed[b] != "" {
			return s.borrowedValue(b)
		}
		return s.withSketchType(b, value)
	}
	address := strings.TrimPrefix(b.Address, "provider.")
	if s.isConditional(b.value()) {
		return s.tf("At") + "(" + s.tf("Ref") + "[" + s.tf("List") + "[" + s.plain(b.goType) + "]](" + strconv.Quote(address) + "), 0)"
	}
	return s.tf("Ref") + "[" + s.plain(b.goType) + "](" + strconv.Quote(address) + ")"
}

// isConditional reports whether a declaration's value is the one instance of a block that may not exist.
func (p *Program) isConditional(outer ast.Expr) bool {
	return calleeName(outer) == "When" || calleeName(outer) == "Unless"
}

// withSketchType converts the project's value for a block where its Go type is not that of the sketch.
func (s scope) withSketchType(b *block, value string) string {
	if b.was == nil || b.was.site == nil || s.helper != nil && s.helper.values[b] == value {
		return value
	}
	own := b.was.site
	if s.isConditional(b.was.value()) && s.isConditional(b.value()) && calleeName(own.outer) == "Count" {
		value = s.tf("At") + "(" + value + ", 0)"
	}
	// Only the compiler knows the type of a local, or of a struct of the project.
	mayDiffer := b.Kind == "local" || b.Kind == "variable" || b.Kind == "module"
	agrees := calleeName(own.call) == s.constructorOf(b.was) || s.declaresFields(own.call)
	if agrees && mayDiffer {
		agrees = s.take(Choice{kind: "type", at: own.call.Pos(), Clue: value, OnlyCompiles: true})
	}
	if agrees || b.Kind == "provider" {
		return value
	}
	return s.tf("As") + "[" + s.plain(b.goType) + "](" + value + ")"
}

// blockValue returns the project's own Go for a block, or "" if none is in reach.
func (s scope) blockValue(b *block) string {
	if s.helper != nil {
		return s.helper.blockValue(s, b)
	}
	if arrival := s.arrivals[b]; arrival != nil && !arrival.moves {
		return s.arrivalValue(arrival)
	}
	if b.was == nil || b.was.site == nil {
		return ""
	}
	own := b.was.site
	if calleeName(own.call) == "RemoteState" || calleeName(own.outer) == "OutputsOf" {
		return "" // the project's value is only the block's outputs
	}
	if s.declaresFields(own.call) {
		return s.variableField(b)
	}
	if !s.repeatsIn(own, b.was.file.dir.Dir) || s.inSameRound(own) {
		if name := s.holder(own.outer, b.Var); name != "" {
			return name
		}
	}
	return s.findValue(func(v gosrc.Value) bool {
		if v.Expr != own.outer {
			return false
		}
		labels, known := s.Go.Strings(v.Part(own.call.Args[1]))
		return !s.repeatsIn(own, b.was.file.dir.Dir) || known && len(labels) == 1 && labels[0] == b.was.label()
	})
}

// inSameRound reports whether the place is repeated along with a site, as in one loop.
func (s scope) inSameRound(other *site) bool {
	return other.local && other.entry.To <= s.at && s.at < s.blockAround(other.outer).End()
}

// arrivalValue returns the name of a new block, or "" if it is out of reach.
func (s scope) arrivalValue(b *arrival) string {
	reachable := s.Go.FileAt(b.at).Package == s.goPackage()
	if b.inside != nil {
		isEarlier := b.at < s.at || b.at == s.at && b.order < s.order
		reachable = isEarlier && b.helper == s.helper && (b.helper != nil || s.at < b.inside.End())
	}
	if !reachable {
		return ""
	}
	return b.name
}

// fileValue returns Go for a *synth.File.
func (s scope) fileValue(f *sketchFile) string {
	if s.shown != nil && f == s.shown.file {
		f = s.shown.host
	}
	if home := s.files[f]; home != nil && home.helper == s.helper && (s.helper != nil || home.code.Package == s.goPackage()) {
		return home.name
	}
	if f.was != nil {
		for _, open := range f.was.opens {
			if name := s.holder(open, f.Var); name != "" {
				return name
			}
		}
		if found := s.findValue(func(v gosrc.Value) bool { return slices.Contains(gosrc.Nodes(f.was.opens), ast.Node(v.Expr)) }); found != "" {
			return found
		}
	}
	if s.neighbour != nil && s.neighbour.file == f.was {
		return s.Go.Text(s.neighbour.site.call.Args[0]) // its name is computed
	}
	return s.stackValue(f.dir) + ".File(" + strconv.Quote(f.Name) + ")"
}

// stackValue returns Go for a *synth.Stack.
func (s scope) stackValue(d *directory) string {
	if s.helper != nil && s.helper.dir == d {
		return s.helper.stack
	}
	if d.was == nil || d.was.stack == nil {
		if home := s.homes[d]; home != nil {
			return s.edits.Qualifier(s.at, home.pkg.Path, home.pkg.Name) + "Stack"
		}
		return "stack"
	}
	if name := s.holder(d.was.stack, "stack"); name != "" {
		return name
	}
	return cmp.Or(s.findValue(func(v gosrc.Value) bool { return v.Expr == d.was.stack }), "stack")
}
