package review

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// movedGo returns the Go that makes a rename safe. file is the Go for a *synth.File.
func movedGo(c Change, file string) string {
	return fmt.Sprintf("var _ = synth.Moved(%s, synth.MovedArgs{From: %q, To: %q})", file, c.From, c.Address)
}

func stackFile(name string) string { return fmt.Sprintf("stack.File(%q)", name) }

// FitProgram rewrites the Go for each rename to suit the program that made b,
// so that it compiles beside the block's declaration.
func (r *Report) FitProgram(projectDir string, b *bundle.Bundle) {
	for i, change := range r.Changes {
		for _, stack := range b.Stacks {
			if change.Kind == Renamed && stack.Dir == change.Dir {
				r.Changes[i].MovedGo = movedGo(change, movedFile(projectDir, stack, change))
			}
		}
	}
}

// movedFile returns the Go for the file that should hold a moved block.
func movedFile(projectDir string, stack bundle.Stack, c Change) string {
	for _, block := range stack.Blocks {
		if block.Address == c.Address {
			return declaredFile(projectDir, block)
		}
	}
	// The block is in a hand-written file, which the program must not claim.
	for _, file := range stack.Files {
		if file.Link == "" {
			return stackFile(file.Name)
		}
	}
	return stackFile("moved.tf")
}

// declaredFile returns the first argument of the call that declares a block. If
// no call on its line spells the block's name, it can only guess.
func declaredFile(projectDir string, block bundle.Block) string {
	found := stackFile(block.File)
	positions := token.NewFileSet()
	source, err := parser.ParseFile(positions, filepath.Join(projectDir, block.Go.File), nil, parser.SkipObjectResolution)
	if err != nil {
		return found
	}
	name := strconv.Quote(block.Address[strings.LastIndex(block.Address, ".")+1:])
	isName := func(arg ast.Expr) bool {
		literal, ok := arg.(*ast.BasicLit)
		return ok && literal.Value == name
	}
	for node := range ast.Preorder(source) {
		call, ok := node.(*ast.CallExpr)
		if ok && positions.Position(call.Lparen).Line == block.Go.Line && slices.IndexFunc(call.Args, isName) > 0 {
			return types.ExprString(call.Args[0])
		}
	}
	return found
}
