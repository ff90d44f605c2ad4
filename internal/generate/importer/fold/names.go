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
	everywhere := commonWords(p.dirs)
	groups := slices.Clone(p.Groups)
	slices.SortStableFunc(groups, func(a, b *Group) int { return cmp.Compare(len(b.members), len(a.members)) })
	paths, taken := map[*Group]string{}, gocode.Names{}
	for _, g := range groups {
		var dirs []*directory
		for _, m := range g.members {
			dirs = append(dirs, m.dir)
		}
		own := func(dirs []*directory) []string {
			return slices.DeleteFunc(commonWords(dirs), func(word string) bool { return slices.Contains(everywhere, word) })
		}
		words := own(dirs)
		if g.kind == family {
			paths[g] = taken.Take(familyNames(words, own(dirs[:1]), dirs)...)
			continue
		}
		if len(words) == 0 {
			words = own(dirs[:1])
		}
		name := packageName([]string{g.members[0].blocks[0].file.Stem()})
		paths[g] = taken.Take(name, packageName(words)+"/"+name)
	}
	return paths
}

// familyNames returns names for a family, given the words that its paths share and those of its first.
func familyNames(shared, ofFirst []string, dirs []*directory) []string {
	const mostWords = 4
	switch {
	case len(shared) > 0:
		return []string{packageName(shared[max(0, len(shared)-mostWords):]), packageName(shared)}
	case !slices.ContainsFunc(dirs, func(d *directory) bool { return !isEnvironment(d) }):
		return []string{"environment"}
	}
	return []string{packageName(append(ofFirst[max(0, len(ofFirst)-mostWords):], "base"))}
}

var environments = []string{
	"dev", "development", "test", "testing", "qa", "uat", "stage", "staging", "stg", "preprod", "nonprod",
	"nonproduction", "prod", "prd", "production", "sandbox", "demo", "live", "integration",
}

func isEnvironment(d *directory) bool {
	return slices.ContainsFunc(pathWords(d), func(word string) bool { return slices.Contains(environments, word) })
}

// commonWords returns the words that the paths of some directories all have, in the order of the first.
func commonWords(dirs []*directory) []string {
	if len(dirs) == 0 {
		return nil
	}
	var common []string
	for _, word := range pathWords(dirs[0]) {
		if !slices.Contains(common, word) {
			common = append(common, word)
		}
	}
	for _, d := range dirs[1:] {
		words := pathWords(d)
		common = slices.DeleteFunc(common, func(word string) bool { return !slices.Contains(words, word) })
	}
	return common
}

// pathWords returns the words of a directory's path. A number that only orders
// folders is none, and neither is a folder named like a host.
func pathWords(d *directory) []string {
	var words []string
	for folder := range strings.SplitSeq(strings.ToLower(d.Path), "/") {
		if strings.Count(folder, ".") > 1 {
			continue
		}
		folder = strings.TrimLeft(folder, "0123456789")
		words = append(words, strings.FieldsFunc(folder, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
	}
	return words
}

func packageName(words []string) string {
	name := naming.Package(cmp.Or(strings.Join(words, ""), "base"))
	if !gocode.IsPackageName(name) || name == "backend" {
		name += "tf"
	}
	return name
}
