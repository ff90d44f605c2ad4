package history

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// An output is what one run of the program generates, by name.
type output map[string][]byte

// programs holds what the Go of past commits generates.
type programs struct {
	repository *git.Repository // seen from the project; nil if that is in no repository
	copy       workingCopy

	byCommit map[string]output
	byInputs map[string]output // commits that differ only in generated files share a run
}

func (p *programs) close() { p.copy.remove() }

// projectPath returns the project's folder as an argument for git.
func (p *programs) projectPath() string {
	return filepath.Join(p.repository.Top, filepath.FromSlash(p.repository.Prefix))
}

// openPrograms finds the repository of the project, and reports whether there is one.
func (h *History) openPrograms() bool {
	if h.programs != nil {
		return h.programs.repository != nil
	}
	repository, err := git.Open(h.ctx, h.opts.Project)
	h.note(err)
	h.programs = &programs{repository: repository, byCommit: map[string]output{}, byInputs: map[string]output{}}
	if repository == nil {
		return false
	}
	if h.programIsStaged() {
		h.programs.byInputs[h.inputs(h.entries(index))] = maps.Clone(h.opts.Present)
	}
	return true
}

// sharesRepository reports whether the Go and its files have one history.
func (h *History) sharesRepository() bool {
	return h.openPrograms() && h.files != nil && h.files.Top == h.programs.repository.Top
}

// latestPrograms returns the commits whose Go may have generated any file on disk.
func (h *History) latestPrograms() []string {
	if !h.openPrograms() {
		return nil
	}
	if h.sharesRepository() {
		return []string{index, h.head}
	}
	// Nothing links the commits of two repositories, so the last few have to do.
	commits, err := h.programs.repository.Run(h.ctx, nil, "rev-list", "--ignore-missing", "--max-count="+strconv.Itoa(neighbours), "HEAD", "--", ".")
	h.note(err)
	return append([]string{index}, strings.Fields(string(commits))...)
}

// hasProject reports whether a commit is from after the project was made.
func (h *History) hasProject(commit string) bool {
	return h.sharesRepository() && len(h.ask("rev-parse", "--quiet", "--verify", commit+":"+h.programs.repository.Prefix+config.FileName)) > 0
}

// outputOf returns what the Go of a commit generates, or nil if it does not run.
func (h *History) outputOf(commit string) output {
	if !h.openPrograms() {
		return nil
	}
	p := h.programs
	if files, known := p.byCommit[commit]; known {
		return files
	}
	var entries []git.Entry
	if h.sharesRepository() || slices.Contains(h.latestPrograms(), commit) {
		entries = h.entries(commit)
	}
	inputs := h.inputs(entries)
	files, known := p.byInputs[inputs]
	if !known {
		var err error
		files, err = h.run(entries)
		if err != nil {
			h.note(fmt.Errorf("%s cannot be asked what it generates: %w", describe(commit), err))
		}
		p.byInputs[inputs] = files
	}
	p.byCommit[commit] = files
	return files
}

func describe(commit string) string {
	if commit == index {
		return "the staged Go"
	}
	return fmt.Sprintf("the Go of commit %.10s", commit)
}

// entries returns all the files of a commit or of the index. Of a file in
// conflict, it takes our side.
func (h *History) entries(commit string) []git.Entry {
	top := h.programs.repository.AtTop()
	if commit != index {
		entries, err := top.Tree(h.ctx, commit)
		h.note(err)
		return entries
	}
	const ourStage = 2
	entries, err := top.Index(h.ctx)
	h.note(err)
	return slices.DeleteFunc(entries, func(entry git.Entry) bool { return entry.Stage != 0 && entry.Stage != ourStage })
}

// inputs identifies all that a program could read among some files.
func (h *History) inputs(entries []git.Entry) string {
	var inputs strings.Builder
	for _, entry := range entries {
		if !h.isOutput(entry.Path) {
			inputs.WriteString(entry.ID + entry.Path + "\x00")
		}
	}
	return inputs.String()
}

// isOutput reports whether the program now produces a path of its repository.
func (h *History) isOutput(name string) bool {
	if !h.sharesRepository() {
		return false
	}
	name, underRoot := strings.CutPrefix(name, h.files.Prefix)
	return underRoot && h.opts.Present[name] != nil
}

// programIsStaged reports whether the disk differs from the index only in
// generated files. Then the staged Go generates what the program just did.
func (h *History) programIsStaged() bool {
	differing, err := h.programs.repository.AtTop().Run(h.ctx, nil, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	h.note(err)
	return err == nil && !slices.ContainsFunc(git.Records(differing), func(name string) bool { return !h.isOutput(name) })
}

// run runs the program among some files, if they hold one.
func (h *History) run(entries []git.Entry) (output, error) {
	p := h.programs
	settings := p.repository.Prefix + config.FileName
	if !slices.ContainsFunc(entries, func(entry git.Entry) bool { return entry.Path == settings }) {
		return nil, nil
	}
	project, err := p.copy.update(h.ctx, p.repository, entries)
	if err != nil {
		return nil, err
	}
	b, err := h.opts.Run(h.ctx, project)
	if err != nil {
		return nil, err
	}
	copied, err := config.Find(project)
	if err != nil {
		return nil, err
	}
	return filesOf(b, copied.Root()), nil
}

// filesOf returns the files of a bundle. The content of a symbolic link, declared
// or under root, is that of its target too.
func filesOf(b *bundle.Bundle, root string) output {
	const maxLinks = 40
	files := output{}
	for _, stack := range b.Stacks {
		for _, file := range stack.Files {
			name := path.Join(stack.Dir, file.Name)
			link := file.Link
			for range maxLinks {
				files[name] = Text(file.Content)
				if link == "" {
					link, _ = os.Readlink(filepath.Join(root, name)) // an ordinary file has no target
				}
				if link == "" {
					break
				}
				name = path.Join(path.Dir(name), filepath.ToSlash(link))
				link = ""
			}
		}
	}
	return files
}
