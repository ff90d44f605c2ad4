package outdir

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// checkRenames fails if a stack seems to move to a new directory without the
// files that synth does not write. An apply there would destroy the resources
// of its hand-written files, or without its state, create everything again.
func (p *plan) checkRenames() error {
	var added, stranded []string
	removed := p.removed()
	for _, change := range p.changes {
		switch dir := path.Dir(change.Path); {
		case change.before == nil && !p.manifest.dirs[dir]:
			added = append(added, dir)
		case change.after == nil && !p.dirs[dir]:
			for base := range p.disk.listings[dir].entries {
				if name := path.Join(dir, base); decidesPlan(base) && !removed[name] {
					stranded = append(stranded, name)
				}
			}
		}
	}
	if len(added) == 0 || len(stranded) == 0 {
		return nil
	}
	list := func(names []string) string {
		slices.Sort(names)
		return strings.Join(slices.Compact(names), ", ")
	}
	return fmt.Errorf("the program adds the stack %s and drops another, which leaves behind %s\n"+
		"Nothing was written. If that is a rename, move those files to the new directory first; if not, `tfgo synth --force` goes ahead", list(added), list(stranded))
}

// decidesPlan reports whether the engines read a file of that name unasked:
// configuration, the values of variables, or local state.
func decidesPlan(name string) bool {
	plain := strings.TrimSuffix(name, ".json")
	return hclfile.IsConfig(name) || plain == "terraform.tfvars" || strings.HasSuffix(plain, ".auto.tfvars") ||
		name == "terraform.tfstate" || name == "terraform.tfstate.d"
}
