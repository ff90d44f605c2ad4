package project

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Additions returns the files that give a project some bindings, by
// slash-separated path in it. Nil stands for a file to remove. Unlike Update, it
// writes nothing and leaves the library alone.
func Additions(dir string, bindings []*bindgen.Bindings, modules []Module) (map[string][]byte, error) {
	files := map[string][]byte{}
	if len(bindings)+len(modules) == 0 {
		return files, nil
	}
	addPackages(files, bindings, modules)
	parts, _ := fs.Glob(os.DirFS(dir), path.Join(providersDir, "*", bindgen.PartPattern)) // the pattern is valid
	for _, part := range parts {
		if isObsolete(part, files) {
			files[part] = nil
		}
	}
	settings, err := hclfile.Read(filepath.Join(dir, config.FileName))
	if err != nil {
		return nil, err
	}
	updated, err := withEntries(settings, bindings, modules)
	if !bytes.Equal(updated, settings) {
		files[config.FileName] = updated
	}
	return files, err
}

// ModuleCode returns the Go of the bindings that a project has for a module.
func ModuleCode(dir string, m config.Module) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(dir, moduleOrigin(m).mainFile()))
	_, code, _ := bytes.Cut(content, []byte("\n\n")) // after the line that says where they are from
	return code, err
}
