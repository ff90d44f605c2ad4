package bindgen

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
	bareMajor = regexp.MustCompile(`(~>\s*\d+)\s*(,|$)`)
	// The engines let "~> 5.1.0-rc1" allow 5.1.0, and go-version does not.
	seriesPrerelease = regexp.MustCompile(`(~>\s*[\d.]+)-[\w.-]+`)

	exactVersion  = regexp.MustCompile(`(?:^|,)\s*=?\s*(\d[\w.+-]*)\s*(?:,|$)`)
	oneSeries     = regexp.MustCompile(`^\s*~>\s*([\d.]+)\s*$`)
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
	if v.constraints, err = version.NewConstraint(seriesPrerelease.ReplaceAllString(bareMajor.ReplaceAllString(v.text, "$1.0$2"), "$1")); err != nil {
		return v, fmt.Errorf("%s: %q is not a version constraint; write one such as 6.46.0 or ~> 6.0", r.Source, v.text)
	}
	v.exact = findVersion(exactVersion, v.text)
	return v, nil
}

// Allows reports whether a version meets the requirement. Any does if the
// constraints cannot be read.
func (r Requirement) Allows(version string) bool {
	allowed, err := r.versions()
	return err != nil || allowed.allows(version)
}

// AllowsMajorOf reports whether bindings of a version are close enough to import
// a configuration with. Those of an unknown version, "", are.
func (r Requirement) AllowsMajorOf(version string) bool {
	allowed, err := r.versions()
	return err != nil || version == "" || allowed.allowsMajorOf(version)
}

// findVersion returns the version that a pattern captures, in three parts, or "".
func findVersion(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		if parsed, err := version.NewVersion(match[1]); err == nil {
			return parsed.String()
		}
	}
	return ""
}

// allows reports whether a version is one of v. An unknown version, "", is. As
// in the engines, a prerelease has to be asked for exactly.
func (v versions) allows(text string) bool {
	candidate, err := version.NewVersion(text)
	switch {
	case err != nil:
		return text == ""
	case candidate.Prerelease() != "":
		return text == v.exact
	}
	return v.constraints.Check(candidate)
}

// oldest returns the exact version, or the start of a series such as "~> 6.0".
// It is "" for any other range, which may span major versions.
func (v versions) oldest() string {
	if v.exact != "" {
		return v.exact
	}
	return findVersion(oneSeries, v.text)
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
