package bindgen

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// fromFiles looks for a provider in Options.Schemas, and returns nil if it is
// not there.
func (r *Resolver) fromFiles(address schema.Address) (*schema.Provider, error) {
	files, err := schemaFiles(r.options.Schemas)
	if err != nil {
		return nil, err
	}
	// A file that is expected to hold the provider is read first and in any case,
	// so that damage to it is reported.
	expected := func(file string) bool { return len(files) == 1 || filepath.Base(file) == address.Name+".json" }
	if i := slices.IndexFunc(files, expected); i > 0 {
		files[0], files[i] = files[i], files[0]
	}
	for _, file := range files {
		if s, err := r.fromFile(file, address, expected(file)); s != nil || err != nil {
			return s, err
		}
	}
	return nil, nil
}

func schemaFiles(fileOrFolder string) ([]string, error) {
	info, err := os.Stat(fileOrFolder)
	if err != nil {
		return nil, fmt.Errorf("--schemas: %w; name the output of `providers schema -json`, or a folder of such files", err)
	}
	if !info.IsDir() {
		return []string{fileOrFolder}, nil
	}
	entries, err := os.ReadDir(fileOrFolder)
	if err != nil {
		return nil, fmt.Errorf("--schemas: %w", err)
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && strings.HasSuffix(entry.Name(), ".json") {
			files = append(files, filepath.Join(fileOrFolder, entry.Name()))
		}
	}
	return files, nil
}

func (r *Resolver) fromFile(file string, address schema.Address, expected bool) (*schema.Provider, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	key, err := cache.FileKey(absolute)
	if err != nil {
		return nil, err
	}
	entry := path.Join(cacheRoot, "files", key)
	digests := map[schema.Address]string{}
	if r.cache.Load(entry, &digests) {
		if digests[address] == "" {
			return nil, nil
		}
		if s := r.loadSchema(digests[address]); s != nil {
			return s, nil
		}
	}

	src, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if !expected && !mayHold(src, address) {
		return nil, nil
	}
	if len(src) > manyBytes {
		r.progress("Reading %s...", file)
	}
	all, err := schema.Decode(src, file)
	if err != nil {
		return nil, err
	}
	for other, s := range all {
		r.storeSchema(s)
		digests[other] = s.Digest
	}
	r.cache.Store(entry, digests)
	return all[address], nil
}

// mayHold is a hundred times faster than decoding. It cannot search UTF-16.
func mayHold(src []byte, address schema.Address) bool {
	return bytes.Contains(src, []byte(address.Namespace+"/"+address.Name+`"`)) || bytes.IndexByte(src, 0) >= 0
}
