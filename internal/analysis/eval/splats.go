package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// NewEnv returns the environment of one instance of a module. It computes a
// splat such as aws_subnet.private[*].id once, however many instances read it.
func NewEnv(resolver Resolver, disk Disk) Env {
	return Env{Resolver: resolver, Disk: disk, splats: map[*hclwrite.Splat]splatResult{}}
}

// A splatResult is the value of a splat, with the doubts that computing it raised.
type splatResult struct {
	value  cty.Value
	doubts []cty.Value
}

// splatOnce evaluates a splat, or returns what it gave before.
func (e *evaluation) splatOnce(x *hclwrite.Splat, item cty.Value) (cty.Value, error) {
	keeps := e.splats != nil && e.isSameEverywhere(x)
	if earlier, found := e.splats[x]; keeps && found {
		e.doubts = append(e.doubts, earlier.doubts...)
		return earlier.value, nil
	}
	before := len(e.doubts)
	from, err := e.chain(x.X, item)
	if err != nil {
		return cty.NilVal, err
	}
	value, err := e.splat(from, x.Each)
	if keeps && err == nil {
		e.splats[x] = splatResult{value, append([]cty.Value(nil), e.doubts[before:]...)}
	}
	return value, err
}

// isSameEverywhere reports whether a splat reads only attributes of a
// declaration, and so nothing that a loop, a count or a for_each binds.
func (e *evaluation) isSameEverywhere(x *hclwrite.Splat) bool {
	root := rootOf(x.X)
	if root == nil {
		return false
	}
	if _, isBound := e.lookUp(root.Text); isBound {
		return false
	}
	for step := x.Each; step != nil; {
		attr, isAttr := step.(*hclwrite.Attr)
		if !isAttr {
			return false
		}
		step = attr.X
	}
	return true
}
