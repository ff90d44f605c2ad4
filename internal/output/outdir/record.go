package outdir

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A record remembers the versions that tfgo wrote or adopted under one root,
// and has not replaced since. Git may take one away and bring it back, as
// `git stash` does. One that tfgo did replace can come back only by hand.
type record struct {
	path   string
	copies string // the directory of their contents, by checksum

	files map[string][]version // by path, the oldest first
}

// A version is one content of a file.
type version struct {
	sum    string // see fileOrLink.sum; or deletedSum
	commit string // HEAD when tfgo last saw the version on disk, or ""
	saved  int64  // the time of the file then, in Unix nanoseconds, or 0

	isFound  bool   // tfgo did not write it, but found that the Go generates it
	provedBy string // of a found version, a commit that has that Go, or ""
}

// deletedSum is the version of a file whose deletion has been carried into the Go.
const deletedSum = "no file"

// In the record's file, each path has a list of sums, and each sum is followed
// by this prefix and the other fields of its version. The library of an older project,
// which `go run .` uses, reads such a list too, and writes the sums alone.
const commitPrefix = "at "

// foundPrefix starts the last field of a found version.
const foundPrefix = "found:"

func loadRecord(project, root string) (*record, error) {
	// A relative name lets the project and its output move together.
	id, err := relative(project, root)
	if err != nil {
		id = root
	}
	id = checksum([]byte(id))
	r := &record{
		path:   filepath.Join(project, localDir, "record-"+id+".json"),
		copies: filepath.Join(project, localDir, "copies-"+id),
		files:  map[string][]version{},
	}
	content, err := os.ReadFile(r.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var lists map[string][]string
	if json.Unmarshal(content, &lists) != nil {
		return r, nil // a damaged record counts as none, which only makes synth more careful
	}
	for name, list := range lists {
		if inside(name) && len(list) > 0 {
			r.files[name] = decodeVersions(list)
		}
	}
	return r, nil
}

// decodeVersions leaves out a sum with no commit, unless it is the last: it may
// be one that tfgo replaced.
func decodeVersions(list []string) []version {
	var versions []version
	for i, sum := range list {
		if strings.HasPrefix(sum, commitPrefix) {
			continue
		}
		if i == len(list)-1 {
			versions = append(versions, version{sum: sum})
		} else if fields, ok := strings.CutPrefix(list[i+1], commitPrefix); ok {
			versions = append(versions, decodeVersion(sum, fields))
		}
	}
	return versions
}

func decodeVersion(sum, fields string) version {
	v := version{sum: sum}
	v.commit, fields, _ = strings.Cut(fields, " ")
	saved, fields, _ := strings.Cut(fields, " ")
	v.saved, _ = strconv.ParseInt(saved, 10, 64) // 0 stands for a time that is not known
	v.provedBy, v.isFound = strings.CutPrefix(fields, foundPrefix)
	return v
}

func (v version) encodeFields() string {
	fields := commitPrefix + v.commit + " " + strconv.FormatInt(v.saved, 10)
	if v.isFound {
		fields += " " + foundPrefix + v.provedBy
	}
	return fields
}

func (r *record) save() error {
	lists := make(map[string][]string, len(r.files))
	for name, versions := range r.files {
		for _, v := range versions {
			lists[name] = append(lists[name], v.sum, v.encodeFields())
		}
	}
	content, err := json.Marshal(lists)
	if err != nil {
		return err
	}
	return saveFile(r.path, content)
}

func (r *record) find(name, sum string) (version, bool) {
	for _, v := range r.files[name] {
		if v.sum == sum {
			return v, true
		}
	}
	return version{}, false
}

func (r *record) holds(name string, f *fileOrLink) bool {
	if len(r.files[name]) == 0 {
		return false
	}
	_, found := r.find(name, f.sum())
	return found
}

// latest returns the version that tfgo saw last, or the zero version.
func (r *record) latest(name string) version {
	if versions := r.files[name]; len(versions) > 0 {
		return versions[len(versions)-1]
	}
	return version{}
}

// add makes a version the latest.
func (r *record) add(name string, v version) {
	const most = 16
	r.remove(name, func(known version) bool { return known.sum == v.sum })
	versions := append(r.files[name], v)
	r.files[name] = versions[max(0, len(versions)-most):]
}

func (r *record) remove(name string, unwanted func(version) bool) {
	r.files[name] = slices.DeleteFunc(r.files[name], unwanted)
	if len(r.files[name]) == 0 {
		delete(r.files, name)
	}
}

// keepCopy stores the text of a version, as the base of a later hand edit.
func (r *record) keepCopy(f *fileOrLink) error {
	if err := os.MkdirAll(r.copies, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.copies, checksum(f.text())), f.text(), 0o666)
}

// copyOf returns the text of a version, or nil if it was not stored whole.
func (r *record) copyOf(v version) []byte {
	text, err := os.ReadFile(filepath.Join(r.copies, v.copyName()))
	if err != nil || checksum(text) != v.copyName() {
		return nil
	}
	return text
}

func (v version) copyName() string { return strings.TrimPrefix(v.sum, originalPrefix) }

// storedCopies returns the names of the copies.
func (r *record) storedCopies() map[string]bool {
	entries, _ := os.ReadDir(r.copies) // a new record has none
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		names[entry.Name()] = true
	}
	return names
}

func (r *record) dropUnusedCopies() error {
	unused := r.storedCopies()
	for _, versions := range r.files {
		for _, v := range versions {
			delete(unused, v.copyName())
		}
	}
	for name := range unused {
		if err := os.Remove(filepath.Join(r.copies, name)); err != nil {
			return err
		}
	}
	return nil
}
