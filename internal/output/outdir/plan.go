package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/history"
)

// A plan is the difference between a bundle and the disk.
type plan struct {
	opts     Options
	disk     *disk
	record   *record
	manifest manifest
	history  *history.History       // nil until past is called
	claimed  func() map[string]bool // the directories of other projects, sought when first needed

	want    map[string]*fileOrLink // by path: what the program produces
	sharers map[string][]string    // by path in want: the files of stacks that get their content from it
	dirs    map[string]bool        // directories of the stacks and of all in want

	declared map[string]*bundle.File // by path: the files of the stacks

	// isPartial is set if the program has directories besides dirs, which stay as they are.
	isPartial bool

	changes   []Change
	leftovers []string // temporary files of a synth that was killed
	kept      []string // originals that the program no longer produces, and that git does not hold

	problems []error
}

func newPlan(b *bundle.Bundle, opts Options) (*plan, error) {
	root, err := filepath.Abs(opts.destination())
	if err != nil {
		return nil, err
	}
	p := &plan{
		opts:    opts,
		disk:    newDisk(root),
		claimed: sync.OnceValue(func() map[string]bool { return claimedByOthers(opts.Project, opts.Root) }),
		want:    map[string]*fileOrLink{},
		sharers: map[string][]string{},
		dirs:    map[string]bool{},

		declared:  map[string]*bundle.File{},
		isPartial: len(b.Skipped) > 0,
	}
	if p.record, err = loadRecord(opts.Project, root); err != nil {
		return nil, err
	}
	if p.manifest, err = loadManifest(opts.Project, opts.Root); err != nil {
		return nil, err
	}
	p.layOut(b)
	if len(p.problems) > 0 {
		return nil, errors.Join(p.problems...)
	}
	p.findStale()
	p.compare()
	for i := range b.Stacks {
		p.checkJSON(&b.Stacks[i])
	}
	slices.SortFunc(p.changes, byPath)
	return p, errors.Join(p.problems...)
}

// failed notes err, once, and reports whether there was one.
func (p *plan) failed(err error) bool {
	if err != nil && !slices.ContainsFunc(p.problems, func(known error) bool { return known.Error() == err.Error() }) {
		p.problems = append(p.problems, err)
	}
	return err != nil
}

// layOut fills in declared, want, sharers and dirs.
func (p *plan) layOut(b *bundle.Bundle) {
	for _, stack := range b.Stacks {
		if !inside(stack.Dir) {
			p.failed(fmt.Errorf("the stack %s is outside the output root; give it a path below that root", stack.Dir))
			continue
		}
		p.dirs[path.Clean(stack.Dir)] = true
		for i, f := range stack.Files {
			name := path.Join(stack.Dir, f.Name)
			switch {
			case !inside(name) || path.Base(name) != f.Name || f.Name == guardName:
				p.failed(fmt.Errorf("the stack %s cannot have a file named %q; choose a plain name such as main.tf", stack.Dir, f.Name))
			case p.declared[name] != nil:
				p.failed(fmt.Errorf("%s is generated twice; give each stack its own directory", name))
			default:
				p.declared[name] = &stack.Files[i]
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.declared)) {
		p.failed(p.place(name))
	}
	for name := range p.want {
		p.dirs[path.Dir(name)] = true
	}
	p.checkTwins()
}

// place puts the content of a declared file where its links, if any, lead.
func (p *plan) place(name string) error {
	const maxLinks = 40
	at := name
	for range maxLinks {
		link, err := p.linkAt(at, p.declared[at])
		if err != nil {
			return err
		}
		if link == "" {
			return p.share(at, name, p.declared[name].Content)
		}
		target := path.Join(path.Dir(at), link)
		if path.IsAbs(link) || !inside(target) {
			return fmt.Errorf("%s is a symbolic link to %s, outside the output root, where synth does not write; make it an ordinary file, or set output in tfgo.hcl to a directory that holds both", at, link)
		}
		at = target
	}
	return fmt.Errorf("%s is in a loop of symbolic links; make one of them an ordinary file", name)
}

// linkAt returns the target that name will link to, or "" if it will be an
// ordinary file. A link that someone made by hand stays.
func (p *plan) linkAt(name string, declared *bundle.File) (string, error) {
	if declared != nil && declared.Link != "" {
		p.want[name] = &fileOrLink{link: path.Clean(declared.Link)}
		return p.want[name].link, nil
	}
	link, err := p.disk.link(name)
	if declared != nil && p.madeLink(name, link) {
		return "", nil
	}
	return link, err
}

// madeLink reports whether the link at name is one that the program declared at some time.
func (p *plan) madeLink(name, link string) bool {
	return link != "" && (p.manifest.links[name] || p.record.holds(name, &fileOrLink{link: link}))
}

func (p *plan) share(target, name string, content []byte) error {
	p.sharers[target] = append(p.sharers[target], name)
	after := &fileOrLink{content: content}
	first := p.want[target]
	if first == nil {
		p.want[target] = after
	} else if !bytes.Equal(first.content, content) {
		return fmt.Errorf("%s and %s are one file, %s, through a symbolic link, but their stacks disagree on its content; make them the same in Go, or remove the link:\n%s",
			p.sharers[target][0], name, target, Change{Path: target, before: first, after: after}.Diff())
	}
	return nil
}

// checkTwins refuses paths that some file systems would merge.
func (p *plan) checkTwins() {
	seen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(p.want)) {
		for at := name; at != "."; at = path.Dir(at) {
			twin, ok := seen[fold(at)]
			if ok && twin != at {
				p.failed(twinError(twin, at))
			}
			if at != name && p.want[at] != nil {
				p.failed(fmt.Errorf("%s is both a file and a directory; rename one of them", at))
			}
			seen[fold(at)] = at
		}
	}
}

// compare adds a change for each wanted file that the disk does not have.
func (p *plan) compare() {
	removed := p.removed()
	for _, name := range slices.Sorted(maps.Keys(p.want)) {
		before, err := p.disk.read(name)
		if p.failed(err) {
			continue
		}
		change := Change{Path: name, before: before, after: p.want[name]}
		if before == nil {
			if twin := p.disk.twin(name); twin != "" && !removed[twin] {
				p.failed(twinError(name, twin))
			}
		} else if before.link == change.after.link && bytes.Equal(before.content, change.after.content) {
			continue
		}
		// Line endings mean nothing to the engines, except in a heredoc.
		if !change.onlyLineEndings() || bytes.Contains(change.after.content, []byte("<<")) {
			p.changes = append(p.changes, change)
		}
	}
}

func (p *plan) removed() map[string]bool {
	removed := map[string]bool{}
	for _, change := range p.changes {
		if change.after == nil {
			removed[change.Path] = true
		}
	}
	return removed
}

// written counts the files that are created or updated.
func (p *plan) written() int { return len(p.changes) - len(p.removed()) }
