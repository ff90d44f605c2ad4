package driver

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// chooseStacks sets r.stacks, and takes a stack's name out of the operands.
func (r *Run) chooseStacks() error {
	roots := r.rootStacks()
	named := ""
	if len(r.args.operands) > 0 {
		if named = r.stackNamed(r.args.operands[0]); named != "" {
			r.args.operands = r.args.operands[1:]
		} else if r.job.Command != "apply" && r.job.Command != "output" { // these take a plan file and an output's name
			return fmt.Errorf("there is no stack %q; the stacks are: %s", r.args.operands[0], strings.Join(roots, ", "))
		}
	}
	here := r.stackAt(".")
	switch {
	case r.job.All && named != "":
		return errors.New("name a stack or use --all, not both")
	case named != "":
		r.stacks = []string{named}
	case len(roots) == 0:
		return errors.New("the program has no stack to run; pass one to synth.Main")
	case r.job.All:
		return r.chooseAll(roots)
	case here == "" && r.standsInOtherTerraform():
		return fmt.Errorf("this directory is not a stack of the project; run the engine here yourself, or name one of the stacks: %s",
			strings.Join(roots, ", "))
	case len(roots) == 1:
		r.stacks = roots
	case here != "." && slices.Contains(roots, here): // to stand in the output root is no choice
		r.stacks = []string{here}
	default:
		return fmt.Errorf("the project has several stacks; name one, as in `tfgo %s %s`, or use --all. The stacks are: %s",
			r.job.Command, roots[0], strings.Join(roots, ", "))
	}
	return nil
}

// chooseAll chooses the stacks at or below the working directory. In the
// project's own folder, or outside the output root, that is all of them.
func (r *Run) chooseAll(roots []string) error {
	here := r.underRoot(".")
	if here == "" || here == "." || isWithin(here, r.underRoot(r.job.Project.Dir)) {
		return r.orderStacks(roots)
	}
	below := slices.DeleteFunc(slices.Clone(roots), func(root string) bool { return !isWithin(root, here) })
	if len(below) == 0 {
		return fmt.Errorf("--all means the stacks at or below the working directory, and %s has none; the stacks are: %s", here, strings.Join(roots, ", "))
	}
	return r.orderStacks(below)
}

// isWithin reports whether a slash-separated path is dir, or lies below it.
func isWithin(name, dir string) bool { return strings.HasPrefix(name+"/", dir+"/") }

// standsInOtherTerraform reports whether the working directory is below the
// output root and is, or once was, one that the engine runs in. Whoever types
// `tfgo destroy` there does not mean the project's only stack.
func (r *Run) standsInOtherTerraform() bool {
	here := r.underRoot(".")
	return here != "" && here != "." && holds(".", func(name string) bool {
		return hclfile.IsConfig(name) || slices.Contains([]string{".terraform", ".terraform.lock.hcl", "terraform.tfstate"}, name)
	})
}

// stackNamed reads name as a path from the working directory or else from the
// output root, and returns "" if neither is a stack.
func (r *Run) stackNamed(name string) string {
	if stack := r.stackAt(name); stack != "" {
		return stack
	}
	return r.stackAt(r.dir(name))
}

func (r *Run) stackAt(dir string) string {
	if dir = r.underRoot(dir); dir != "" && findStack(r.job.Bundle, dir) != nil {
		return dir
	}
	return ""
}

// underRoot returns a directory's slash-separated path from the output root, or
// "" if it lies outside.
func (r *Run) underRoot(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	dir, err = filepath.Rel(r.job.Project.Root(), dir)
	if err != nil || !filepath.IsLocal(dir) {
		return ""
	}
	return filepath.ToSlash(dir)
}

func findStack(b *bundle.Bundle, dir string) *bundle.Stack {
	for i := range b.Stacks {
		if b.Stacks[i].Dir == path.Clean(dir) {
			return &b.Stacks[i]
		}
	}
	return nil
}

// orderStacks puts each stack after those whose state it reads, and for a
// destroy, before them.
func (r *Run) orderStacks(roots []string) error {
	done := map[string]bool{}
	var visit func(trail []string, dir string) error
	visit = func(trail []string, dir string) error {
		stack := findStack(r.job.Bundle, dir)
		if stack == nil || done[dir] {
			return nil
		}
		if start := slices.Index(trail, dir); start >= 0 {
			return fmt.Errorf("the stacks depend on each other in a cycle, %s -> %s, so --all has no order; run them one at a time", strings.Join(trail[start:], " -> "), dir)
		}
		// A stack also reads whatever its modules read.
		for _, next := range slices.Concat(stack.Reads, stack.Calls) {
			if next == dir {
				continue
			}
			if err := visit(append(trail, dir), next); err != nil {
				return err
			}
		}
		done[dir] = true
		if slices.Contains(roots, dir) {
			r.stacks = append(r.stacks, dir)
		}
		return nil
	}
	for _, root := range roots {
		if err := visit(nil, root); err != nil {
			return err
		}
	}
	if r.job.Command == "destroy" || r.args.isSet("destroy") {
		slices.Reverse(r.stacks)
	}
	return nil
}
