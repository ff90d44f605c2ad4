package review

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Instances returns what the change does to the instances of every root module.
func (c *Comparison) Instances() (*refactor.Result, error) {
	if err := c.checkFlags(); err != nil {
		return nil, err
	}
	if len(c.affected) == 0 {
		return &refactor.Result{Instances: []refactor.Instance{}}, nil
	}
	result, err := c.compareInstances()
	if err != nil {
		return nil, err
	}
	for _, dir := range keysOf(c.doubts) {
		result.Doubt(dir, c.doubts[dir])
	}
	return result, c.dropDisputedMoves(result)
}

func (c *Comparison) compareInstances() (*refactor.Result, error) {
	return refactor.Compare(c.rootsOf(c.before), c.rootsOf(c.after), func(dir string) bool { return c.stacks[dir] })
}

// checkFlags refuses a -var or a -var-file that no root module takes.
func (c *Comparison) checkFlags() error {
	var errs []error
	for _, flag := range c.options.Variables {
		isTaken := false
		for _, t := range []*tree{c.before, c.after} {
			isTaken = isTaken || slices.ContainsFunc(c.roots(t), func(root string) bool { return takes(t, root, c.moduleIn(t, root), flag) })
		}
		name, _, hasValue := strings.Cut(flag.Var, "=")
		switch {
		case flag.File == "" && !hasValue:
			errs = append(errs, errors.New("-var has no =; write -var NAME=VALUE"))
		case isTaken:
		case flag.File != "":
			errs = append(errs, fmt.Errorf("no stack has the file %s; name a .tfvars file by its path from a stack's directory", flag.File))
		default:
			errs = append(errs, fmt.Errorf("no stack has the variable %q; correct the name", name))
		}
	}
	return errors.Join(errs...)
}

func takes(t *tree, root string, m *model.Module, flag expand.Flag) bool {
	if flag.File != "" {
		_, err := t.files.Stat(absolute(t.path(root), flag.File))
		return err == nil
	}
	name, _, _ := strings.Cut(flag.Var, "=")
	return m.Lookup("var."+name) != nil
}

func (c *Comparison) rootsOf(side *tree) []refactor.Root {
	var roots []refactor.Root
	for _, dir := range c.roots(side) {
		t := side
		if !c.affected[dir] && c.after.dirs[dir] {
			t = c.after // it is the same on both sides, and is parsed already
		}
		roots = append(roots, c.newRoot(t, dir))
	}
	return roots
}

func (c *Comparison) newRoot(t *tree, dir string) refactor.Root {
	node := t.loader.Tree(dir)
	root := refactor.Root{Dir: dir, Folder: c.after.path(dir), Node: node, Changed: c.affected[dir], ChangedReads: c.changedReads[dir]}
	root.OthersChanged = len(c.blocks) > 1 || len(c.blocks) == 1 && c.blocks[dir] == nil
	if node.Problems.Err() != nil {
		root.Doubts = append(root.Doubts, "some of its files cannot be read: "+node.Problems.Sorted()[0].Position().String())
	}
	var problems problem.List
	root.Options, problems = c.inputsOf(t, node)
	if problems.Err() != nil {
		root.Doubts = append(root.Doubts, "the value of a variable cannot be read: "+problems.Sorted()[0].Position().String())
	}
	if doubt := c.editedValuesDoubt(node, root.Options); doubt != "" {
		root.Doubts = append(root.Doubts, doubt)
	}
	if !slices.ContainsFunc(c.flagsFor(t, node), func(flag expand.Flag) bool { return flag.File != "" }) {
		c.leaveOpen(t, node, root.Options.Variables)
		c.leaveOpenOutside(node, root.Options.Variables)
	}
	return root
}

// inputsOf returns what an engine would give to a root module.
func (c *Comparison) inputsOf(t *tree, root *load.Node) (expand.Options, problem.List) {
	disk := eval.Disk{Dir: t.path(root.Dir), Open: t.files.Sub}
	inputs, problems := expand.ReadInputs(root.Module, disk, c.options.Environment, c.flagsFor(t, root))
	return expand.Options{Variables: inputs, Disk: disk, Workspace: c.options.Workspace}, problems
}

func (c *Comparison) flagsFor(t *tree, root *load.Node) []expand.Flag {
	return slices.DeleteFunc(slices.Clone(c.options.Variables), func(flag expand.Flag) bool { return !takes(t, root.Dir, root.Module, flag) })
}

// leaveOpen makes unknown each variable that a file such as prod.tfvars sets, since
// a plan may be given that file.
func (c *Comparison) leaveOpen(t *tree, root *load.Node, inputs expand.Inputs) {
	choices := map[string][]cty.Value{}
	for _, name := range c.variableFilesOf(root.Dir) {
		if isAutomaticIn(root.Dir, name) {
			continue
		}
		items, _ := t.values(name) // an error was reported if the file has changed
		for _, item := range items {
			variable := root.Module.Lookup("var." + item.Name)
			if variable == nil || item.Body != nil || inputs[item.Name].From.File == "-var" {
				continue
			}
			if choices[item.Name] == nil {
				choices[item.Name] = firstChoices(variable, inputs, whichFileSets(root.Dir, name))
			}
			value, err := eval.Env{}.Eval(item.Value)
			if err != nil {
				value = cty.StringVal(syntax.Print(item.Value))
			}
			choices[item.Name] = append(choices[item.Name], cty.StringVal(name), value)
		}
	}
	for name, values := range choices {
		inputs[name] = choice(values)
	}
}

// choice returns an unknown value that is the same on both sides if all its possible values are.
func choice(values []cty.Value) expand.Input {
	return expand.Input{Value: eval.Derive(cty.DynamicVal, "choice", values...)}
}

func whichFileSets(root, file string) string {
	if relative, err := filepath.Rel(root, file); err == nil {
		file = filepath.ToSlash(relative)
	}
	return "which " + file + " sets; choose with -var-file"
}

// firstChoices returns why a variable is unknown, and the value that it has here.
func firstChoices(variable *model.Block, inputs expand.Inputs, cause string) []cty.Value {
	choices := []cty.Value{eval.Unknown(cty.DynamicPseudoType, variable.Address, variable.Address+", "+cause)}
	if given, ok := inputs[variable.Name()]; ok {
		return append(choices, given.Value)
	}
	if x := variable.Argument("default"); x != nil {
		if value, err := (eval.Env{}).Eval(x); err == nil {
			return append(choices, value)
		}
	}
	return choices
}

// variableFilesOf returns the variable files that a root module may be given.
func (c *Comparison) variableFilesOf(root string) []string {
	if c.variableFiles == nil {
		c.variableFiles = map[string][]string{}
		for _, name := range slices.DeleteFunc(c.valueFiles(), isBackendFile) {
			for _, user := range c.usersOf(name, c.namesIn(name)) {
				c.variableFiles[user] = append(c.variableFiles[user], name)
			}
		}
	}
	return c.variableFiles[root]
}
