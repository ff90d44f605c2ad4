package get

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// latest is the version that overrides the lock file and the major version.
const latest = "latest"

var (
	versionSuffix  = regexp.MustCompile(`@\s*(latest|[=!<>~]*\s*v?\d[^/:@]*)$`)
	exactVersion   = regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.-]+)?$`)
	partialVersion = regexp.MustCompile(`^\d+(\.\d+)?$`)
)

// splitVersion splits SOURCE@VERSION, but not git@example.com:repo, nor a
// reference such as ?ref=vpc@1.2.0.
func splitVersion(argument string) (source, version string) {
	match := versionSuffix.FindStringSubmatch(argument)
	if match == nil || strings.Contains(argument, "?") {
		return argument, ""
	}
	return strings.TrimSuffix(argument, match[0]), strings.TrimPrefix(match[1], "v")
}

// constraint reads a version as people mean it: 6 is any 6.x, and 6.46 any 6.46.x.
func constraint(version string) string {
	switch {
	case version == latest:
		return ""
	case partialVersion.MatchString(version):
		return "~> " + version + ".0"
	}
	return version
}

// sameMajor returns the constraint within which a recorded version is upgraded.
// What is not an exact version is such a constraint already.
func sameMajor(version string) string {
	if number, _, _ := strings.Cut(version, "."); partialVersion.MatchString(number) {
		return constraint(number)
	}
	return version
}

// upgrades returns the constraint that allows a recorded version's major version,
// and nothing older: the newest release may be behind a pre-release.
func upgrades(version string) string {
	if !exactVersion.MatchString(version) {
		return sameMajor(version)
	}
	return sameMajor(version) + ", >= " + version
}

// explainUpgrade adds to the failure of an upgrade from a pre-release, since the
// engines never choose another one unasked.
func explainUpgrade(err error, packageName, current string) error {
	if err == nil || !exactVersion.MatchString(current) || !strings.Contains(current, "-") {
		return err
	}
	return fmt.Errorf("%w\n%s is a pre-release; if no release follows it yet, name the version that you want: `tfgo get %s@VERSION`", err, current, packageName)
}

// sameModule reports whether two sources differ in no more than a git reference.
func sameModule(a, b string) bool {
	a, _, _ = strings.Cut(a, "?")
	b, _, _ = strings.Cut(b, "?")
	return a == b
}

func isLocal(source string) bool {
	return language.IsLocalSource(source) || filepath.IsAbs(source)
}

// isModule tells the sources of modules from those of providers, which have at
// most three parts, and a host first if they have three.
func isModule(source string) bool {
	parts := strings.Split(source, "/")
	hasHost := strings.ContainsAny(parts[0], ".:") || parts[0] == "localhost"
	return isLocal(source) || isURL(source) || len(parts) > 3 || len(parts) == 3 && !hasHost
}

// urlPattern matches a URL, and the shorthands that the engines turn into one.
var urlPattern = regexp.MustCompile(`::|://|^git@|^(github\.com|bitbucket\.org|www\.googleapis\.com|[^/]*\.amazonaws\.com)/`)

func isURL(source string) bool { return urlPattern.MatchString(source) }

// repositoryPrefix starts the conventional name of a module's repository.
var repositoryPrefix = regexp.MustCompile(`^terraform-[a-z0-9]+-`)

// modulePackage names a module's package after its folder, as import does, or
// after its repository or its name in a registry. The suffix keeps the plain name
// free for a variable.
func modulePackage(source string) string {
	if isLocal(source) {
		return naming.Package(filepath.Base(source)) + "mod"
	}
	address, _, _ := strings.Cut(source, "?")
	if !isURL(address) && !strings.Contains(address, "//") {
		address = path.Dir(address) // NAMESPACE/NAME/SYSTEM
	}
	name, _, _ := strings.Cut(path.Base(address), ".")
	return naming.Package(repositoryPrefix.ReplaceAllString(name, "")) + "mod"
}
