package driver

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model"
)

// moduleSigns are what a directory's own files say on whether it is a module.
type moduleSigns struct {
	configuresProvider bool // which only a root needs to do
	takesProviders     bool // through configuration_aliases, which only a caller can give
	needsInput         bool // it has a variable with no default
}

func signsOf(m *model.Module) moduleSigns {
	signs := moduleSigns{configuresProvider: len(m.OfKind("provider")) > 0}
	for _, requirement := range m.Settings().Requirements {
		signs.takesProviders = signs.takesProviders || len(requirement.Aliases) > 0
	}
	for _, variable := range m.OfKind("variable") {
		signs.needsInput = signs.needsInput || variable.Argument("default") == nil
	}
	return signs
}

// withoutUncalledModules takes the modules that nothing calls out of some roots that
// the user did not name. To apply one would create a second set of its resources, in
// a local state that nobody keeps.
func (r *Run) withoutUncalledModules(stacks []string) ([]string, error) {
	if r.job.Command == "validate" { // which a module can do on its own
		return stacks, nil
	}
	besideModules := map[string]bool{}
	for module := range r.isCalled {
		besideModules[path.Dir(module)] = true
	}
	var certain []string
	for _, root := range r.roots() {
		if r.showsToBeRoot(root) {
			certain = append(certain, root)
			besideModules[path.Dir(root)] = false
		}
	}
	rootsHaveBackends := len(certain) > 0 && !slices.ContainsFunc(certain, func(root string) bool { return !r.survey(root).hasRemoteBackend() })

	var roots, modules []string
	for _, stack := range stacks {
		signs := r.survey(stack).signs
		parent := path.Dir(stack)
		isModule := signs.takesProviders ||
			slices.Contains(strings.Split(parent, "/"), "modules") ||
			parent != "." && besideModules[parent] && len(r.survey(stack).calls) == 0 ||
			rootsHaveBackends && signs.needsInput
		if isModule && !r.showsToBeRoot(stack) {
			modules = append(modules, stack)
		} else {
			roots = append(roots, stack)
		}
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("there are only modules that nothing calls here: %s; name one to run it as a stack", list(modules))
	}
	if len(modules) > 0 {
		fmt.Fprintf(os.Stderr, "Left out, as modules that nothing calls: %s. Name one to run it as a stack.\n", list(modules))
	}
	return roots, nil
}

// showsToBeRoot reports whether a stack has something that a module has no use for.
func (r *Run) showsToBeRoot(stack string) bool {
	isValues := func(name string) bool { return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars") }
	return r.keepsState(stack) || r.survey(stack).signs.configuresProvider || holds(r.job.folder(stack), isValues)
}

func (s *survey) hasRemoteBackend() bool { return s.state.Backend != "local" }
