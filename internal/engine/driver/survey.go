package driver

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/applied"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A survey is what the driver needs to know of a stack, were it run as a root.
// It keeps no syntax, so that a project of thousands of stacks fits in memory.
type survey struct {
	state    state.State     // as its files have it
	declares map[string]bool // the addresses of its variables and outputs
	problems problem.List
	signs    moduleSigns

	calls       []string      // the directories of its modules, at any depth
	testCalls   []string      // those that its tests call
	openCalls   []blockOrigin // the calls whose source is not known
	uninstalled []string      // the sources and versions of the remote modules that are not at hand

	reads   []read
	readers int // how many blocks read a state, if perhaps with no instance

	version applied.Version // what to remember of it
}

// A blockOrigin names a block of a stack or of one of its modules.
type blockOrigin struct {
	address string
	at      problem.Position // in Go, if the block is generated
}

// A read is a block that reads a state, or one of its instances.
type read struct {
	blockOrigin
	name state.Name
}

// A surveyor makes surveys, on one goroutine.
type surveyor struct {
	job    *Job
	loader *load.Loader
	open   func(dir string) fs.FS // or nil for the disk
}

func (j *Job) newSurveyor() surveyor {
	loader := &load.Loader{Root: j.Project.Root(), Bundle: j.Bundle, DataDir: os.Getenv("TF_DATA_DIR")}
	if j.Engine.Name == engine.Terraform {
		loader.Engine = model.Terraform
	}
	return surveyor{job: j, loader: loader}
}

// in returns a surveyor of other files than those that the program writes now.
func (s surveyor) in(files *snapshot.Snapshot) surveyor {
	past := s.job.newSurveyor()
	past.loader.Bundle = nil
	past.loader.Files = snapshot.Configuration{Files: files}
	past.open = files.Sub
	return past
}

// surveyEach calls a function for each stack, on all cores.
func (j *Job) surveyEach(stacks []string, each func(s surveyor, stack string) *survey) map[string]*survey {
	const batchSize = 32 // a batch shares the modules that it parses, and then lets go of them
	results := make([]*survey, len(stacks))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start := 0; start < len(stacks); start += batchSize {
		group.Go(func() error {
			s := j.newSurveyor()
			for i := start; i < min(start+batchSize, len(stacks)); i++ {
				results[i] = each(s, stacks[i])
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
	byStack := map[string]*survey{}
	for i, stack := range stacks {
		byStack[stack] = results[i]
	}
	return byStack
}

// written surveys a stack by its files alone, whatever values its variables get.
func (s surveyor) written(stack, workspace string) *survey {
	root := s.loader.Tree(stack)
	run := state.Run{Folder: s.job.folder(stack), Workspace: workspace}
	result := &survey{state: state.Of(root.Module, run), declares: map[string]bool{}, problems: root.Problems, signs: signsOf(root.Module)}
	for _, b := range slices.Concat(root.Module.OfKind("variable"), root.Module.OfKind("output")) {
		result.declares[b.Address] = true
	}
	root.Walk(func(node *load.Node) {
		if node.Call != nil {
			s.addCall(result, node)
		}
		if node.Module == nil {
			return
		}
		for _, reader := range state.Readers(node.Module) {
			result.addRead(s.originOf(reader), state.ReadBy(node.Module, reader, s.loader.DiskPath(node.Dir), run))
		}
	})
	result.readers = len(result.reads)
	result.version.State = result.state
	if backend := root.Module.Settings().Backend; backend != nil {
		result.version.Backend = printed(backend)
	}
	result.testCalls = readTests(run.Folder, defaultTestFolder).localModules(stack)
	return result
}

func (s *survey) addRead(by blockOrigin, of state.State) {
	s.reads = append(s.reads, read{by, of.Name()})
	s.version.Reads = append(s.version.Reads, of)
}

func (s surveyor) addCall(result *survey, node *load.Node) {
	source, isConstant := node.Parent.Module.Source(node.Call)
	switch {
	case !isConstant:
		result.openCalls = append(result.openCalls, s.originOf(node.Call))
	case node.Dir == "":
		if version := node.Call.Argument("version"); version != nil {
			source += " " + syntax.Print(version)
		}
		result.uninstalled = append(result.uninstalled, source)
	default:
		result.calls = append(result.calls, node.Dir)
	}
}

func (s surveyor) originOf(b *model.Block) blockOrigin {
	at, _ := s.loader.GoPosition(b.Position())
	at.File = program.Locate(s.job.Project.Dir, at.File)
	return blockOrigin{b.Address, at}
}

// surveys returns the surveys of some stacks, in their selected workspaces and
// with the values that this run gives their variables. Each is made once.
func (r *Run) surveys(stacks ...string) map[string]*survey {
	missing := slices.DeleteFunc(slices.Clone(stacks), func(stack string) bool { return r.surveyed[stack] != nil })
	maps.Copy(r.surveyed, r.job.surveyEach(missing, func(s surveyor, stack string) *survey {
		return s.evaluated(stack, r.understood)
	}))
	return r.surveyed
}

func (r *Run) survey(stack string) *survey { return r.surveys(stack)[stack] }

// hasBackend reports whether the stack declares a backend.
func (s *survey) hasBackend() bool { return s.state.Partial }

// problem returns an error about the block. The message has the form "what; fix".
func (b blockOrigin) problem(format string, args ...any) problem.Problem {
	return problem.New(b.address, fmt.Sprintf(format, args...), b.at)
}
