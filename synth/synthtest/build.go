package synthtest

import (
	"os"
	"path"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/synth"
)

// build synthesizes a stack, and returns its model and where it is on disk.
func build(stack *synth.Stack) (*load.Node, eval.Disk, error) {
	rendered, err := synth.Render(stack)
	if err != nil {
		return nil, eval.Disk{}, err
	}
	byDir := map[string][]bundle.File{}
	for name, content := range rendered {
		byDir[path.Dir(name)] = append(byDir[path.Dir(name)], bundle.File{Name: path.Base(name), Content: content})
	}
	loader := &load.Loader{Bundle: &bundle.Bundle{}}
	for dir, files := range byDir {
		loader.Bundle.Stacks = append(loader.Bundle.Stacks, bundle.Stack{Dir: dir, Files: files})
	}
	loader.Root, _ = os.Getwd()
	if project, err := config.Find("."); err == nil {
		loader.Root = project.Root()
	}
	root := loader.Tree(stack.Dir())
	return root, eval.Disk{Dir: loader.DiskPath(stack.Dir())}, root.Problems.Err()
}
