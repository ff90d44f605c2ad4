package synthtest

import (
	"os"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/lower"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/synth"
)

// build synthesizes a stack, and returns its model. Inside a project, that has
// the hand-written files and the installed modules too, and a place on disk.
func build(stack *synth.Stack) (*load.Node, eval.Disk, error) {
	var loader *load.Loader
	opts := lower.Options{DataDir: os.Getenv("TF_DATA_DIR"), OnBuilt: func(built *load.Loader) { loader = built }}
	if project, err := config.Find("."); err == nil {
		opts.Root = project.Root()
	}
	opts.Base, _ = os.Getwd() // without it, positions are absolute
	if _, problems := lower.Stacks([]*expr.Stack{expr.StackIn(stack)}, opts); problems.Err() != nil {
		return nil, eval.Disk{}, problems.Err()
	}
	return loader.Tree(stack.Dir()), expand.DiskOf(loader, stack.Dir()), nil
}
