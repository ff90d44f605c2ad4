// Package moves adds synth.Moved declarations to a project's Go.
//
// They go into moved.go, in the package that makes their stack. A stack in a
// package-level variable is named there. Any other is passed to the function
// withMoves, which is then the only edit to the user's own files.
package moves

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
)

// FileName is the file of a stack that gets its moved blocks, unless that name is taken.
const FileName = "moved.tf"

const (
	goFileName = "moved.go"
	hookName   = "withMoves"
)

// Quote returns an address as a Go string.
func Quote(address string) string { return string(gocode.String(address)) }

// Declaration returns the call that declares a move, given the Go for its stack and the name of a file.
func Declaration(stack, fileName string, move refactor.Move) string {
	return declaration("synth", stack, fileName, move)
}

func declaration(synth, stack, fileName string, move refactor.Move) string {
	return fmt.Sprintf("%s.Moved(%s.File(%q), %s.MovedArgs{From: %s, To: %s})", synth, stack, fileName, synth, Quote(move.From), Quote(move.To))
}

// A Stack is the moves that one directory lacks.
type Stack struct {
	Dir      string
	FileName string // of the .tf file for them
	Moves    []refactor.Move
}

// Add returns the new content of each Go file that declares some moves, by its
// slash-separated path in the project. It passes over a stack that none of the
// project's own files can have made.
func Add(project fs.FS, stacks []Stack) (map[string][]byte, error) {
	e := newEditor(project)
	sites := e.findSites()
	hooked := map[string][]Stack{} // by the directory of a package
	for _, stack := range stacks {
		for _, at := range sitesOf(sites, stack.Dir) {
			if at.variable != "" && at.isLiteral {
				e.declare(at, stack)
				continue
			}
			e.hook(at)
			pkg := path.Dir(at.file.name)
			if !slices.ContainsFunc(hooked[pkg], func(s Stack) bool { return s.Dir == stack.Dir }) {
				hooked[pkg] = append(hooked[pkg], stack)
			}
		}
	}
	for _, at := range sites {
		if pkg := path.Dir(at.file.name); hooked[pkg] != nil {
			e.extendHook(at.file, hooked[pkg])
			delete(hooked, pkg)
		}
	}
	changes, err := e.result()
	return changes, errors.Join(e.err, err)
}

// declare adds package-level declarations for a stack that is in a package-level variable.
func (e *editor) declare(at *site, stack Stack) {
	f := e.movedFile(at.file)
	var text strings.Builder
	for _, move := range stack.Moves {
		text.WriteString("\nvar _ = " + declaration(f.synth, at.variable, stack.FileName, move) + "\n")
	}
	f.insert(len(f.text), text.String())
}

// hook passes the result of a call of NewStack through the hook, unless it does already.
func (e *editor) hook(at *site) {
	if !at.isHooked {
		at.isHooked = true
		at.file.insert(at.start, hookName+"(")
		at.file.insert(at.end, ")")
	}
}

// extendHook adds the moves of some stacks to the hook of the package that holds a file.
func (e *editor) extendHook(in *goFile, stacks []Stack) {
	if f, parameter, offset := e.findHook(in); f != nil {
		f.insert(offset, cases(f.synth, parameter, stacks))
		return
	}
	f := e.movedFile(in)
	f.insert(len(f.text), fmt.Sprintf(`
// %[1]s declares the new addresses of what has moved in a stack. `+"`tfgo moves`"+` adds to it.
func %[1]s(stack *%[2]s.Stack) *%[2]s.Stack {
%[3]sreturn stack
}
`, hookName, f.synth, cases(f.synth, "stack", stacks)))
}

// cases returns a switch on a stack's directory. Stacks with the same moves share a case.
func cases(synth, variable string, stacks []Stack) string {
	var bodies []string
	dirs := map[string][]string{}
	for _, stack := range stacks {
		var body strings.Builder
		for _, move := range stack.Moves {
			body.WriteString(declaration(synth, variable, stack.FileName, move) + "\n")
		}
		if dirs[body.String()] == nil {
			bodies = append(bodies, body.String())
		}
		dirs[body.String()] = append(dirs[body.String()], Quote(stack.Dir))
	}
	if len(stacks) == 1 {
		return fmt.Sprintf("if %s.Dir() == %s {\n%s}\n", variable, Quote(stacks[0].Dir), bodies[0])
	}
	text := "switch " + variable + ".Dir() {\n"
	for _, body := range bodies {
		text += "case " + strings.Join(dirs[body], ", ") + ":\n" + body
	}
	return text + "}\n"
}
