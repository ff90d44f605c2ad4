package lower

import (
	"maps"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// readState points a terraform_remote_state at the state that another stack writes.
func (l *lowering) readState(other *stack) {
	body := l.block.body
	given := map[string]any{}
	if config := body.Value("config"); config != nil && config.Kind == expr.Object {
		for i := 0; i < len(config.Args); i += 2 {
			given[config.Args[i].Text] = config.Args[i+1]
		}
	}
	theirs := l.backendOf(other)
	kind := theirs.state.Backend
	config := theirs.config(given)

	workspace := body.Value("workspace")
	switch {
	case given["workspaces"] != nil: // the program has chosen
	case kind == "cloud":
		// The data source has only the remote backend, which knows no tags and no project.
		config["workspaces"] = map[string]any{"name": l.cloudWorkspace(theirs, workspace)}
		workspace = nil
	case workspace == nil && theirs.state.HasWorkspaces() && l.followsWorkspace():
		workspace = expr.New(expr.Address, "terraform.workspace")
	}
	switch kind {
	case "cloud":
		kind = "remote"
	case "local":
		theirs.addDefault(config, "path", state.LocalFile)
		if workspace != nil {
			theirs.addDefault(config, "workspace_dir", state.LocalWorkspaces)
		}
	}
	maps.Copy(config, given)

	body = body.With(expr.Item{Name: "config", Value: expr.Of(config)})
	body = body.With(expr.Item{Name: "workspace", Value: workspace})
	body.Items = slices.DeleteFunc(body.Items, func(item expr.Item) bool { return item.Name == "workspace" && workspace == nil })
	l.block.body = body.With(expr.Item{Name: "backend", Value: expr.New(expr.String, kind)})
}

// cloudWorkspace returns the name of the workspace to read from a cloud block.
func (l *lowering) cloudWorkspace(theirs *foreignBackend, given *expr.Node) any {
	if given != nil {
		return given
	}
	name := theirs.state.Settings["workspaces.name"]
	if name == "" || !state.IsKnown(name) {
		l.fail("the cloud block of the stack %q names no one workspace; set Workspace to the name of the one to read", theirs.stack.Dir)
		return ""
	}
	return name
}

// followsWorkspace reports whether the workspace in which this block runs is also
// the one to read. It is not under a cloud block, where no two stacks have a
// workspace of the same name, nor with a backend that has no workspaces.
func (l *lowering) followsWorkspace() bool {
	var follows, fixed *stack
	for _, root := range l.stack.roots() {
		own := state.Of(root.excerpt().For(model.OpenTofu), state.Run{})
		if own.HasWorkspaces() && own.Backend != "cloud" {
			follows = root
		} else {
			fixed = root
		}
	}
	if follows != nil && fixed != nil {
		l.fail("the stacks %q and %q both call this module, and their backends treat workspaces differently; set Workspace", follows.Dir, fixed.Dir)
	}
	return fixed == nil
}
