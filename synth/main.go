package synth

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/lower"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Main writes the files of some stacks, and of the modules that they call,
// under the output root of the project that the working directory is in. If
// anything is wrong, it prints every problem, writes nothing and exits with 1.
//
// A program calls Main once, with all its stacks, after it has declared all blocks.
func Main(stacks ...*Stack) {
	if err := write(stacks); err != nil {
		exit(err)
	}
}

func exit(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

// checkFlags keeps `go run . --check` from writing and passing. Other arguments,
// and flags that the program defines, are its own.
func checkFlags() error {
	for _, arg := range os.Args[1:] {
		name, _, _ := strings.Cut(arg, "=")
		if (name == "--check" || name == "--out") && flag.Lookup(name[2:]) == nil {
			return fmt.Errorf("%s is a flag of the tfgo command, and not of the program; run `tfgo synth %s`", name, strings.Join(os.Args[1:], " "))
		}
	}
	return nil
}

// mainCalled is set by the first call of Main. The files of a stack that a call
// leaves out are removed, so a second call would undo the first.
var mainCalled atomic.Bool

func write(stacks []*Stack) error {
	if mainCalled.Swap(true) {
		return fmt.Errorf("%s: synth.Main is called a second time; collect the stacks in a slice, and call synth.Main(stacks...) once", source.Caller().Position)
	}
	if err := checkFlags(); err != nil {
		return err
	}
	project, err := config.Find(".")
	if err != nil {
		return err
	}
	target := os.Getenv(bundle.EmitEnv)
	var only []string
	if list := os.Getenv(bundle.OnlyEnv); target != "" && list != "" {
		only = strings.Split(list, "\n")
	}
	opts := lower.Options{
		Project: project.Dir, Base: project.Dir, Root: project.Root(), DataDir: os.Getenv("TF_DATA_DIR"),
		Only: only, Final: true, OnLate: func(late problem.Problem) { exit(late) },
	}
	switch given := os.Getenv(bundle.VariablesEnv); {
	case target == "" || given == "":
	case given == bundle.VariablesLater:
		opts.DefersChecks = true
	default:
		if opts.Variables, err = bundle.LoadVariables(given); err != nil {
			return err
		}
	}
	result, problems := synthesize(stacks, opts)
	wantsDraft := target != "" && os.Getenv(bundle.DraftEnv) != ""
	if err := problems.Err(); err != nil && !wantsDraft {
		return err
	}
	if wantsDraft {
		result.Problems = problems.Sorted()
	} else if len(problems) > 0 && !result.AwaitsChecks {
		// They are only warnings. A run that awaits its checks leaves them to the run that has those.
		fmt.Fprintln(os.Stderr, problems.Sorted())
	}
	if folder := os.Getenv(bundle.BuildEnv); target != "" && folder != "" {
		if err := buildFiles(stacks, only, folder); err != nil {
			return err
		}
	}
	if target != "" {
		return result.Save(target)
	}
	if writeFiles == nil {
		return errors.New("the tfgo command built this program, and only it can write the files; leave " + bundle.EmitEnv + " as it is")
	}
	return writeFiles(project, stacks, result)
}

// writeFiles is set by writer.go. The tfgo command writes the files itself, and
// builds the program without that file.
var writeFiles func(project *config.Config, stacks []*Stack, result *bundle.Bundle) error

// synthesize turns stacks into files. With an error among the problems, they are only a draft.
func synthesize(stacks []*Stack, opts lower.Options) (*bundle.Bundle, problem.List) {
	declared := make([]*expr.Stack, len(stacks))
	for i, s := range stacks {
		if s != nil {
			declared[i] = &s.model
		}
	}
	return lower.Stacks(declared, opts)
}
