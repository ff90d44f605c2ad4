package patch

import (
	"go/ast"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// mergeWrapped merges a declaring call inside any calls of tf.Count, synth.Unchecked and the like.
func (m merger) mergeWrapped(own, old, now ast.Expr) {
	ownCall, oldCall, newCall := own.(*ast.CallExpr), old.(*ast.CallExpr), now.(*ast.CallExpr)
	ownInner, oldInner, newInner := m.wrapped(ownCall), m.wrapped(oldCall), m.wrapped(newCall)
	v := gosrc.Value{Expr: own}
	argument := m.repeatArgument(ownCall, oldCall)
	switch keeps := oldInner != nil && calleeName(old) == calleeName(now); {
	case m.same(old, now):
	case oldInner == nil && newInner == nil:
		m.mergeCall(m.declaringCallIn(own).(*ast.CallExpr), oldCall, newCall)
	case calleeName(own) == "OutputsOf":
		m.mergeWrapped(ownInner, old, now)
	case keeps && len(oldCall.Args) == 1 && calleeName(own) == calleeName(old):
		m.mergeWrapped(ownInner, oldInner, newInner)
	case keeps && len(oldCall.Args) == 1:
		m.mergeWrapped(own, oldInner, newInner) // the project does without synth.Unchecked
	case keeps && argument != nil && m.sameGaps(oldCall, newCall):
		m.mergePart(v, argument, oldCall.Args[0], newCall.Args[0])
		inside := m.mergeSignature(ownCall.Args[1].(*ast.FuncLit), oldCall.Args[1].(*ast.FuncLit), m.signatureFor(ownCall, oldCall, newCall))
		inside.mergeWrapped(ownInner, oldInner, newInner)
	default:
		ownInner, oldInner, newInner = m.declaringCallIn(own), m.declaringCallIn(old), m.declaringCallIn(now)
		m.edits.Replace(own.Pos(), own.End(),
			slices.Concat(m.renderBetween(now.Pos(), newInner.Pos()), span(ownInner), m.renderBetween(newInner.End(), now.End())))
		m.mergeWrapped(ownInner, oldInner, newInner)
	}
}

// repeatArgument returns the project's Go for the first argument of a sketch's
// tf.Count or the like, or nil. For tf.When, that may be the condition in a tf.Count.
func (m merger) repeatArgument(own, old *ast.CallExpr) ast.Expr {
	switch {
	case m.wrapped(own) == nil || len(own.Args) != 2:
	case calleeName(own) == calleeName(old):
		return own.Args[0]
	case m.isConditional(old) && calleeName(own.Args[0]) == "If":
		return own.Args[0].(*ast.CallExpr).Args[0]
	}
	return nil
}

// signatureFor returns the closure whose signature the project's is to get.
func (m merger) signatureFor(own, old, now *ast.CallExpr) *ast.FuncLit {
	if calleeName(own) != calleeName(old) {
		return old.Args[1].(*ast.FuncLit) // which leaves it as it is
	}
	return now.Args[1].(*ast.FuncLit)
}

// sameGaps reports whether two calls have the same comments between their arguments.
func (m merger) sameGaps(old, now *ast.CallExpr) bool {
	before, after := m.shapeOf(old).list, m.shapeOf(now).list
	for i := range len(before.nodes) + 1 {
		if essence(m.gapBefore(before, i), false) != essence(m.gapBefore(after, i), false) {
			return false
		}
	}
	return true
}

// mergeCall merges the arguments of a call, even if it now calls another function.
func (m merger) mergeCall(own, old, now *ast.CallExpr) {
	v := gosrc.Value{Expr: own}
	if len(own.Args) != len(old.Args) || own.Ellipsis.IsValid() {
		// Typed Go never gives way to untyped only because a schema is not at hand.
		ownPackage, _ := m.Go.Callee(own)
		sketchPackage, _ := m.Go.Callee(old)
		losesTypes := ownPackage != "" && ownPackage != gotype.SynthPath && sketchPackage == gotype.SynthPath
		if !m.editLiterals(v, old, now) && !losesTypes {
			m.edits.Replace(own.Pos(), own.End(), m.render(now))
		}
		return
	}
	if !m.same(old.Fun, now.Fun) {
		m.edits.Replace(own.Fun.Pos(), own.Fun.End(), m.render(now.Fun))
	}
	m.mergeList(v, m.shapeOf(own).list, m.shapeOf(old).list, m.shapeOf(now).list)
}
