package tf

import (
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// Body holds arguments and nested blocks that have no typed field. A value that
// is a Body or a []Body is a nested block; anything else is an argument. A nil
// Body is no block.
type Body map[string]any

// Labeled returns a nested block with labels. Inside Dynamic they may be computed.
func Labeled(block Body, labels ...any) Body {
	return expr.WithHeader(block, func(n *expr.Nested) { n.Labels = build(expr.Tuple, "", labels...).Args })
}

// Each is the current element of ForEach or Dynamic.
type Each[T any] struct {
	Key   String `tf:"key"` // for a list in Dynamic, the index
	Value T      `tf:"value"`
}

// Count gives count to the one block that declare declares and returns.
func Count[N NumberLike, R any](count N, declare func(index Number) R) List[R] {
	variable := expr.New(expr.Variable, "count")
	block := declare(as[Number](expr.New(expr.Attr, "index", variable)))
	return List[R]{Expr: repeat(block, &expr.Repeat{Name: "count", Value: expr.Of(count), Variable: variable})}
}

// ForEach gives for_each to the one block that declare declares and returns.
// The collection is a map, or a set of strings such as fn.ToSet makes.
func ForEach[C Collection[E], E, R any](collection C, declare func(each Each[E]) R) Map[R] {
	variable := expr.New(expr.Variable, "each")
	block := declare(as[Each[E]](variable))
	return Map[R]{Expr: repeat(block, &expr.Repeat{Name: "for_each", Value: expr.Of(collection), Variable: variable})}
}

func repeat(result any, r *expr.Repeat) Opaque {
	const wrongResult = "the closure of tf.Count or tf.ForEach has to return the block that it declares, unchanged"
	if r.Value == nil {
		r.Value = expr.Unset
	}
	ref := expr.Of(result)
	if ref != nil && ref.Kind == expr.Attr && ref.Text == "outputs" && ref.Args[0].Kind == expr.Reference && ref.Args[0].Block.Reads != nil {
		return outputsOf(Any{Expr: repeat(ref.Args[0], r)}, r)
	}
	if ref == nil || ref.Kind != expr.Reference {
		return hold(expr.Errorf(wrongResult))
	}
	block := ref.Block
	switch {
	case block.Repeat != nil:
		message := "it has both " + block.Repeat.Name + " and " + r.Name + "; keep one, and combine the two in its value"
		block.File.Stack().Report(expr.Mistake{Site: block.Site, Address: block.Address, Message: message})
	case block.Site.Closures == 0:
		block.File.Stack().Report(expr.Mistake{Site: source.Caller(), Address: block.Address, Message: wrongResult})
	default:
		block.Repeat = r
	}
	all := ref.Copy()
	all.AllInstances = true
	return hold(all)
}

// outputsOf returns the outputs of each instance of a synth.RemoteState.
func outputsOf(states Any, r *expr.Repeat) Opaque {
	if r.Name == "count" {
		return Splat(states, func(state Any) Any { return Get[Any](state, "outputs") }).Expr
	}
	return ForMap2(states, func(key String, state Any) (String, Any) { return key, Get[Any](state, "outputs") }).Expr
}

// Dynamic returns a nested block that is repeated for each element of a
// collection. B is the block's struct, a pointer to it, or Body. If content
// returns nil, there is no block.
func Dynamic[C Collection[E], E, B any](collection C, content func(each Each[E]) B) B {
	iterator := expr.New(expr.Variable, "")
	block := content(as[Each[E]](iterator))
	expr.MakeDynamic(&block, expr.Of(collection), iterator)
	return block
}

// OneOf writes several dynamic blocks where the schema allows one block at most.
// Their collections have to leave no more than one.
func OneOf[B any](alternatives ...*B) *B {
	var all *B
	expr.MakeSeveral(&all, alternatives)
	return all
}

// AsBlocks assigns a list of objects to an argument that is usually written as
// nested blocks of type B, such as the ingress of a security group.
func AsBlocks[B any](value any) []B {
	blocks := make([]B, 1)
	expr.MakeAssigned(&blocks[0], expr.Of(value))
	return blocks
}
