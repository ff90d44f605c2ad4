package outdir

import (
	"context"
	"maps"
	"path"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// states says where directories keep their state, before and after a write. Each
// answer has OpenTofu's state and then Terraform's, or none if there are no files.
type states struct {
	before, after *load.Loader
	removed       map[string]bool
	known         map[string][]state.State // the answers of wanted
}

func newStates(p *plan, b *bundle.Bundle) *states {
	return &states{
		before:  &load.Loader{Root: p.disk.root},
		after:   &load.Loader{Root: p.disk.root, Bundle: b},
		removed: p.removed(),
		known:   map[string][]state.State{},
	}
}

// onDisk returns the states that the present files of dir name, were they in runDir.
func (s *states) onDisk(dir, runDir string) []state.State {
	sources, _ := s.before.Sources(dir) // a file that cannot be read declares nothing
	return s.declaredBy(sources, runDir)
}

// wanted returns the states that a directory has after the write.
func (s *states) wanted(dir string) []state.State {
	if _, done := s.known[dir]; !done {
		sources, _ := s.after.Sources(dir)
		maps.DeleteFunc(sources, func(name string, _ []byte) bool { return s.removed[path.Join(dir, name)] })
		s.known[dir] = s.declaredBy(sources, dir)
	}
	return s.known[dir]
}

// byDefault returns the state of a directory that has no backend.
func (s *states) byDefault(dir string) state.State {
	return state.Of(model.NewDirectory(dir, nil).For(model.OpenTofu), s.runIn(dir))
}

func (s *states) runIn(dir string) state.Run {
	return state.Run{Folder: s.before.DiskPath(dir), Workspace: state.DefaultWorkspace}
}

func (s *states) declaredBy(sources map[string][]byte, dir string) []state.State {
	if len(sources) == 0 {
		return nil
	}
	d, _ := model.Parse(dir, sources, nil)
	var found []state.State
	for _, engine := range []model.Engine{model.OpenTofu, model.Terraform} {
		declared := state.Of(d.For(engine), s.runIn(dir))
		if initialized := declared.Initialized(); declared.Backend == "local" {
			declared.Settings = initialized.Settings // init may have been given the path
		}
		found = append(found, declared)
	}
	return found
}

// inGit returns the states that a directory had in the last commit with any file in it.
func (s *states) inGit(dir string) []state.State {
	ctx := context.Background()
	repository, err := git.Open(ctx, s.before.Root)
	if err != nil {
		return nil
	}
	lastChange, _ := repository.Run(ctx, nil, "rev-list", "--max-count=1", "HEAD", "--", dir)
	for _, commit := range []string{"HEAD", strings.TrimSpace(string(lastChange)) + "^"} {
		if found := s.declaredBy(committedSources(ctx, repository, commit, dir), dir); len(found) > 0 {
			return found
		}
	}
	return nil
}

func committedSources(ctx context.Context, repository *git.Repository, commit, dir string) map[string][]byte {
	sources := map[string][]byte{}
	entries, _ := repository.Tree(ctx, commit, dir) // there may be no such commit
	for _, entry := range entries {
		if path.Dir(entry.Path) != dir || !hclfile.IsConfig(path.Base(entry.Path)) {
			continue
		}
		blobs, err := repository.Blobs(ctx, entry.ID)
		if err == nil && entry.Mode == git.ModeLink {
			blobs, err = repository.Blobs(ctx, commit+":./"+path.Join(dir, string(blobs[0])))
		}
		if err == nil {
			sources[path.Base(entry.Path)] = blobs[0]
		}
	}
	return sources
}
