package main

import (
	"testing"

	"github.com/tfgo-dev/tfgo/synth/synthtest"

	"infra/root"
)

func TestResult(t *testing.T) {
	config := synthtest.New(t, root.Stack, nil)
	if _, err := config.Resources(); err != nil {
		t.Fatal(err)
	}
	config.Expect(t, "output.result", "alpha")
}
