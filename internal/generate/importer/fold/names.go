package fold

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// packagePaths returns the path of each group's package, under the shared folder.
//
// A family is named after what the paths of its directories have in common, and a
// file after itself. Of several files with one name, the one that most directories
// have keeps it, and each other goes into a folder named after its directories.
func (p *Plan) packagePaths() map[*Group]string {
	n := newNamer(p.dirs)
	groups := slices.Clone(p.Groups)
	slices.SortStableFunc(groups, func(a, b *Group) int { return cmp.Compare(len(b.members), len(a.members)) })
	paths, taken := map[*Group]string{}, gocode.Names{}
	for _, g := range groups {
		var dirs []*directory
		for _, m := range g.members {
			dirs = append(dirs, m.dir)
		}
		if g.kind == family {
			paths[g] = taken.Take(n.familyNames(dirs)...)
			continue
		}
		name := packageName(g.members[0].blocks[0].file.Stem())
		candidates := []string{name}
		for _, folder := range append(n.sharedNames(dirs), n.sharedNames(dirs[:1])...) {
			candidates = append(candidates, folder+"/"+name)
		}
		paths[g] = taken.Take(candidates...)
	}
	return paths
}

// A namer finds names in the paths of directories.
type namer struct {
	usual map[string]bool // words that nearly every path has, and that tell none apart
}

func newNamer(dirs []*directory) namer {
	having := map[string]int{}
	for _, d := range dirs {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(pathWords(d)))) {
			having[word]++
		}
	}
	n := namer{usual: map[string]bool{}}
	for word, count := range having {
		n.usual[word] = count*10 > len(dirs)*9
	}
	return n
}

// sharedNames returns names made of the words that some paths all have: first those
// of the innermost folder that has any, and then with each folder further out.
func (n namer) sharedNames(dirs []*directory) []string {
	isShared := func(word string) bool {
		return !n.usual[word] && !slices.ContainsFunc(dirs, func(d *directory) bool { return !slices.Contains(pathWords(d), word) })
	}
	var names, words []string
	for _, folder := range slices.Backward(strings.Split(dirs[0].Path, "/")) {
		shared := slices.DeleteFunc(folderWords(folder), func(word string) bool { return !isShared(word) })
		if len(shared) == 0 {
			continue
		}
		words = append(shared, words...)
		if len(words) > 1 || !slices.Contains(containers, words[0]) {
			names = append(names, packageName(words...))
		}
	}
	return names
}

// containers lists folders that hold directories, and say nothing about them.
var containers = []string{"env", "envs", "environments", "modules", "stacks", "examples", "terraform", "resources"}

func (n namer) familyNames(dirs []*directory) []string {
	names := n.sharedNames(dirs)
	if len(names) == 0 && !slices.ContainsFunc(dirs, func(d *directory) bool { return !isEnvironment(d) }) {
		names = []string{"environment"}
	}
	for _, name := range n.sharedNames(dirs[:1]) {
		names = append(names, name+"base")
	}
	return append(names, "base")
}

var environments = []string{
	"dev", "development", "test", "testing", "qa", "uat", "stage", "staging", "stg", "preprod", "nonprod",
	"nonproduction", "prod", "prd", "production", "sandbox", "demo", "live", "integration",
}

func isEnvironment(d *directory) bool {
	return slices.ContainsFunc(pathWords(d), func(word string) bool { return slices.Contains(environments, word) })
}

func pathWords(d *directory) []string {
	var words []string
	for folder := range strings.SplitSeq(d.Path, "/") {
		words = append(words, folderWords(folder)...)
	}
	return words
}

// folderWords returns the words of a folder's name, without a number that only orders it.
func folderWords(folder string) []string {
	folder = strings.TrimLeft(strings.ToLower(folder), "0123456789")
	return strings.FieldsFunc(folder, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func packageName(words ...string) string {
	name := strings.Join(words, "")
	if !gocode.IsPackageName(name) || name == "backend" {
		name += "tf"
	}
	return naming.Package(name)
}
