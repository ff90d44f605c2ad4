package load

import (
	"fmt"
	"path"

	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Node is a root module, or one call of a module below it.
type Node struct {
	Parent *Node
	Call   *model.Block // in the parent's module; nil for the root
	Key    string       // the names of the calls from the root, such as app.db

	Dir string // as the Loader names it
	// Module is nil if the module is not at hand, and Missing then says why.
	Module   *model.Module
	Missing  string
	Problems problem.List // of its files

	loader   *Loader
	children map[string]*Node // by the call's name and source
}

// Tree returns the node of a root module. Its calls are read when they are asked for.
func (l *Loader) Tree(dir string) *Node {
	root := &Node{loader: l}
	root.read(path.Clean(dir))
	return root
}

func (n *Node) read(dir string) {
	d, problems := n.loader.Directory(dir)
	n.Dir = dir
	n.Problems = problems
	n.Module = d.For(n.loader.Engine)
}

// Root returns the node of the root module.
func (n *Node) Root() *Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Children returns the node of each module call.
func (n *Node) Children() []*Node {
	if n.Module == nil {
		return nil
	}
	var children []*Node
	for _, call := range n.Module.OfKind("module") {
		children = append(children, n.Child(call))
	}
	return children
}

// Walk calls visit for the node and for all below it, callers first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children() {
		child.Walk(visit)
	}
}

// Child returns the node of a module call, whose source and version have to be constants.
func (n *Node) Child(call *model.Block) *Node {
	source, isConstant := n.Module.Source(call)
	version := ""
	if x := call.Argument("version"); x != nil && isConstant {
		version, isConstant = n.Module.Constant(x, nil)
	}
	if !isConstant {
		child := n.newChild(call)
		child.Missing = "its source or version is not a constant"
		return child
	}
	return n.ChildAt(call, source, version)
}

// ChildAt is Child for a caller that has evaluated the source and the version itself.
func (n *Node) ChildAt(call *model.Block, source, version string) *Node {
	id := call.Name() + " " + source + " " + version
	if known := n.children[id]; known != nil {
		return known
	}
	child := n.newChild(call)
	child.find(source, version)
	if n.children == nil {
		n.children = map[string]*Node{}
	}
	n.children[id] = child
	return child
}

func (n *Node) newChild(call *model.Block) *Node {
	child := &Node{Parent: n, Call: call, Key: call.Name(), loader: n.loader}
	if n.Key != "" {
		child.Key = n.Key + "." + call.Name()
	}
	return child
}

// find reads the module that a source leads to, or says why it is missing.
func (n *Node) find(source, version string) {
	relative, isLocal := language.LocalSource(source)
	dir := path.Join(n.Parent.Dir, relative)
	if !isLocal {
		dir, n.Missing = n.loader.installed(n.Root().Dir, n.Key, source, version)
	}
	for caller := n.Parent; caller != nil && n.Missing == ""; caller = caller.Parent {
		if caller.Dir == dir {
			n.Missing = "it calls itself"
		}
	}
	if n.Missing != "" {
		return
	}
	n.read(dir)
	switch {
	case n.Problems.Err() != nil:
		n.Module = nil
		n.Missing = fmt.Sprintf("its files cannot be read (%v)", n.Problems.Sorted()[0])
	case len(n.Module.Directory.Files) == 0:
		n.Module = nil
		n.Missing = fmt.Sprintf("there is no configuration in %s", n.loader.DiskPath(dir))
	}
}
