package main

import (
	"fmt"
	"path/filepath"
)

const workloadSource = "testdata/workload/main.go"

// buildWorkload returns a step that makes a project of W(n), and its binary.
func (b *bench) buildWorkload(root string) step {
	return steps(
		b.newProject(root, "aws"),
		copyFile(programs, workloadSource, filepath.Join(projectOf(root), "main.go")),
		b.build(root, "-o", b.binary("workload")).run,
	)
}

// workload returns a job that has to write W(size), since the file is not there.
func (b *bench) workload(root string, size int) job {
	run := b.command(projectOf(root), b.binary("workload")).with(sizeEnv, size)
	return after(remove(filepath.Join(root, "main.tf")), run.time)
}

// sameMeaning fails unless the main.tf of both folders mean the same. It copies
// the files apart from the versions.tf that only tfgo writes.
func (b *bench) sameMeaning(baseline, root string) error {
	left, right := b.path("compared", "baseline"), b.path("compared", "tfgo")
	err := steps(
		copyMatches(baseline, "main.tf", left),
		copyMatches(root, "main.tf", right),
		b.tfgo(b.dir, "diff", "--schemas", b.schemas, left, right).run,
	)()
	if err != nil {
		return fmt.Errorf("the baseline and tfgo do not write the same configuration: %w", err)
	}
	return nil
}

func synthRow(b *bench) error {
	const work = "Synthesize W(10000)"
	root := b.path("synth")
	if err := b.buildWorkload(root)(); err != nil {
		return err
	}
	costs, baseline, err := b.besideBaseline(b.withCDKTF([]job{b.workload(root, standardSize)}, "workload.js", "out")...)
	if err != nil {
		return err
	}
	if err := b.sameMeaning(b.path("baseline"), root); err != nil {
		return err
	}
	b.report(line{work: work, cost: costs[0], beside: baselineName, other: baseline}.ratioAtMost(0.28).memoryAtMost(140))
	if b.cdktf == "" {
		b.report(withoutCDKTF)
	} else {
		b.report(line{work: work, cost: costs[0], beside: "CDKTF, without its AWS package", other: costs[1]})
	}
	return nil
}

func scaleRow(b *bench) error {
	root := b.path("scale")
	if err := b.buildWorkload(root)(); err != nil {
		return err
	}
	costs, err := interleave(b.runs, b.workload(root, 10*standardSize), b.workload(root, standardSize))
	if err != nil {
		return err
	}
	b.report(line{work: "Synthesize W(100000)", cost: costs[0], beside: "W(10000)", other: costs[1]}.ratioAtMost(11).memoryRatioAtMost(11))
	return nil
}

func editRow(b *bench) error {
	const size = 100
	root, module := b.path("edit"), b.path("edit-baseline")
	ours := edit(workloadSource, projectOf(root), root, b.tfgo(root, "synth").with(sizeEnv, size))
	plain := edit(workloadSource, projectOf(root), root, b.goCommand(projectOf(root), "run", ".").with(sizeEnv, size))
	theirs := edit("testdata/baseline/main.go", module, module,
		b.goCommand(module, "run", ".").with(sizeEnv, size).writing(filepath.Join(module, "main.tf")))
	if err := steps(b.newProject(root, "aws"), b.buildBaseline(module), ours.warm, plain.warm, theirs.warm)(); err != nil {
		return err
	}
	costs, err := interleave(b.runs, ours, plain, theirs)
	if err != nil {
		return err
	}
	const beside = "Baseline, the same edit and `go run`"
	b.report(line{work: "Edit one line, then `tfgo synth`, W(100), all AWS bindings", cost: costs[0], beside: beside, other: costs[2]}.ratioAtMost(1.35))
	b.report(line{work: "The same with `go run .`", cost: costs[1], beside: beside, other: costs[2]})
	return nil
}

// edit returns a job that gives a constant in a module's program a new value,
// times the command, and checks that the value reached the main.tf in root.
func edit(source, module, root string, c command) job {
	return func() (sample, error) {
		team := unique()
		cost, err := after(copyFile(programs, source, filepath.Join(module, "main.go"), `"core"`, `"`+team+`"`), c.time)()
		if err != nil {
			return sample{}, err
		}
		return cost, contains(filepath.Join(root, "main.tf"), team)()
	}
}
