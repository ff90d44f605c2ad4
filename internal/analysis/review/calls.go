package review

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// calleesOf returns the local modules that a directory calls. OpenTofu also takes
// a source that is made from variables, so such a one is evaluated.
func (c *Comparison) calleesOf(t *tree, dir string) []string {
	var found []string
	for _, callees := range t.callees(dir) {
		found = append(found, callees...)
	}
	node := t.loader.Tree(dir)
	computed := slices.DeleteFunc(node.Module.OfKind("module"), func(call *model.Block) bool {
		_, isConstant := node.Module.Source(call)
		return isConstant
	})
	if len(computed) == 0 {
		return found
	}
	// Another file of variables, or the caller of this directory, may give another source.
	c.callsAnything[dir] = true
	options, _ := c.inputsOf(t, node)
	root := expand.New(node, options).Root()
	for _, call := range computed {
		for _, instance := range root.InstancesOf(call) {
			if callee := instance.Callee(); callee != nil {
				found = append(found, callee.Node.Dir)
			}
		}
	}
	return found
}
