package program

import (
	"os"
	"path/filepath"
)

// Locate turns a file name relative to the project into one that opens from
// the working directory, for use in a message.
func Locate(projectDir, file string) string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(projectDir, file)
	}
	wd, err := os.Getwd()
	if err != nil {
		return file
	}
	if relative, err := filepath.Rel(wd, file); err == nil && len(relative) < len(file) {
		return relative
	}
	return file
}
