package driver

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"google.golang.org/protobuf/encoding/protowire"
)

// destroys reports whether the run destroys its stacks, or plans to.
func (r *Run) destroys() (bool, error) {
	if r.planFile == "" {
		return r.job.Command == "destroy" || r.understood.isSet("destroy"), nil
	}
	var missing, destroyed, kept []string
	for _, stack := range r.chosen {
		if !isFile(r.pathIn(stack, r.planFile)) {
			missing = append(missing, stack)
		}
	}
	if len(missing) > 0 {
		return false, fmt.Errorf("%q is neither a stack nor a saved plan in %s; a plan's path starts in the stack's directory", r.planFile, list(missing))
	}
	for _, stack := range r.chosen {
		destroys, err := r.planDestroys(stack)
		if err != nil {
			return false, err
		}
		if destroys {
			destroyed = append(destroyed, stack)
		} else {
			kept = append(kept, stack)
		}
	}
	if len(destroyed) > 0 && len(kept) > 0 {
		return false, fmt.Errorf("the saved plans destroy %s and keep %s, which need opposite orders; apply the two groups one after the other", list(destroyed), list(kept))
	}
	return len(destroyed) > 0, nil
}

// planDestroys reports whether the saved plan destroys a stack.
func (r *Run) planDestroys(stack string) (bool, error) {
	if destroys, ok := madeToDestroy(r.planMember(stack, "tfplan")); ok {
		return destroys, nil
	}
	// The plan is encrypted, or kept by a service, so only the engine can read it.
	output, err := r.ask(stack, nil, "show", "-json", r.planFile)
	if err != nil {
		return false, err
	}
	var plan tfjson.Plan
	if err := json.Unmarshal(output, &plan); err != nil {
		return false, fmt.Errorf("cannot read the plan %s of %s: %w; make it again", r.planFile, stack, err)
	}
	return onlyDeletes(&plan), nil
}

// planMember returns one file of a stack's saved plan, which in both engines is
// a zip archive, or else nil.
func (r *Run) planMember(stack, name string) []byte {
	archive, err := zip.OpenReader(r.pathIn(stack, r.planFile))
	if err != nil {
		return nil
	}
	defer func() { _ = archive.Close() }()
	content, _ := fs.ReadFile(archive, name)
	return content
}

// madeToDestroy reads from a plan's protocol buffer whether it was made with
// -destroy, which the JSON form of a plan does not say.
func madeToDestroy(message []byte) (destroys, ok bool) {
	const modeField, destroyMode = 17, 1
	if len(message) == 0 {
		return false, false
	}
	for len(message) > 0 {
		number, _, size := protowire.ConsumeField(message)
		if size < 0 {
			return false, false
		}
		if number == modeField {
			mode, _ := protowire.ConsumeVarint(message[protowire.SizeTag(number):])
			return mode == destroyMode, true
		}
		message = message[size:]
	}
	return false, true // the normal mode is left out
}

// onlyDeletes reports whether a plan deletes something and keeps nothing.
func onlyDeletes(plan *tfjson.Plan) bool {
	var changes []*tfjson.Change
	for _, resource := range plan.ResourceChanges {
		changes = append(changes, resource.Change)
	}
	for _, output := range plan.OutputChanges {
		changes = append(changes, output)
	}
	keeps := func(c *tfjson.Change) bool { return c == nil || !c.Actions.Delete() }
	return len(changes) > 0 && !slices.ContainsFunc(changes, keeps)
}
