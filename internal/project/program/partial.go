package program

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// RunFor is Run for the stacks in some directories and the modules that they
// call. The bundle may have other stacks too, and lists the rest as skipped.
// A directory that is no stack is ignored.
func RunFor(ctx context.Context, settings *config.Config, dirs []string, stderr io.Writer) (*bundle.Bundle, error) {
	code, err := read(settings.Dir)
	if err != nil {
		return nil, err
	}
	for {
		p := &program{dir: settings.Dir}
		b, err := p.synthesizeOnly(ctx, code, dirs, stderr)
		if err != nil {
			return nil, err
		}
		// A module that is called by its path, or by hand-written HCL, shows only now.
		missing := slices.DeleteFunc(WithModules(settings, b, dirs), func(dir string) bool {
			return !b.Skips(dir) || slices.Contains(dirs, dir)
		})
		if len(missing) == 0 {
			return b, nil
		}
		dirs = slices.Concat(dirs, missing)
	}
}

// synthesizeOnly runs the program for some stacks, without the packages that they do not need.
func (p *program) synthesizeOnly(ctx context.Context, code outline.Project, dirs []string, stderr io.Writer) (*bundle.Bundle, error) {
	p.env = append(p.env, bundle.OnlyEnv+"="+strings.Join(dirs, "\n"))
	split := code.Split(p.dir)
	unwanted := slices.DeleteFunc(slices.Clone(split.Groups), func(g *outline.Group) bool { return g.HasAny(dirs) })
	return p.synthesizeWithout(ctx, code, split, unwanted, stderr)
}

// synthesizeWithout runs the program without some groups, whose stacks it lists as skipped.
func (p *program) synthesizeWithout(ctx context.Context, code outline.Project, split *outline.Program, groups []*outline.Group, stderr io.Writer) (*bundle.Bundle, error) {
	if len(groups) == 0 {
		return p.synthesize(ctx, code, stderr)
	}
	scratch, err := os.MkdirTemp("", "tfgo-pruned-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	name, source := split.Without(groups)
	if p.replaced == nil {
		p.replaced = map[string]string{}
	}
	p.replaced[name] = filepath.Join(scratch, name)
	if err := writeNew(p.replaced[name], source); err != nil {
		return nil, err
	}
	b, err := p.synthesize(ctx, code, stderr)
	if err != nil {
		return nil, err
	}
	for _, group := range groups {
		b.Skipped = append(b.Skipped, group.Stacks...)
	}
	return b, nil
}

// WithModules returns those of dirs that are stacks of a bundle, and the
// directories of all the modules that either engine would load for them.
func WithModules(settings *config.Config, b *bundle.Bundle, dirs []string) []string {
	found := map[string]bool{}
	loader := &load.Loader{Root: settings.Root(), Bundle: b, DataDir: os.Getenv("TF_DATA_DIR")}
	for _, engine := range []model.Engine{model.OpenTofu, model.Terraform} {
		loader.Engine = engine // a directory that it has parsed serves both
		for _, stack := range b.Stacks {
			if !slices.Contains(dirs, stack.Dir) {
				continue
			}
			loader.Tree(stack.Dir).Walk(func(node *load.Node) {
				if node.Dir != "" {
					found[node.Dir] = true
				}
				if node.Call == nil {
					return
				}
				// Only the engine knows where a computed source leads, and it may be to any stack.
				if _, isConstant := node.Parent.Module.Source(node.Call); !isConstant {
					for _, dir := range b.Dirs() {
						found[dir] = true
					}
				}
			})
		}
	}
	return slices.Sorted(maps.Keys(found))
}
