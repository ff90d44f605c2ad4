package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Modes of an [Entry], other than those of ordinary files.
const (
	ModeLink      = "120000"
	ModeSubmodule = "160000"
)

// An Entry is a file of a commit or of the index.
type Entry struct {
	Path  string // slash-separated, and relative to the Dir of the repository
	Mode  string // in octal, such as "100644"
	ID    string // the blob, or the commit of a submodule
	Stage int    // in the index: 0, or in a conflict 1 for the base, 2 for ours and 3 for theirs
}

// Commit returns the ID of the commit that a revision names, or "" if it names none.
func (r *Repository) Commit(ctx context.Context, revision string) (string, error) {
	output, err := r.Run(ctx, nil, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if failure, ok := errors.AsType[*Error](err); ok && failure.ExitCode == 1 {
		return "", nil
	}
	return strings.TrimSpace(string(output)), err
}

// Tree lists the files that a commit has at or below some paths. With no
// path, it lists those below r.Dir.
func (r *Repository) Tree(ctx context.Context, commit string, paths ...string) ([]Entry, error) {
	output, err := r.Run(ctx, nil, append([]string{"ls-tree", "-r", "-z", commit, "--"}, paths...)...)
	var entries []Entry
	for _, record := range Records(output) {
		facts, name, _ := strings.Cut(record, "\t")
		if words := strings.Fields(facts); len(words) == 3 { // mode, type and object
			entries = append(entries, Entry{Path: name, Mode: words[0], ID: words[2]})
		}
	}
	return entries, err
}

// Index is like Tree, for the files that are staged.
func (r *Repository) Index(ctx context.Context, paths ...string) ([]Entry, error) {
	output, err := r.Run(ctx, nil, append([]string{"ls-files", "--stage", "-z", "--"}, paths...)...)
	var entries []Entry
	for _, record := range Records(output) {
		facts, name, _ := strings.Cut(record, "\t")
		if words := strings.Fields(facts); len(words) == 3 { // mode, object and stage
			entries = append(entries, Entry{Path: name, Mode: words[0], ID: words[1], Stage: int(words[2][0] - '0')})
		}
	}
	return entries, err
}

// Blobs returns the content of some blobs, in order and as git stores it. A
// name is an ID or of the form COMMIT:PATH. One that names no blob gives nil.
func (r *Repository) Blobs(ctx context.Context, names ...string) ([][]byte, error) {
	if len(names) == 0 {
		return nil, nil
	}
	requests := strings.Join(names, "\n") + "\n"
	if strings.Count(requests, "\n") != len(names) {
		return nil, errors.New("git cannot be asked for a file with a line break in its name; rename the file")
	}
	replies, err := r.Run(ctx, []byte(requests), "cat-file", "--batch=%(objecttype) %(objectsize)")
	if err != nil {
		return nil, err
	}
	blobs := make([][]byte, len(names))
	for i := range names {
		header, rest, _ := bytes.Cut(replies, []byte("\n"))
		replies = rest
		if bytes.HasSuffix(header, []byte(" missing")) {
			continue
		}
		kind, digits, _ := strings.Cut(string(header), " ")
		size, err := strconv.Atoi(digits)
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cat-file answers %q when asked for %s", header, names[i])
		}
		if kind == "blob" {
			blobs[i] = rest[:size:size]
		}
		replies = rest[size+1:]
	}
	return blobs, nil
}

// Ignores reports whether git ignores a file that it does not track.
func (r *Repository) Ignores(ctx context.Context, name string) (bool, error) {
	// This command refuses the setting that makes paths literal.
	_, err := run(ctx, r.Dir, []string{"GIT_LITERAL_PATHSPECS=0"}, nil, "check-ignore", "--quiet", "--", "./"+name)
	if failure, ok := errors.AsType[*Error](err); ok && failure.ExitCode == 1 {
		return false, nil
	}
	return err == nil, err
}
