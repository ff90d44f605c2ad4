package review

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model/hcljson"
)

func isVariableFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}
func isBackendFile(name string) bool { return strings.HasSuffix(name, ".tfbackend") }

// isAutomatic reports whether the engines load a variable file of the root module unasked.
func isAutomatic(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), ".json")
	return stem == "terraform.tfvars" || strings.HasSuffix(stem, ".auto.tfvars")
}

func isAutomaticIn(root, name string) bool { return isAutomatic(name) && path.Dir(name) == root }

// values returns the arguments in a file of values, or none if the tree lacks it.
func (t *tree) values(name string) ([]hclwrite.Item, error) {
	if !t.has(name) {
		return nil, nil
	}
	text, err := t.text(name)
	if err != nil {
		return nil, t.blame(err)
	}
	shown := t.loader.DiskPath(name)
	if strings.HasSuffix(name, ".json") {
		items, err := hcljson.Values(text, shown)
		return items, t.blame(err)
	}
	body, err := hclwrite.Parse(text, shown)
	if err != nil {
		return nil, t.blame(err)
	}
	return body.Items, nil
}

// valueFiles returns the files of variables and of backend settings that a plan may be given.
func (c *Comparison) valueFiles() []string {
	names := slices.Concat(c.before.names, c.after.names)
	var given []string
	for _, root := range c.roots(c.after) {
		entries, _ := c.after.files.ReadDir(c.after.path(root)) // these include what git ignores
		for _, entry := range entries {
			names = append(names, path.Join(root, entry.Name()))
		}
		given = append(given, c.givenFiles(root)...)
	}
	return union(given, slices.DeleteFunc(names, func(name string) bool { return !isVariableFile(name) && !isBackendFile(name) }))
}

// givenFiles returns the files that -var-file gives to a root module, whatever they are called.
func (c *Comparison) givenFiles(root string) []string {
	var names []string
	for _, flag := range c.options.Variables {
		name, err := filepath.Rel(c.after.root, absolute(c.after.path(root), flag.File))
		if flag.File != "" && !flag.IsStream && err == nil && c.after.has(name) {
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}

// compareValueFiles reports which values differ in each file of them. It shows
// their names only, since such a file is the usual place for a secret.
func (c *Comparison) compareValueFiles() error {
	var errs []error
	for _, name := range c.valueFiles() {
		c.noteIfIgnored(name)
		if c.unread[name] {
			for _, root := range c.usersOf(name, c.namesIn(name)) {
				c.compareIgnored(name, root)
			}
		}
		changed, err := c.changedValues(name)
		errs = append(errs, err)
		if len(changed) == 0 {
			continue
		}
		users := c.usersOf(name, changed)
		c.addFile(name, "values of "+strings.Join(changed, ", "), users...)
		c.doubtBackends(name, changed)
		if isBackendFile(name) && c.before.has(name) {
			for _, dir := range users {
				c.doubts[dir] = name + " has changed, so the state may be another one"
			}
		}
	}
	return errors.Join(errs...)
}

// changedValues returns the names of the values that differ in a file.
func (c *Comparison) changedValues(name string) ([]string, error) {
	if same, err := c.isSame(name); same || err != nil {
		return nil, err
	}
	old, oldErr := c.before.values(name)
	current, currentErr := c.after.values(name)
	var changed []string
	for _, change := range meaning.OfValues(current).Since(meaning.OfValues(old)) {
		changed = append(changed, change.Block().Address)
	}
	return changed, errors.Join(oldErr, currentErr)
}

// namesIn returns the names of the values that a file has on either side.
func (c *Comparison) namesIn(name string) []string {
	var names []string
	for _, t := range []*tree{c.before, c.after} {
		items, _ := t.values(name) // an error is reported if the file has changed
		for _, item := range items {
			names = append(names, item.Name)
		}
	}
	return names
}

// usersOf returns the root modules that may be given a file with some values.
func (c *Comparison) usersOf(name string, values []string) []string {
	users := c.rootsFor(name, func(root string) bool {
		m := c.moduleIn(c.after, root)
		if isBackendFile(name) {
			return m.Settings().Backend != nil
		}
		return slices.ContainsFunc(values, func(value string) bool { return m.Lookup("var."+value) != nil })
	})
	isNotGiven := func(root string) bool { return !slices.Contains(c.givenFiles(root), name) }
	return union(users, slices.DeleteFunc(slices.Clone(c.roots(c.after)), isNotGiven))
}

// rootsFor returns the root module that a file lies in or below, and else all those that could take it.
func (c *Comparison) rootsFor(name string, couldTake func(root string) bool) []string {
	roots := union(c.roots(c.before), c.roots(c.after))
	if isAutomatic(name) && slices.Contains(roots, path.Dir(name)) {
		return []string{path.Dir(name)}
	}
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if slices.Contains(roots, dir) {
			return []string{dir}
		}
	}
	return slices.DeleteFunc(roots, func(root string) bool { return !couldTake(root) })
}

const lockName = ".terraform.lock.hcl"

// compareLocks reports the providers that are locked at another version than before.
func (c *Comparison) compareLocks() error {
	var errs []error
	for _, root := range c.roots(c.after) {
		name := path.Join(root, lockName)
		if same, err := c.isSame(name); same || err != nil {
			errs = append(errs, err)
			continue
		}
		old, oldErr := c.before.lockedVersions(name)
		current, currentErr := c.after.lockedVersions(name)
		errs = append(errs, oldErr, currentErr)
		var changed []string
		for _, provider := range slices.Sorted(maps.Keys(old)) {
			if version, ok := current[provider]; ok && version != old[provider] {
				changed = append(changed, fmt.Sprintf("%s from %s to %s", provider, old[provider], version))
			}
		}
		if len(changed) > 0 {
			c.addFile(name, strings.Join(changed, ", "), root)
		}
	}
	return errors.Join(errs...)
}

func (t *tree) lockedVersions(name string) (map[string]string, error) {
	items, err := t.values(name)
	versions := map[string]string{}
	for _, item := range items {
		if item.Name == "provider" && len(item.Labels) == 1 {
			versions[item.Labels[0]], _ = syntax.Text(syntax.Argument(item.Body, "version"))
		}
	}
	return versions, err
}
