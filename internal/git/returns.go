package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
)

// Returns tells the carriage returns that a repository has from those that
// exist only in a checkout of it. The zero value is ready to use, also concurrently.
type Returns struct {
	mu   sync.Mutex
	dirs map[string]map[string]storage // by directory, then by the name of a file
}

// A storage is how git keeps the line endings of a file.
type storage int

const (
	asOnDisk storage = iota
	withoutReturns
	withSomeReturns // a checkout adds more
)

// Stored returns the content of a file on disk, less the carriage returns that
// git added at checkout or will remove at the next commit.
func (r *Returns) Stored(ctx context.Context, name string, content []byte) ([]byte, error) {
	if !bytes.Contains(content, []byte("\r\n")) {
		return content, nil
	}
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	dir, base := filepath.Dir(name), filepath.Base(name)
	files, err := r.filesIn(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("%s has carriage returns, and git cannot tell whether it added them: %w", name, err)
	}
	switch files[base] {
	case withoutReturns:
		return toLF(content), nil
	case withSomeReturns:
		staged, err := Run(ctx, dir, nil, "cat-file", "blob", ":./"+base)
		if err == nil && bytes.Equal(toLF(staged), toLF(content)) {
			return staged, nil
		}
	}
	return content, nil
}

func (r *Returns) filesIn(ctx context.Context, dir string) (map[string]storage, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if files := r.dirs[dir]; files != nil {
		return files, nil
	}
	if r.dirs == nil {
		r.dirs = map[string]map[string]storage{}
	}
	files, err := storageIn(ctx, dir)
	r.dirs[dir] = files
	return files, err
}

func toLF(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }

// storageIn returns how git keeps the files of a directory.
func storageIn(ctx context.Context, dir string) (map[string]storage, error) {
	files := map[string]storage{}
	listing, err := Run(ctx, dir, nil, "ls-files", "--eol", "-z", "--cached", "--others", "--exclude-standard")
	if errors.Is(err, ErrNoRepository) {
		return files, nil
	}
	if err != nil {
		return nil, err
	}
	setting, err := Run(ctx, dir, nil, "config", "--type=bool-or-str", "--default=false", "core.autocrlf")
	if err != nil {
		return nil, err
	}
	convertsByDefault := strings.TrimSpace(string(setting)) != "false"
	for _, record := range Records(listing) {
		// A record is "i/ENDINGS w/ENDINGS attr/ATTRIBUTES", a tab, and the name.
		facts, name, _ := strings.Cut(record, "\t")
		staged, _, _ := strings.Cut(facts, " ")
		_, attributes, _ := strings.Cut(strings.TrimSpace(facts), "attr/")
		if attributes == "-text" || attributes == "" && !convertsByDefault {
			continue
		}
		switch staged {
		case "i/", "i/none", "i/lf":
			files[name] = withoutReturns
		case "i/mixed":
			files[name] = withSomeReturns
		}
	}
	return files, nil
}
