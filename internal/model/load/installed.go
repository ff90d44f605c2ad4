package load

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfgo-dev/tfgo/internal/language"
)

// An Installation is a module that the engine's init has put on disk.
type Installation struct {
	Key     string // the names of the calls from the root
	Source  string
	Version string // "" unless it comes from a registry
	Dir     string // from the root module's folder, or absolute
}

// A manifest has the installations of one root module, by key.
type manifest map[string]Installation

// Installations reads what init has installed for the root module in a
// directory, by key.
func (l *Loader) Installations(dir string) (map[string]Installation, error) {
	dataDir := cmp.Or(l.DataDir, ".terraform")
	if !filepath.IsAbs(dataDir) {
		dataDir = filepath.Join(l.DiskPath(dir), dataDir)
	}
	data, err := l.files().ReadFile(filepath.Join(dataDir, "modules", "modules.json"))
	if err != nil {
		return nil, err
	}
	var file struct{ Modules []Installation }
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	byKey := map[string]Installation{}
	for _, installation := range file.Modules {
		byKey[installation.Key] = installation
	}
	return byKey, nil
}

// installed returns the directory of an installed module, or else why it is missing.
func (l *Loader) installed(rootDir, key, source, constraint string) (dir, missing string) {
	if _, read := l.manifests[rootDir]; !read {
		if l.manifests == nil {
			l.manifests = map[string]manifest{}
		}
		l.manifests[rootDir], _ = l.Installations(rootDir) // with none, nothing is installed
	}
	found, ok := l.manifests[rootDir][key]
	if !ok && l.AnyInstallation {
		found, ok = l.manifests[rootDir].find(source, constraint)
	}
	switch {
	case !ok:
		return "", "it is not installed; run the engine's init"
	case canonicalSource(found.Source) != canonicalSource(source):
		return "", "its source has changed since it was installed; run the engine's init"
	case constraint != "" && !allows(constraint, found.Version):
		return "", fmt.Sprintf("the installed version %s is not %s; run the engine's init", found.Version, constraint)
	case filepath.IsAbs(found.Dir):
		return filepath.ToSlash(found.Dir), ""
	}
	return path.Join(rootDir, found.Dir), ""
}

// find returns the first installation, by key, that fits a source and a constraint.
func (m manifest) find(source, constraint string) (Installation, bool) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		if canonicalSource(m[key].Source) == canonicalSource(source) && (constraint == "" || allows(constraint, m[key].Version)) {
			return m[key], true
		}
	}
	return Installation{}, false
}

func allows(constraint, installed string) bool {
	allowed, err := version.NewConstraint(constraint)
	if err != nil {
		return false
	}
	v, err := version.NewVersion(installed)
	return err == nil && allowed.Check(v)
}

// transport matches how a source is fetched, which the engines spell out where the
// configuration has a short form: a forced getter, a scheme and a user.
var transport = regexp.MustCompile(`^([a-z0-9]+::)?([a-z]+://)?([^@/:]+@)?`)

// canonicalSource returns one spelling for a module's source as it is written and
// as the engines record it. So github.com/a/b equals git::https://github.com/a/b.git.
func canonicalSource(source string) string {
	location, query, _ := strings.Cut(source, "?")
	location = language.WithoutDefaultHost(transport.ReplaceAllString(location, ""))
	var parts []string
	for part := range strings.FieldsFuncSeq(location, func(r rune) bool { return r == '/' || r == ':' }) {
		parts = append(parts, strings.TrimSuffix(part, ".git"))
	}
	if values, err := url.ParseQuery(query); err == nil {
		query = values.Encode()
	}
	return strings.Join(parts, "/") + "?" + query
}
