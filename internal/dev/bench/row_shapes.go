package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// growth is how many times larger the large input is than the small one. Linear
// work shows as a ratio of up to 4, and quadratic work as one of up to 16.
const growth = 4

// A shape is a kind of generated input, on which every command is measured.
type shape struct {
	unit     string // what the size counts
	size     int    // of the large input
	generate func(size int) string
}

// An operation is work to measure on one input.
type operation struct {
	name string
	job  job
}

func (s shape) measure(b *bench) error {
	if err := b.needSchemas(); err != nil {
		return err
	}
	large := s.operations(b, s.size)
	small := s.operations(b, s.size/growth)
	if err := steps(large[0].job.warm, small[0].job.warm)(); err != nil {
		return err
	}
	for i := range large {
		if err := b.atTwoSizes(large[i].name, s.size, s.unit, large[i].job, small[i].job); err != nil {
			return err
		}
	}
	return nil
}

// operations returns the commands in the order in which they have to run, since
// each starts from what the ones before it left.
func (s shape) operations(b *bench, size int) []operation {
	name := fmt.Sprintf("%s-%d", strings.ReplaceAll(s.unit, " ", "-"), size)
	root := b.path(name, "input")
	edited := b.path(name, "edited")
	renamed := b.path(name, "renamed")
	file := filepath.Join(root, "main.tf")
	test := b.binary(name + "-test")
	text := s.generate(size)
	editedText := strings.ReplaceAll(text, "alpha", "omega")

	// With one module path for all that follows the compiler, Go builds only once.
	module := unique()
	reimport := after(remove(projectOf(root)), b.importInto(root, module).time)
	buildTest := steps(
		copyFile(programs, "testdata/synthtest/main_test.go", filepath.Join(projectOf(root), "main_test.go"), `"infra/`, `"`+module+"/"),
		b.goCommand(projectOf(root), "test", "-c", "-trimpath", "-vet=off", "-o", test).run,
	)
	touchGo := func() error {
		return write(filepath.Join(projectOf(root), "root", "edit.go"), "package root\n\n// "+unique()+"\n")()
	}
	check := b.tfgo(root, "synth", "--check")
	diff := func(dir, text string) job {
		return after(write(filepath.Join(dir, "main.tf"), text), b.tfgo(root, "diff", "--schemas", b.schemas, root, dir).differing().time)
	}
	return []operation{
		{"`import --no-verify`", after(write(file, text), b.importAnew(root, "--no-verify"))},
		{"`go build` of the imported code", after(b.importAnew(root, "--no-verify").warm, b.build(root, "-o", b.binary(name)).time)},
		{"`import` with its proof, already compiled", after(once(reimport.warm), reimport)},
		{"`synth`, already compiled", after(remove(file), b.tfgo(root, "synth").time)},
		{"`synth` after an edit of the Go", after(touchGo, b.tfgo(root, "synth").time)},
		{"`synth --check`", check.time},
		{"`graph`", b.tfgo(root, "graph").time},
		{"`diff`, every string edited", diff(edited, editedText)},
		{"`diff`, everything renamed", diff(renamed, strings.ReplaceAll(text, "item_", "entry_"))},
		{"A test with synthtest", after(once(buildTest), b.command(projectOf(root), test).time)},
		{"`synth --check`, every string edited", after(write(file, editedText), check.differing().time)},
	}
}

// atTwoSizes reports how the time of some work grows with its input.
func (b *bench) atTwoSizes(work string, size int, unit string, large, small job) error {
	l := line{work: fmt.Sprintf("%s, %d %s", work, size, unit), beside: fmt.Sprintf("%d %s", size/growth, unit)}
	costs, err := interleave(b.runs, large, small)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		b.report(l.target(false, "ends within %s", b.timeout))
	case err != nil:
		return err
	default:
		l.cost = costs[0]
		l.other = costs[1]
		b.report(l.linear(growth))
	}
	return nil
}

// loopsRow measures programs that make large configurations in Go loops.
func loopsRow(b *bench) error {
	root := b.path("loops")
	err := steps(
		b.tfgo(b.dir, "init", root).run,
		copyFile(programs, "testdata/loops/main.go", filepath.Join(projectOf(root), "main.go")),
		b.build(root, "-o", b.binary("loops")).run,
	)()
	if err != nil {
		return err
	}
	loop := func(kind string, size int) job {
		run := b.command(projectOf(root), b.binary("loops"), kind)
		return after(run.with(sizeEnv, 1).run, run.with(sizeEnv, size).time)
	}
	measure := func(kind string, size int, unit string) error {
		return b.atTwoSizes("Synthesize from a Go loop", size, unit, loop(kind, size), loop(kind, size/growth))
	}
	return errors.Join(
		measure("map", 50_000, "entries of a map"),
		measure("chain", 10_000, "locals in a chain"),
		measure("reuse", 40_000, "uses of one expression"),
		measure("files", 2_000, "files"),
	)
}
