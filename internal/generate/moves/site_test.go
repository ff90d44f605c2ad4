package moves_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
	"github.com/tfgo-dev/tfgo/internal/generate/moves"
)

func TestOnlyCallsThatMayMakeTheStackAreEdited(t *testing.T) {
	const program = `package main

import "github.com/tfgo-dev/tfgo/synth"

func stacks(env string) {
	_ = synth.NewStack(env + "/base")
	_ = synth.NewStack(env + "/app")
	_ = synth.NewStack(env + "se")
	_ = synth.NewStack(env + "/app/..")
}
`
	stack := moves.Stack{Dir: "dev/base", FileName: moves.FileName, Moves: []refactor.Move{{From: "a.b", To: "a.c"}}}
	changes, err := moves.Add(fstest.MapFS{"main.go": {Data: []byte(program)}}, []moves.Stack{stack})
	if err != nil {
		t.Fatal(err)
	}
	got := string(changes["main.go"])
	if strings.Count(got, "withMoves(") != 3 || !strings.Contains(got, `= synth.NewStack(env + "/app")`) {
		t.Errorf("want every call but that for /app to be edited; got:\n%s", got)
	}
}
