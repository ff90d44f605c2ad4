package patch

import (
	"cmp"
	"go/ast"
	"go/constant"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/align"
)

// pair finds the old version of each directory, file, block and unit.
func (p *Patch) pair(renamed map[string]string, unfolded []string) {
	dirs, files := map[string]*directory{}, map[string]*sketchFile{}
	for _, d := range p.before.dirs {
		dirs[d.Dir] = d
		for _, f := range d.files {
			files[f.path()] = f
		}
	}
	for _, d := range p.after.dirs {
		d.was = dirs[cmp.Or(renamed[d.Dir], d.Dir)]
		if d.was == nil {
			continue
		}
		d.was.now = d
		for _, f := range d.files {
			was := files[cmp.Or(renamed[f.path()], path.Join(d.was.Dir, f.Name))]
			if was != nil && !p.leavesLink(was, f) && !slices.Contains(unfolded, was.path()) {
				f.was = was
				was.now = f
			}
		}
		p.pairBlocks(d)
		for _, f := range d.files {
			pairUnits(f)
		}
	}
}

// leavesLink reports whether a file has ceased to be the link for whose target the project has shared Go.
func (p *Patch) leavesLink(was, now *sketchFile) bool {
	target := p.linkOf(was)
	return target != "" && target != p.linkOf(now) && slices.ContainsFunc(was.blocks(), p.hasSharedGo)
}

func (p *Patch) hasSharedGo(b *block) bool { return b.site != nil && p.isShared(b.site) }

// linkOf returns the path that a file of a sketch links to, or "".
func (p *Patch) linkOf(f *sketchFile) string {
	args := f.open.(*ast.CallExpr).Args
	if len(args) < 2 {
		return ""
	}
	return path.Join(f.dir.Dir, constant.StringVal(p.literal(args[1])))
}

// pairBlocks goes from the surest signs to the weakest.
func (p *Patch) pairBlocks(d *directory) {
	// Go that other stacks go on using cannot follow a block out of a file that is gone.
	before := slices.DeleteFunc(d.was.blocks(), func(b *block) bool {
		return b.file.now == nil && (p.linkOf(b.file) != "" || p.isFolded(b.file)) && p.hasSharedGo(b)
	})
	inEachFile := func(key func(*block) string, match func(before, after []*block) []int) {
		for _, f := range d.files {
			if f.was != nil {
				pairBy(f.was.blocks(), f.blocks(), key, match)
			}
		}
	}
	address := func(b *block) string { return b.Address }
	nameless := func(b *block) string {
		if b.Address != "" {
			return ""
		}
		return b.Item.Name
	}
	inEachFile(address, inOrder)
	pairBy(before, d.blocks(), address, inOrder)
	inEachFile(nameless, byContent(align.Edited))
	pairBy(before, d.blocks(), nameless, byContent(align.Alike))
	pairBy(before, d.blocks(), sort, renames)
}

// pairBy pairs blocks that have no partner yet and the same key, unless that is "".
func pairBy(before, after []*block, key func(*block) string, match func(before, after []*block) []int) {
	groups := func(blocks []*block) map[string][]*block {
		byKey := map[string][]*block{}
		for _, b := range blocks {
			if b.was == nil && b.now == nil && key(b) != "" {
				byKey[key(b)] = append(byKey[key(b)], b)
			}
		}
		return byKey
	}
	olds, news := groups(before), groups(after)
	for _, name := range slices.Sorted(maps.Keys(news)) {
		for j, i := range match(olds[name], news[name]) {
			if i != align.None {
				news[name][j].was = olds[name][i]
				olds[name][i].now = news[name][j]
			}
		}
	}
}

// inOrder pairs the first with the first, and so on.
func inOrder(before, after []*block) []int {
	partners := make([]int, min(len(before), len(after)))
	for i := range partners {
		partners[i] = i
	}
	return partners
}

func byContent(match func(before, after []string) []int) func(before, after []*block) []int {
	return func(before, after []*block) []int { return match(contents(before), contents(after)) }
}

// contents returns each block as HCL, without its name.
func contents(blocks []*block) []string {
	texts := make([]string, len(blocks))
	for i, b := range blocks {
		item := hclwrite.Item{Name: "_", Value: b.Item.Value, Body: b.Item.Body}
		texts[i] = "block " + string(hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{item}}))
	}
	return texts
}

// sort is equal for two blocks if one can be the other under a new name.
func sort(b *block) string {
	if len(b.Item.Labels) == 2 || b.Kind == "provider" {
		return b.Kind + " " + b.Item.Labels[0]
	}
	return b.Kind
}

// renames pairs blocks that are alike, if what used the one now uses the other.
// Otherwise a Go variable would come to hold something that it was not named for.
func renames(before, after []*block) []int {
	partners := align.Alike(contents(before), contents(after))
	for j, i := range partners {
		if i == align.None {
			continue
		}
		staying := slices.DeleteFunc(slices.Clone(before[i].usedBy), func(user *block) bool { return user.now == nil })
		follows := slices.ContainsFunc(staying, func(user *block) bool { return slices.Contains(after[j].usedBy, user.now) })
		if len(staying) > 0 && !follows {
			partners[j] = align.None
		}
	}
	return partners
}

// pairUnits gives each unit the old one of the same file that had one of its blocks.
func pairUnits(f *sketchFile) {
	taken := map[*unit]bool{}
	for _, u := range f.units {
		for _, b := range u.blocks {
			if u.was == nil && b.was != nil && b.was.file == f.was && !taken[b.was.unit] {
				u.was = b.was.unit
				taken[b.was.unit] = true
			}
		}
	}
}

// keepingOrder returns those of some new things that have an old version and,
// taken together, are in the old order.
func keepingOrder[T comparable](before, after []T, was func(T) T) map[T]bool {
	places, oldKeys := map[T]string{}, make([]string, len(before))
	for i, old := range before {
		oldKeys[i] = strconv.Itoa(i)
		places[old] = oldKeys[i]
	}
	var newKeys []string
	var candidates []T
	for _, x := range after {
		if key := places[was(x)]; key != "" {
			newKeys = append(newKeys, key)
			candidates = append(candidates, x)
		}
	}
	kept := map[T]bool{}
	for j, i := range align.Equal(oldKeys, newKeys) {
		kept[candidates[j]] = i != align.None
	}
	return kept
}
