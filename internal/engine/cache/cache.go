// Package cache keeps values that are slow to make and can be made again. An
// entry that is missing, damaged or cannot be written only costs time.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
)

// Env names the environment variable that moves the cache.
const Env = "TFGO_CACHE"

// A Cache is a folder of entries. The zero Cache keeps nothing.
type Cache struct {
	dir string
}

// Open returns the user's cache.
func Open() Cache {
	if dir := os.Getenv(Env); dir != "" {
		return Cache{dir}
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return Cache{}
	}
	return Cache{filepath.Join(dir, "tfgo")}
}

// Key returns a part of an entry's name that stands for the given values.
func Key(values ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%#v", values)))
}

// FileKey is a Key that changes whenever a file does, and is found without reading it.
func FileKey(absolutePath string) (string, error) {
	info, err := os.Stat(absolutePath)
	if err != nil {
		return "", err
	}
	return Key(absolutePath, info.Size(), info.ModTime().UnixNano()), nil
}

// Load decodes the entry with the slash-separated name into value, a pointer,
// and reports whether it could.
func (c Cache) Load(name string, value any) bool {
	if c.dir == "" {
		return false
	}
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil || len(data) < crc32.Size {
		return false
	}
	data, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	return crc32.ChecksumIEEE(data) == binary.BigEndian.Uint32(sum) &&
		gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

// Store replaces an entry. It needs no lock: a reader that meets a part of one
// finds that the checksum is wrong.
func (c Cache) Store(name string, value any) {
	var data bytes.Buffer
	path := filepath.Join(c.dir, name)
	if c.dir == "" || gob.NewEncoder(&data).Encode(value) != nil || os.MkdirAll(filepath.Dir(path), 0o777) != nil {
		return
	}
	_ = os.WriteFile(path, binary.BigEndian.AppendUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes())), 0o666)
}

// List returns the last part of the name of each entry in a folder.
func (c Cache) List(folder string) []string {
	if c.dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(c.dir, folder))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
