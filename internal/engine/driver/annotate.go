package driver

import (
	"bytes"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"sort"
	"strconv"

	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// location matches the line of a diagnostic that says where it is, such as
// `on main.tf line 3, in resource "x" "y":`.
var location = regexp.MustCompile(`  on (.+\.(?:tf|tofu)) line (\d+)`)

// An annotator passes the engine's standard error on, adding the Go position
// to each location in a generated file. Prompts go to standard output, so
// nobody waits for the partial line that it holds.
type annotator struct {
	out     io.Writer
	run     *Run
	stack   string // where the engine runs
	partial []byte
}

func (a *annotator) Write(p []byte) (int, error) {
	a.partial = append(a.partial, p...)
	end := bytes.LastIndexByte(a.partial, '\n') + 1
	var annotated []byte
	for line := range bytes.Lines(a.partial[:end]) {
		text := bytes.TrimRight(line, "\r\n")
		annotated = append(annotated, text...)
		annotated = append(annotated, a.note(text)...)
		annotated = append(annotated, line[len(text):]...)
	}
	a.partial = a.partial[end:]
	_, err := a.out.Write(annotated)
	return len(p), err
}

func (a *annotator) flush() error {
	_, err := a.out.Write(a.partial)
	return err
}

// note returns what to add to a line of the engine's, if anything.
func (a *annotator) note(line []byte) string {
	match := location.FindSubmatch(line)
	if match == nil {
		return ""
	}
	name := path.Join(a.stack, filepath.ToSlash(string(match[1])))
	number, _ := strconv.Atoi(string(match[2]))
	stack := a.run.stacks[path.Dir(name)]
	if stack == nil {
		return ""
	}
	for _, file := range stack.Files {
		after := sort.Search(len(file.Origins), func(i int) bool { return file.Origins[i].Line > number })
		if file.Name != path.Base(name) || after == 0 || file.Origins[after-1].Go.File == "" {
			continue
		}
		origin := file.Origins[after-1].Go
		origin.File = program.Locate(a.run.job.Project.Dir, origin.File)
		return " (from " + origin.String() + ")"
	}
	return ""
}
