// Package review compares two trees of Terraform by meaning, and reports the
// changes in a form that is safe to show: no secret, and no text that a
// terminal or a Markdown renderer would act on.
package review

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
)

// The kinds of Change, beside meaning's added, removed and changed.
const (
	// Moved is a new address that a moved block declares.
	Moved meaning.Kind = "moved"
	// Renamed looks like a new address that no moved block declares, so the
	// engine would destroy the object and create another.
	Renamed meaning.Kind = "renamed"
)

// A Report is every difference between two trees. Its JSON form is documented
// in docs/review.md.
type Report struct {
	Changes []Change `json:"changes"`

	// NoSchema lists the changed types whose secrets could be told only by name.
	NoSchema []string `json:"no_schema,omitempty"`
}

// A Change is a block that differs, or a file in JSON syntax.
type Change struct {
	Kind      meaning.Kind `json:"kind"`
	Dir       string       `json:"dir"`
	Address   string       `json:"address,omitempty"`
	From      string       `json:"from,omitempty"` // the old address, if Moved or Renamed
	File      string       `json:"file"`
	Line      int          `json:"line,omitempty"`
	Note      string       `json:"note,omitempty"`
	Arguments []Argument   `json:"arguments,omitempty"`
	MovedGo   string       `json:"moved_go,omitempty"` // if Renamed
}

// An Argument is one argument that differs, with its values as HCL.
type Argument struct {
	Path      string `json:"path"`
	Before    string `json:"before,omitempty"` // empty if it was not set
	After     string `json:"after,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

// Compare reports the differences between two trees.
func Compare(before, after *Tree, schemas *Schemas) (*Report, error) {
	dirs := slices.Concat(slices.Collect(maps.Keys(before.dirs)), slices.Collect(maps.Keys(after.dirs)))
	slices.Sort(dirs)
	dirs = slices.Compact(dirs)

	changes := map[string][]meaning.Change{}
	var errs []error
	for _, dir := range dirs {
		if maps.EqualFunc(before.dirs[dir], after.dirs[dir], bytes.Equal) {
			continue // even if it does not parse
		}
		old, current := before.load(dir), after.load(dir)
		errs = append(errs, old.err, current.err)
		if found := current.Since(old.Directory); len(found) > 0 {
			changes[dir] = found
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	report := &Report{Changes: []Change{}}
	var secrets *secrets
	if len(changes) > 0 {
		var err error
		if secrets, err = findSecrets(schemas, before, after); err != nil {
			return nil, err
		}
	}
	for _, dir := range dirs {
		if len(changes[dir]) > 0 {
			for _, change := range pairRenames(changes[dir], after.load(dir).blocks) {
				report.add(dir, change, secrets)
			}
		}
		report.addJSONFiles(dir, before.dirs[dir], after.dirs[dir])
	}
	slices.Sort(report.NoSchema)
	report.NoSchema = slices.Compact(report.NoSchema)
	return report, nil
}

func (r *Report) add(dir string, change meaning.Change, secrets *secrets) {
	block := change.Block()
	c := Change{Kind: change.Kind, Dir: dir, Address: block.Address, File: path.Base(block.File), Line: block.Line, Note: block.Layer}
	if c.Kind == Moved || c.Kind == Renamed {
		c.From = change.Before.Address
	}
	if c.Kind == Renamed {
		c.MovedGo = movedGo(c, stackFile(c.File))
	}
	for _, edit := range change.Edits {
		argument := secrets.show(dir, change, edit)
		// The entries of a sensitive map become one line, since its keys are secret too.
		if last := len(c.Arguments) - 1; argument.Sensitive && last >= 0 && c.Arguments[last] == argument {
			continue
		}
		c.Arguments = append(c.Arguments, argument)
	}
	if len(c.Arguments) > 0 && secrets.schemas.lacks(block) {
		r.NoSchema = append(r.NoSchema, block.Labels[0])
	}
	r.Changes = append(r.Changes, c)
}

// addJSONFiles names the files in JSON syntax that differ. Only a schema could
// tell their blocks from their values, so their content is not shown.
func (r *Report) addJSONFiles(dir string, before, after map[string][]byte) {
	all := map[string][]byte{}
	maps.Copy(all, before)
	maps.Copy(all, after)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		old, was := before[name]
		current, is := after[name]
		if !isJSON(name) || was && is && bytes.Equal(old, current) {
			continue
		}
		kind := meaning.Changed
		if !was {
			kind = meaning.Added
		} else if !is {
			kind = meaning.Removed
		}
		r.Changes = append(r.Changes, Change{Kind: kind, Dir: dir, File: name, Note: "JSON syntax, not compared block by block"})
	}
}

func isJSON(name string) bool { return strings.HasSuffix(name, ".json") }
