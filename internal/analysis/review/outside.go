package review

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A plan also gets values that git does not hold: from files that it ignores, and from a pipeline.

// A freshness is what is known of a file that git ignores, for one root module.
type freshness int

const (
	neverApplied freshness = iota // tfgo has not applied the root module in this checkout
	asApplied
	editedSince
)

func (c *Comparison) freshnessOf(name, root string) freshness {
	if c.notes == "" {
		return neverApplied
	}
	last := c.notes.Load(c.after.root, root).Time
	info, err := os.Stat(c.after.path(name))
	switch {
	case last.IsZero() || err != nil:
		return neverApplied
	case info.ModTime().After(last):
		return editedSince
	}
	return asApplied
}

func (c *Comparison) isEditedSince(name, root string) bool {
	return c.unread[name] && c.freshnessOf(name, root) == editedSince
}

// compareIgnored reports a file that git ignores, if it has been saved since a root module that reads it was applied.
func (c *Comparison) compareIgnored(name, root string) {
	if c.isEditedSince(name, root) {
		c.files[name] = Change{Kind: meaning.Changed, Dir: path.Dir(name), File: path.Base(name), Note: "ignored by git, and saved since the last apply here"}
		c.affected[root] = true
	}
}

// unseenFiles returns the files that a plan reads, and of which it is not known whether they have changed.
func (c *Comparison) unseenFiles() []string {
	return slices.DeleteFunc(keysOf(c.unread), func(name string) bool { return c.files[name].Kind != "" })
}

// editedValuesDoubt says why the instances of a root module are not known, if they
// depend on a file of variables whose applied version is lost. Otherwise it returns "".
func (c *Comparison) editedValuesDoubt(root *load.Node, options expand.Options) string {
	files := slices.DeleteFunc(slices.Clone(c.variableFilesOf(root.Dir)), func(name string) bool {
		return !c.isEditedSince(name, root.Dir)
	})
	if len(files) == 0 {
		return ""
	}
	// Any variable may have been in such a file, unless the command line sets it.
	cause := someOf(files) + ", which git ignores, and which has been saved since the last apply here"
	options.Variables = maps.Clone(options.Variables)
	for _, variable := range root.Module.OfKind("variable") {
		if options.Variables[variable.Name()].From.File != "-var" {
			options.Variables[variable.Name()] = expand.Input{Value: eval.Unknown(cty.DynamicPseudoType, variable.Address, cause)}
		}
	}
	for _, gap := range expand.New(root, options).Gaps() {
		if gap.Instance.IsStandIn() && slices.Contains(eval.Causes(gap.Instance.Key), cause) {
			return fmt.Sprintf("the instances of %s may depend on %s", gap.Instance.Block.Address, cause)
		}
	}
	return ""
}

// leaveOpenOutside makes unknown each variable whose value here may not be the one that was applied.
func (c *Comparison) leaveOpenOutside(root *load.Node, inputs expand.Inputs) {
	samples := c.samplesIn(root.Dir)
	for _, variable := range root.Module.OfKind("variable") {
		if cause := c.whyOpen(root, variable, inputs, samples); cause != "" {
			inputs[variable.Name()] = choice(firstChoices(variable, inputs, cause))
		}
	}
}

func (c *Comparison) whyOpen(root *load.Node, variable *model.Block, inputs expand.Inputs, samples []string) string {
	if given, isGiven := inputs[variable.Name()]; isGiven {
		base := path.Base(strings.ReplaceAll(given.From.File, `\`, "/"))
		name := path.Join(root.Dir, base)
		if c.unread[name] && isAutomatic(name) && c.freshnessOf(name, root.Dir) == neverApplied {
			return fmt.Sprintf("which %s sets and git ignores; if that file is what was applied, give it with -var-file", base)
		}
		return ""
	}
	if variable.Argument("default") == nil {
		return ""
	}
	const advice = "; give the value that was applied with -var"
	if backend := state.Of(root.Module, state.Run{}).Backend; backend == "cloud" || backend == "remote" {
		return "which the remote workspace may set" + advice
	}
	if setter := c.setters()[variable.Name()]; setter != "" {
		return "which " + setter + " sets" + advice
	}
	for _, sample := range samples {
		if slices.Contains(c.namesIn(sample), variable.Name()) {
			return "which " + sample + " sets" + advice
		}
	}
	return ""
}

// samplesIn returns the files such as terraform.tfvars.example, which stand for one that is kept elsewhere.
func (c *Comparison) samplesIn(root string) []string {
	entries, _ := c.after.files.ReadDir(c.after.path(root)) // a stack that is gone has none
	var names []string
	for _, entry := range entries {
		if strings.Contains(entry.Name(), ".tfvars.") && !isVariableFile(entry.Name()) {
			names = append(names, path.Join(root, entry.Name()))
		}
	}
	return names
}

// settersIn returns, by the name of a variable, a file of the repository that gives it
// a value on a command line or in the environment, such as a workflow or a Makefile.
func settersIn(ctx context.Context, folder string) map[string]string {
	repository, err := git.Open(ctx, folder)
	if err != nil {
		return nil
	}
	const setting = `TF_VAR_[A-Za-z0-9_-]+|-var[= ]+[\"']*[A-Za-z0-9_-]+=`
	// Git fails when it finds nothing.
	output, _ := repository.AtTop().Run(ctx, nil, "grep", "-I", "-z", "--only-matching", "--no-color", "--no-line-number", "--no-column", "-E", "-e", setting)
	setters := map[string]string{}
	for line := range strings.Lines(string(output)) {
		file, match, _ := strings.Cut(strings.TrimSpace(line), "\x00")
		name, isEnvironment := strings.CutPrefix(match, "TF_VAR_")
		if !isEnvironment {
			name = strings.Trim(strings.TrimPrefix(match, "-var"), `= \"'`)
		}
		if setters[name] == "" && !strings.Contains("/"+file, "/"+gofiles.LibraryDir+"/") {
			setters[name] = file
		}
	}
	return setters
}
