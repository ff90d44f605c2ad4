// Package review compares two trees of Terraform by meaning, and reports the
// changes in a form that is safe to show: no secret, and no text that a
// terminal or a Markdown renderer would act on.
package review

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
)

// The kinds of Change, beside meaning's added, removed and changed.
const (
	// Moved is a block whose instances moved blocks take to another.
	Moved meaning.Kind = "moved"
	// Renamed is a block whose instances are those of another, with no moved
	// block to say so. The engine would destroy them and create new ones.
	Renamed meaning.Kind = "renamed"
)

// A Report is every difference between two trees. Its JSON form is documented
// in docs/review.md.
type Report struct {
	Changes []Change `json:"changes"`
	*refactor.Result

	// NoSchema lists the changed types whose secrets could be told only by name.
	NoSchema []string `json:"no_schema,omitempty"`
	// NotInGit lists the files that a plan reads, and whose changes cannot be seen.
	NotInGit []string `json:"not_in_git,omitempty"`

	adviser adviser
}

// HasChanges reports whether a plan may differ.
func (r *Report) HasChanges() bool { return len(r.Changes)+len(r.Instances) > 0 }

// A Change is a block that differs, or a file that a plan reads.
type Change struct {
	Kind      meaning.Kind `json:"kind"`
	Dir       string       `json:"dir"`
	Address   string       `json:"address,omitempty"`
	From      string       `json:"from,omitempty"` // the old address, if Moved or Renamed
	File      string       `json:"file"`
	Line      int          `json:"line,omitempty"`
	Note      string       `json:"note,omitempty"`
	Arguments []Argument   `json:"arguments,omitempty"`
	MovedGo   string       `json:"moved_go,omitempty"` // if Renamed, and one declaration keeps it
}

// An Argument is one argument that differs, with its values as HCL.
type Argument struct {
	Path      string `json:"path"`
	Before    string `json:"before,omitempty"` // empty if it was not set
	After     string `json:"after,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

// Concerned returns the directories that a report of some instances speaks of,
// and all that module calls tie to those.
func (c *Comparison) Concerned(result *refactor.Result) []string {
	tied := map[string][]string{}
	for callee, callers := range c.callers {
		for _, caller := range callers {
			tied[callee] = append(tied[callee], caller)
			tied[caller] = append(tied[caller], callee)
		}
	}
	pending := keysOf(c.affected)
	for _, instance := range result.Instances {
		pending = append(pending, instance.Stack)
	}
	found := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if dir := pending[0]; !found[dir] {
			found[dir] = true
			pending = append(pending, tied[dir]...)
		}
	}
	return keysOf(found)
}

// Report returns the changes to the blocks and the files, with the result of Instances.
func (c *Comparison) Report(result *refactor.Result, schemas *Schemas) (*Report, error) {
	var sources []source
	for _, dir := range c.Concerned(result) {
		for _, t := range c.sidesOf(dir) {
			sources = append(sources, t.sourceAt(dir))
		}
	}
	secrets, err := findSecrets(schemas, sources)
	if err != nil {
		return nil, err
	}

	result.Respell(secrets.keyMasker())
	r := &Report{Changes: []Change{}, Result: result, NotInGit: c.unseenFiles(), adviser: c.adviser(result.Advice)}
	for _, dir := range keysOf(c.blocks) {
		for _, change := range joinRenames(c.blocks[dir], dir, result.Renames) {
			r.add(dir, change, secrets)
		}
	}
	for _, name := range keysOf(c.files) {
		r.Changes = append(r.Changes, c.files[name])
	}
	r.addMovedGo()
	r.NoSchema = union(r.NoSchema)
	return r, nil
}

// joinRenames replaces each removed and added block that hold the same instances with one change.
func joinRenames(changes []meaning.Change, dir string, renames []refactor.Rename) []meaning.Change {
	indexes := map[meaning.Kind]map[string]int{meaning.Added: {}, meaning.Removed: {}, meaning.Changed: {}}
	for i, change := range changes {
		if change.Block().Layer == "" {
			indexes[change.Kind][change.Block().Address] = i
		}
	}
	joined := slices.Clone(changes)
	for _, rename := range renames {
		old, wasRemoved := indexes[meaning.Removed][rename.From]
		current, isAdded := indexes[meaning.Added][rename.To]
		if rename.Dir != dir || !wasRemoved || !isAdded {
			continue
		}
		joined[current] = meaning.Between(changes[old].Before, changes[current].After)
		joined[current].Kind = Renamed
		if rename.Declared {
			joined[current].Kind = Moved
		}
		joined[old] = meaning.Change{}
	}
	return slices.DeleteFunc(joined, func(change meaning.Change) bool { return change.Kind == "" })
}

func (r *Report) add(dir string, change meaning.Change, secrets *secrets) {
	block := change.Block()
	c := Change{Kind: change.Kind, Dir: dir, Address: block.Address, File: block.Model.File.Name, Line: block.Line, Note: block.Layer}
	if c.Kind == Moved || c.Kind == Renamed {
		c.From = change.Before.Address
	}
	for _, edit := range change.Edits {
		argument := secrets.show(edit)
		// The entries of a sensitive map become one line, since its keys are secret too.
		if last := len(c.Arguments) - 1; argument.Sensitive && last >= 0 && c.Arguments[last] == argument {
			continue
		}
		c.Arguments = append(c.Arguments, argument)
	}
	if len(c.Arguments) > 0 && secrets.schemas.lacks(block.Model) {
		r.NoSchema = append(r.NoSchema, block.Model.Labels[0])
	}
	r.Changes = append(r.Changes, c)
}

func (r *Report) addMovedGo() {
	declarations := map[refactor.Move]string{}
	for _, move := range r.Moves {
		declarations[refactor.Move{Dir: move.Dir, From: move.From, To: move.To}] = r.adviser.movedGo(move)
	}
	for i, change := range r.Changes {
		r.Changes[i].MovedGo = declarations[refactor.Move{Dir: change.Dir, From: change.From, To: change.Address}]
	}
}
