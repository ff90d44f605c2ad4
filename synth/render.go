package synth

import (
	"errors"
	"os"
	"path"

	"github.com/tfgo-dev/tfgo/internal/build/lower"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Render returns the files that Main would write, by slash-separated path under
// the output root. It writes nothing, needs no project, and can be called any
// number of times, also at once. Inside a project it sees the hand-written files.
// Problems lists what is in its error.
func Render(stacks ...*Stack) (map[string][]byte, error) {
	opts := lower.Options{DataDir: os.Getenv("TF_DATA_DIR")}
	if project, err := config.Find("."); err == nil {
		opts.Root = project.Root()
	}
	opts.Base, _ = os.Getwd() // without it, positions are absolute
	result, problems := synthesize(stacks, opts)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, stack := range result.Stacks {
		for _, file := range stack.Files {
			files[path.Join(stack.Dir, file.Name)] = file.Content
		}
	}
	return files, nil
}

// A Problem is one thing that is wrong with a stack.
type Problem struct {
	Warning bool   // it alone would not stop synthesis
	Address string // of the block that it is about, or ""
	Summary string // what is wrong
	Fix     string // what to do about it, or ""
	// Origins has the line where it is, and then each call that led there, innermost first.
	Origins []Position
}

// A Position is a line of Go or HCL.
type Position struct {
	File string
	Line int
}

// Problems returns the problems in an error from Render, in order of position.
func Problems(err error) []Problem {
	list, _ := errors.AsType[problem.List](err)
	var all []Problem
	for _, p := range list {
		public := Problem{Warning: p.Severity == problem.Warning, Address: p.Address, Summary: p.Summary, Fix: p.Fix}
		for _, origin := range p.Origins {
			public.Origins = append(public.Origins, Position(origin))
		}
		all = append(all, public)
	}
	return all
}
