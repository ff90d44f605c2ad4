package load

import (
	"io/fs"
	"os"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A FileSystem is where a Loader finds files, such as a revision in git. Its
// paths are those of Loader.DiskPath.
type FileSystem interface {
	ReadDir(path string) ([]fs.DirEntry, error)
	// ReadFile returns the text of a file, without a byte order mark.
	ReadFile(path string) ([]byte, error)
}

func (l *Loader) files() FileSystem {
	if l.Files == nil {
		return disk{}
	}
	return l.Files
}

type disk struct{}

func (disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (disk) ReadFile(path string) ([]byte, error)       { return hclfile.Read(path) }
