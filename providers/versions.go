package providers

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// versions are the versions of a provider that a Requirement allows.
type versions struct {
	text        string // for the engine; "" allows all
	constraints version.Constraints
	exact       string // the one version allowed, if there is only one
}

var (
	// The engines read "~> 5" as "~> 5.0", and go-version as ">= 5".
	bareMajor     = regexp.MustCompile(`(~>\s*\d+)\s*(,|$)`)
	exactVersion  = regexp.MustCompile(`^=?\s*(\d+\.\d+\.\d+[\w.+-]*)$`)
	versionNumber = regexp.MustCompile(`\d+(\.\d+)*`)
)

func (r Requirement) versions() (versions, error) {
	parts := slices.DeleteFunc(slices.Clone(r.Constraints), func(part string) bool { return strings.TrimSpace(part) == "" })
	if r.Locked != "" {
		parts = []string{r.Locked}
	}
	if len(parts) == 0 {
		return versions{}, nil
	}
	v := versions{text: strings.Join(parts, ", ")}
	var err error
	if v.constraints, err = version.NewConstraint(bareMajor.ReplaceAllString(v.text, "$1.0$2")); err != nil {
		return v, fmt.Errorf("%s: %q is not a version constraint; write one such as 6.46.0 or ~> 6.0", r.Source, v.text)
	}
	if match := exactVersion.FindStringSubmatch(v.text); match != nil {
		v.exact = match[1]
	}
	return v, nil
}

// allows reports whether a version is one of v. An unknown version, "", is.
func (v versions) allows(text string) bool {
	candidate, err := version.NewVersion(text)
	return text == "" || err == nil && v.constraints.Check(candidate)
}

// allowsMajorOf reports whether v has any version with the same major number.
// If so, it has one at an end of that series or next to a bound that v names.
func (v versions) allowsMajorOf(text string) bool {
	series := major(text)
	candidates := []string{text, series + ".0.0", series + ".9999.0", v.exact}
	for _, bound := range versionNumber.FindAllString(v.text, -1) {
		if parsed, err := version.NewVersion(bound); err == nil {
			at := parsed.Segments()
			candidates = append(candidates, bound, fmt.Sprintf("%d.%d.%d", at[0], at[1], at[2]+1))
		}
	}
	return slices.ContainsFunc(candidates, func(candidate string) bool { return major(candidate) == series && v.allows(candidate) })
}

func major(text string) string {
	number, _, _ := strings.Cut(text, ".")
	return number
}

// compareVersions orders versions, with what is not a version first.
func compareVersions(a, b string) int {
	parse := func(text string) *version.Version {
		if parsed, err := version.NewVersion(text); err == nil {
			return parsed
		}
		return version.Must(version.NewVersion("0"))
	}
	return parse(a).Compare(parse(b))
}
