package main

import (
	"path/filepath"

	"github.com/tfgo-dev/tfgo"
)

const (
	sizeEnv      = "SIZE" // how the programs in testdata learn n
	standardSize = 10_000
	baselineName = "Baseline, W(10000)"
)

// buildBaseline returns a step that writes the baseline as a module of its own,
// on the versions that tfgo uses, and builds it.
func (b *bench) buildBaseline(dir string) step {
	return steps(
		copyFile(programs, "testdata/baseline/main.go", filepath.Join(dir, "main.go")),
		copyFile(tfgo.Source, "go.mod", filepath.Join(dir, "go.mod")),
		copyFile(tfgo.Source, "go.sum", filepath.Join(dir, "go.sum")),
		b.goCommand(dir, "mod", "edit", "-module", "baseline").run,
		b.goCommand(dir, "build", "-o", b.binary("baseline")).run,
	)
}

// besideBaseline measures the jobs and, last, the baseline's W(10000), whose
// output it leaves in baseline/main.tf.
func (b *bench) besideBaseline(jobs ...job) (costs []sample, baseline sample, err error) {
	dir := b.path("baseline")
	if err := b.buildBaseline(dir)(); err != nil {
		return nil, sample{}, err
	}
	run := b.command(dir, b.binary("baseline")).with(sizeEnv, standardSize).writing(filepath.Join(dir, "main.tf"))
	costs, err = interleave(b.runs, append(jobs, run.time)...)
	if err != nil {
		return nil, sample{}, err
	}
	return costs[:len(jobs)], costs[len(jobs)], nil
}

// withCDKTF adds a job that runs a script on CDKTF, if that is installed.
func (b *bench) withCDKTF(jobs []job, script string, args ...string) []job {
	if b.cdktf == "" {
		return jobs
	}
	path := b.path("cdktf", script)
	node := b.command(filepath.Dir(path), "node", append([]string{path}, args...)...).
		with("NODE_PATH", filepath.Join(b.cdktf, "node_modules")).
		with("CHECKPOINT_DISABLE", 1).
		with(sizeEnv, standardSize)
	return append(jobs, after(copyFile(programs, "testdata/cdktf/"+script, path), node.time))
}

var withoutCDKTF = line{work: "Beside CDKTF. " + skipped("`-cdktf`").Error()}
