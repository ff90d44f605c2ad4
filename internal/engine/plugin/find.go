package plugin

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// Find returns the program of a version of a provider that an engine's init has
// installed in a data folder, such as .terraform. It returns "" if there is none.
// Links are followed, so stacks that share a plugin cache get one path.
func Find(dataDir string, address schema.Address, version string) string {
	// Each engine files a provider of its own registry under its own host.
	host := cmp.Or(address.Short().Host, "registry.*")
	for _, platform := range []string{runtime.GOOS + "_" + runtime.GOARCH, runtime.GOOS + "_*"} {
		pattern := path.Join("providers", host, address.Namespace, address.Name, version, platform, "terraform-provider-"+address.Name+"*")
		matches, _ := fs.Glob(os.DirFS(dataDir), pattern) // a bad pattern matches nothing
		for _, match := range matches {
			if program := resolve(filepath.Join(dataDir, match)); program != "" {
				return program
			}
		}
	}
	return ""
}

// resolve returns the absolute path of a file without links, or "" if it is no file.
func resolve(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return ""
	}
	target, err := filepath.EvalSymlinks(absolute)
	if info, statErr := os.Stat(target); err != nil || statErr != nil || info.IsDir() {
		return ""
	}
	return target
}
