package driver

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// layered returns a job for stacks in levels, each of which reads one of the level below.
func layered(b *testing.B, levels, width int, content string) Job {
	job := newJob(b)
	files := fstest.MapFS{}
	for level := range levels {
		for i := range width {
			dir := fmt.Sprintf("s%d-%d", level, i)
			files[dir+"/main.tf"] = &fstest.MapFile{Data: []byte(content)}
			if level > 0 {
				const read = "data \"terraform_remote_state\" \"below\" {\n  backend = \"local\"\n  config = { path = \"../s%d-%d/terraform.tfstate\" }\n}\n"
				files[dir+"/read.tf"] = &fstest.MapFile{Data: fmt.Appendf(nil, read, level-1, i)}
			}
			job.Bundle.Stacks = append(job.Bundle.Stacks, bundle.Stack{Dir: dir})
		}
	}
	if err := os.CopyFS(".", files); err != nil {
		b.Fatal(err)
	}
	job.All = true
	return job
}

func BenchmarkOrder(b *testing.B) {
	job := layered(b, 3, 500, "resource \"terraform_data\" \"a\" {}\n")
	job.Command = "stacks"
	for b.Loop() {
		run, err := job.Prepare()
		if err != nil {
			b.Fatal(err)
		}
		if levels, err := run.Levels(); len(levels) != 3 {
			b.Fatal(len(levels), err)
		}
	}
}

// BenchmarkApply applies twelve new stacks in three levels, each of which sleeps for 2 s.
func BenchmarkApply(b *testing.B) {
	const sleeper = "resource \"terraform_data\" \"a\" {\n  provisioner \"local-exec\" {\n    command = \"sleep 2\"\n  }\n}\n"
	for _, name := range []string{engine.OpenTofu, engine.Terraform} {
		for _, parallel := range []int{0, 4} {
			b.Run(fmt.Sprintf("%s/parallel=%d", name, parallel), func(b *testing.B) {
				e, err := engine.Find(name)
				if err != nil {
					b.Skip(err)
				}
				for b.Loop() {
					job := layered(b, 3, 4, sleeper)
					job.Engine, job.Command, job.Args, job.Parallel = e, "apply", []string{"-auto-approve"}, parallel
					executeQuietly(b, job)
				}
			})
		}
	}
}

func executeQuietly(b *testing.B, job Job) {
	log, err := os.Create("log")
	if err != nil {
		b.Fatal(err)
	}
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = log, log
	defer func() {
		os.Stdout, os.Stderr = stdout, stderr
		_ = log.Close()
	}()
	run, err := job.Prepare()
	if err != nil {
		b.Fatal(err)
	}
	if status, err := run.Execute(); status != 0 || err != nil {
		b.Fatal(status, err)
	}
}
