package bulky

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// Helpers is the import path of the functions that the new text calls.
const Helpers = gofiles.LibraryModule + "/synth/bind"

// partSize is how many bytes of a list's elements go into one function.
const partSize = 4 << 10

// A rewriter collects the text to insert into one file.
type rewriter struct {
	*speller
	info       *types.Info
	insertions []insertion
}

type insertion struct {
	at   token.Pos
	text string
}

func (r *rewriter) insert(at token.Pos, format string, args ...any) {
	r.insertions = append(r.insertions, insertion{at, fmt.Sprintf(format, args...)})
}

func (r *rewriter) file(file *ast.File) {
	for _, decl := range file.Decls {
		group, isGroup := decl.(*ast.GenDecl)
		if !isGroup || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			if spec := spec.(*ast.ValueSpec); len(spec.Names) == 1 && len(spec.Values) == 1 {
				r.initialValue(spec.Values[0])
			}
		}
	}
}

func (r *rewriter) initialValue(value ast.Expr) {
	// A value with no call may be made by the compiler, and may have no type of its own.
	if !r.callsFunction(value) {
		return
	}
	typeName, canSpell := r.spell(r.info.TypeOf(value))
	if !canSpell {
		return
	}
	r.insert(value.Pos(), "tfgoBind.Initial(func() %s { return ", typeName)
	r.inside(value)
	r.insert(value.End(), " })")
}

func (r *rewriter) callsFunction(value ast.Expr) bool {
	for node := range ast.Preorder(value) {
		if call, isCall := node.(*ast.CallExpr); isCall && r.info.Types[call.Fun].IsValue() {
			return true
		}
	}
	return false
}

// inside divides the long lists in a value.
func (r *rewriter) inside(value ast.Node) {
	ast.PreorderStack(value, nil, func(node ast.Node, around []ast.Node) bool {
		if node.End()-node.Pos() < 2*partSize {
			return false
		}
		switch node := node.(type) {
		case *ast.FuncLit:
			return !usesOwnFrame(node)
		case *ast.CompositeLit:
			return r.isAddressed(node, around) || !r.divideLiteral(node)
		case *ast.CallExpr:
			return !r.divideArguments(node)
		}
		return true
	})
}

// usesOwnFrame reports whether moving a part of a function could change what it does.
func usesOwnFrame(function *ast.FuncLit) bool {
	for node := range ast.Preorder(function) {
		if name, isName := node.(*ast.Ident); isName && name.Name == "recover" {
			return true
		}
	}
	return false
}

func (r *rewriter) isAddressed(literal *ast.CompositeLit, around []ast.Node) bool {
	for _, outer := range slices.Backward(around) {
		if _, isParen := outer.(*ast.ParenExpr); !isParen {
			_, isUnary := outer.(*ast.UnaryExpr)
			return isUnary
		}
	}
	return false
}

// divideLiteral divides a slice or a map, and reports whether it did.
func (r *rewriter) divideLiteral(literal *ast.CompositeLit) bool {
	t := r.info.TypeOf(literal)
	join := "MapParts"
	switch t.Underlying().(type) {
	case *types.Map:
	case *types.Slice:
		join = "SliceParts"
		if slices.ContainsFunc(literal.Elts, hasKey) {
			return false
		}
	default:
		return false
	}
	typeName, canSpell := r.spell(t)
	if !canSpell || len(literal.Elts) < 2 {
		return false
	}
	r.insert(literal.Pos(), "tfgoBind.%s(func() %s { return ", join, typeName)
	if literal.Type == nil {
		r.insert(literal.Pos(), "%s", typeName)
	}
	r.divide(literal.Elts, typeName)
	r.insert(literal.End(), " })")
	return true
}

func hasKey(element ast.Expr) bool {
	_, isPair := element.(*ast.KeyValueExpr)
	return isPair
}

// divideArguments divides the arguments of a call such as tf.ListOf, and reports whether it did.
func (r *rewriter) divideArguments(call *ast.CallExpr) bool {
	function := r.info.Types[call.Fun]
	signature, isFunction := function.Type.(*types.Signature)
	if !isFunction || !function.IsValue() || !signature.Variadic() || call.Ellipsis.IsValid() {
		return false
	}
	last := signature.Params().Len() - 1
	typeName, canSpell := r.spell(signature.Params().At(last).Type())
	if !canSpell || len(call.Args) < last+2 {
		return false
	}
	r.inside(call.Fun)
	for _, fixed := range call.Args[:last] {
		r.inside(fixed)
	}
	r.insert(call.Args[last].Pos(), "tfgoBind.SliceParts(func() %[1]s { return %[1]s{", typeName)
	r.divide(call.Args[last:], typeName)
	r.insert(call.Rparen, "} })...")
	return true
}

// divide ends one part of a list and starts the next wherever a part is full.
func (r *rewriter) divide(elements []ast.Expr, typeName string) {
	start := elements[0].Pos()
	for _, element := range elements {
		if element.Pos()-start >= partSize {
			start = element.Pos()
			r.insert(start, "} }, func() %[1]s { return %[1]s{", typeName)
		}
		r.inside(element)
	}
}

// apply returns the source with the insertions, and with the import that they need.
func (r *rewriter) apply(file *ast.File, source []byte) []byte {
	r.insert(file.Name.End(), "; import tfgoBind %q", Helpers)
	slices.SortStableFunc(r.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var text bytes.Buffer
	copied := 0
	for _, in := range r.insertions {
		offset := int(in.at - file.FileStart)
		text.Write(source[copied:offset])
		text.WriteString(in.text)
		copied = offset
	}
	text.Write(source[copied:])
	return text.Bytes()
}
