package review

import (
	"errors"
	"path"
	"regexp"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// compareReadFiles reports the files that differ and that a block may read, such as templates.
func (c *Comparison) compareReadFiles() error {
	var errs []error
	walked := map[string][]string{}
	for _, root := range c.roots(c.after) {
		found := reads.Of(c.after.loader.Tree(root), c.literalInputs(root))
		hasComputedPath := false
		for pending := found.Reads; len(pending) > 0; pending = pending[1:] {
			read := pending[0]
			hasComputedPath = hasComputedPath || !read.IsExact() && !read.ByProvider
			names, err := c.matches(read, walked)
			errs = append(errs, err)
			for _, name := range names {
				if found.Writes(name) {
					continue
				}
				if read.IsTemplate && c.readsOtherFiles(name) {
					pending = append(pending, read.Anything())
				}
				errs = append(errs, c.compareReadFile(name, read, root))
			}
		}
		if hasComputedPath {
			errs = append(errs, c.compareOpenedFiles(root, found))
		}
	}
	return errors.Join(errs...)
}

func (c *Comparison) compareReadFile(name string, read reads.Read, root string) error {
	c.noteIfIgnored(name)
	c.compareIgnored(name, root)
	if c.isEditedSince(name, root) {
		c.before.files.Remove(c.before.path(name)) // so what a function read from it is unknown
	}
	same, err := c.isSame(name)
	if same || err != nil {
		return err
	}
	note := "read by " + read.By
	if !read.IsExact() {
		note = "may be read by " + read.By
	}
	c.addFile(name, note, root)
	c.changedReads[root] = append(c.changedReads[root], read)
	return nil
}

// literalInputs returns the texts that the variable files of a root module give to each variable.
func (c *Comparison) literalInputs(root string) reads.Inputs {
	inputs := reads.Inputs{}
	for _, name := range c.variableFilesOf(root) {
		items, _ := c.after.values(name) // an error was reported if the file has changed
		for _, item := range items {
			inputs[item.Name] = append(inputs[item.Name], item.Value)
		}
	}
	return inputs
}

// matches returns the files of either side that a read may lead to.
func (c *Comparison) matches(read reads.Read, walked map[string][]string) ([]string, error) {
	dir := read.Start()
	if read.IsExact() && !c.before.isDir(dir) && !c.after.isDir(dir) {
		return []string{dir}, nil
	}
	var err error
	if _, done := walked[dir]; !done {
		old, oldErr := c.before.files.WalkThroughLinks(c.before.path(dir))
		current, currentErr := c.after.files.WalkThroughLinks(c.after.path(dir))
		walked[dir] = union(old, current)
		err = errors.Join(oldErr, currentErr)
	}
	// A read of anything in a module's own directory would match all that is kept beside it.
	isBroad := read.TakesAll() && (dir == "." || slices.Contains(c.dirs, dir))
	matches := read.Matcher()
	var names []string
	for _, below := range walked[dir] {
		name := path.Join(dir, below)
		isPassedOver := isBroad && c.isHousekeeping(name, below)
		if matches(name) && !isPassedOver {
			names = append(names, name)
		}
	}
	return names, err
}

var housekeeping = regexp.MustCompile(`(^|/)\.|\.md$|\.tfstate(\.|$)|\.tfplan$|\.tftest\.|(^|/)tfgo\.stacks$`)

// isHousekeeping reports whether a file is documentation, state, configuration or
// the project's Go. It is given by its name, and by its path from the reading module.
func (c *Comparison) isHousekeeping(name, below string) bool {
	return c.isInProject(name) || housekeeping.MatchString(below) || hclfile.IsConfig(path.Base(name)) || isVariableFile(name)
}

var fileCall = regexp.MustCompile(`(?s)[$%]\{.*\b(template)?file[a-z0-9]*\(`)

// readsOtherFiles reports whether a template calls a function that reads a file.
func (c *Comparison) readsOtherFiles(template string) bool {
	text, _ := c.after.text(template)
	return fileCall.Match(text)
}
