package carry

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/align"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/patch"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// sketches are the importer's Go for what the project synthesizes and for what it is to.
type sketches struct {
	*patch.Patch
	before, after []importer.SketchDir
	renamed       map[string]string
}

// sketch translates both versions of some directories, and of those whose Go depends on theirs or the reverse.
func (r *run) sketch(changed []string) (*sketches, error) {
	dirs := r.withCallees(r.withCallers(r.withReaders(changed)))
	for dir := range dirs {
		if r.bundle.Skips(dir) {
			return nil, program.ErrNeedsAll
		}
		r.readForeign(dir)
	}
	s, err := r.sketchVersions(dirs, false)
	if err == nil && s.HasTwinTypes() {
		return r.sketchVersions(dirs, true)
	}
	return s, err
}

func (r *run) sketchVersions(dirs map[string]bool, separateTypes bool) (*sketches, error) {
	s := &sketches{renamed: r.renames()}
	before, after := r.bindings.before(), r.bindings.after(s.renamed)
	before.SeparateTypes = separateTypes
	after.SeparateTypes = separateTypes
	var err error
	if s.before, err = r.translate(r.ours, dirs, nil, before); err != nil {
		return nil, err
	}
	if s.after, err = r.translate(r.wanted, dirs, s.renamed, after); err != nil {
		return nil, err
	}
	s.Patch, err = patch.New(r.program, s.before, s.after, s.renamed, nil)
	return s, err
}

func (r *run) translate(sources map[string]source, dirs map[string]bool, renamed map[string]string, opts importer.SketchOptions) ([]importer.SketchDir, error) {
	opts.Root = r.locate(".")
	opts.Files = map[string]importer.SketchSource{}
	present := map[string]bool{}
	for name, s := range sources {
		if dirs[path.Dir(name)] {
			present[path.Dir(name)] = true
			opts.Files[name] = importer.SketchSource{Content: s.content, Link: s.link, Style: r.program.Style(cmp.Or(renamed[name], name))}
		}
	}
	opts.FieldNames = map[string]map[string]string{}
	for dir := range present {
		opts.FieldNames[dir] = r.program.FieldNames(cmp.Or(renamed[dir], dir))
	}
	for name, s := range r.foreign {
		if present[path.Dir(name)] {
			opts.Files[name] = importer.SketchSource{Content: s.content}
		}
	}
	return importer.Sketch(r.ctx, opts)
}

// withCallers adds the stacks that call any of some directories, directly or not.
func (r *run) withCallers(dirs []string) []string {
	dirs = slices.Clone(dirs)
	for i := 0; i < len(dirs); i++ {
		for _, stack := range r.bundle.Stacks {
			if slices.Contains(stack.Calls, dirs[i]) && !slices.Contains(dirs, stack.Dir) {
				dirs = append(dirs, stack.Dir)
			}
		}
	}
	return dirs
}

// withReaders adds the stacks that read the outputs of some directories through their Go types.
func (r *run) withReaders(dirs []string) []string {
	all := slices.Clone(dirs)
	for _, stack := range r.bundle.Stacks {
		if slices.ContainsFunc(stack.Reads, func(read string) bool { return slices.Contains(dirs, read) }) {
			all = append(all, stack.Dir)
		}
	}
	return all
}

// withCallees adds the directories that any of some call, directly or not, in either version.
func (r *run) withCallees(dirs []string) map[string]bool {
	calls := map[string][]string{}
	for _, stack := range r.bundle.Stacks {
		calls[stack.Dir] = slices.Clone(stack.Calls)
	}
	for name, item := range r.editedBlocks() {
		if source, ok := syntax.Text(syntax.Argument(item.Body, "source")); ok && item.Name == "module" {
			calls[path.Dir(name)] = append(calls[path.Dir(name)], path.Join(path.Dir(name), source))
		}
	}
	all := map[string]bool{}
	for ; len(dirs) > 0; dirs = dirs[1:] {
		if !all[dirs[0]] {
			all[dirs[0]] = true
			dirs = append(dirs, calls[dirs[0]]...)
		}
	}
	return all
}

// editedBlocks yields the top-level blocks of the new versions of the edited files, with the path of each.
func (r *run) editedBlocks() iter.Seq2[string, hclwrite.Item] {
	return func(yield func(string, hclwrite.Item) bool) {
		for _, name := range r.editedFiles() {
			body, err := hclwrite.Parse(r.wanted[name].content, name)
			if err != nil {
				continue // the translation reports it
			}
			for _, item := range body.Items {
				if item.Body != nil && !yield(name, item) {
					return
				}
			}
		}
	}
}

// renames returns the old path of each directory and file that has a new one, by the new.
func (r *run) renames() map[string]string {
	renamed := map[string]string{}
	before, after := byDirectory(r.ours), byDirectory(r.wanted)
	pair := func(before, after map[string]string) map[string]string {
		gone, goneTexts := onlyIn(before, after)
		added, addedTexts := onlyIn(after, before)
		pairs := map[string]string{}
		for j, i := range align.Alike(goneTexts, addedTexts) {
			if i != align.None {
				pairs[added[j]] = gone[i]
			}
		}
		return pairs
	}
	maps.Copy(renamed, pair(joined(before), joined(after)))
	for dir, files := range after {
		was := cmp.Or(renamed[dir], dir)
		pairs := pair(before[was], files)
		for name := range files {
			if _, existed := before[was][cmp.Or(pairs[name], name)]; existed && (was != dir || pairs[name] != "") {
				renamed[path.Join(dir, name)] = path.Join(was, cmp.Or(pairs[name], name))
			}
		}
	}
	return renamed
}

// byDirectory returns the text of each file by directory and then by name.
func byDirectory(sources map[string]source) map[string]map[string]string {
	dirs := map[string]map[string]string{}
	for name, s := range sources {
		if dirs[path.Dir(name)] == nil {
			dirs[path.Dir(name)] = map[string]string{}
		}
		dirs[path.Dir(name)][path.Base(name)] = string(s.content)
	}
	return dirs
}

func joined(dirs map[string]map[string]string) map[string]string {
	texts := map[string]string{}
	for dir, files := range dirs {
		texts[dir] = strings.Join(slices.Collect(maps.Values(files)), "\n")
	}
	return texts
}

func onlyIn(texts, others map[string]string) (names, contents []string) {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if _, inBoth := others[name]; !inBoth {
			names = append(names, name)
			contents = append(contents, texts[name])
		}
	}
	return names, contents
}

// newNotes returns the importer's notes that only the new version gives rise to.
func (s *sketches) newNotes() []importer.Note {
	type subject struct{ dir, address, text string }
	known := map[subject]bool{}
	for _, d := range s.before {
		for _, note := range d.Notes {
			known[subject{d.Dir, note.Address, note.Text}] = true
		}
	}
	notes := []importer.Note{}
	for _, d := range s.after {
		for _, note := range d.Notes {
			if !known[subject{d.Dir, note.Address, note.Text}] {
				notes = append(notes, note)
			}
		}
	}
	return slices.Compact(notes)
}
