package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// A Disk is where functions such as file and fileset look. With the zero value
// their results are undecided.
type Disk struct {
	// Dir is the absolute path of the root module, in which the engine would run.
	Dir string
	// Open returns the files of the directory with an absolute path. Nil means os.DirFS.
	Open func(dir string) fs.FS
	// Version, if set, tells these files from other versions of them. It goes into
	// the fingerprint of what is read from a path that is not known.
	Version string
}

// ReadsDisk reports whether the result of a function depends on the files.
func ReadsDisk(function string) bool {
	return strings.HasPrefix(function, "file") || function == "templatefile"
}

const errNoDisk = Undecided("the files on the disk, which were not read")

func (d Disk) function(name string) (function.Function, bool) {
	switch name {
	case "abspath":
		return decoder(d.Abs), true
	case "pathexpand":
		return decoder(expandHome), true
	case "file":
		return decoder(d.ReadText), true
	case "filebase64":
		return d.reader(toBase64), true
	case "fileexists":
		return define(d.exists, cty.Bool, cty.String), true
	case "fileset":
		return define(d.glob, cty.Set(cty.String), cty.String, cty.String), true
	}
	algorithm, forFile := strings.CutPrefix(name, "file")
	if spell := digests[algorithm]; forFile && spell != nil {
		return d.reader(spell), true
	}
	return function.Function{}, false
}

// Abs makes a path absolute, with forward slashes.
func (d Disk) Abs(name string) (string, error) {
	if filepath.IsAbs(name) {
		return filepath.ToSlash(filepath.Clean(name)), nil
	}
	if d.Dir == "" {
		return "", Undecided("the directory in which the engine runs")
	}
	return filepath.ToSlash(filepath.Join(d.Dir, name)), nil
}

// expandHome leaves the home directory undecided, since the engine may run for another user.
func expandHome(name string) (string, error) {
	switch {
	case name == "~" || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, `~\`):
		return "", Undecided("the home directory of whoever runs the engine")
	case strings.HasPrefix(name, "~"):
		return "", errors.New("the home directory of another user cannot be named")
	}
	return name, nil
}

// open returns the files of a directory.
func (d Disk) open(dir string) (fs.FS, error) {
	if d.Dir == "" {
		return nil, errNoDisk
	}
	if _, err := expandHome(dir); err != nil {
		return nil, err
	}
	absolute, _ := d.Abs(dir)
	if d.Open == nil {
		return os.DirFS(absolute), nil
	}
	return d.Open(filepath.FromSlash(absolute)), nil
}

// find returns the directory of a file, which has to be a plain one within the limit.
func (d Disk) find(name string) (fs.FS, error) {
	dir, err := d.open(filepath.Dir(name))
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(dir, filepath.Base(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, Undecided(fmt.Sprintf("the file %q, which cannot be read here", name))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a plain file", name)
	case info.Size() > MaxText:
		return nil, Undecided(fmt.Sprintf("the file %q, which is too large to read", name))
	}
	return dir, nil
}

// read leaves a missing file undecided, since a build may make it before the engine runs.
func (d Disk) read(name string) ([]byte, error) {
	dir, err := d.find(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, Undecided(fmt.Sprintf("the file %q, which does not exist yet", name))
	}
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(dir, filepath.Base(name))
}

// ReadText reads a file that has to be UTF-8.
func (d Disk) ReadText(name string) (string, error) {
	content, err := d.read(name)
	if err == nil && !utf8.Valid(content) {
		err = fmt.Errorf("%q is not UTF-8; read it with filebase64", name)
	}
	return string(content), err
}

func (d Disk) reader(spell func([]byte) string) function.Function {
	return decoder(func(name string) (string, error) {
		content, err := d.read(name)
		return spell(content), err
	})
}

func (d Disk) exists(args []cty.Value) (cty.Value, error) {
	_, err := d.find(args[0].AsString())
	if errors.Is(err, fs.ErrNotExist) {
		return cty.False, nil
	}
	return cty.True, err
}

func (d Disk) glob(args []cty.Value) (cty.Value, error) {
	// The part of the pattern before the first wildcard may lead out of the directory.
	start, pattern := doublestar.SplitPattern(path.Clean("./" + args[1].AsString()))
	dir, err := d.open(filepath.Join(args[0].AsString(), start))
	if err != nil {
		return cty.NilVal, err
	}
	matches, err := doublestar.Glob(dir, pattern, doublestar.WithFilesOnly())
	if err != nil || len(matches) == 0 {
		return cty.SetValEmpty(cty.String), err
	}
	names := make([]cty.Value, len(matches))
	for i, match := range matches {
		names[i] = cty.StringVal(path.Join(start, match))
	}
	return cty.SetVal(names), nil
}
