package main

import "path/filepath"

// rulesRow times W(n) with an edit and a check beside W(n) without.
func rulesRow(b *bench) error {
	plain, ruled := b.path("no-rules"), b.path("rules")
	project := projectOf(ruled)
	err := steps(
		b.buildWorkload(plain),
		b.newProject(ruled, "aws"),
		copyFile(programs, workloadSource, filepath.Join(project, "main.go"), "synth.Main(stack)", "stack.Use(rules...)\nsynth.Main(stack)"),
		copyFile(programs, "testdata/rules/rules.go", filepath.Join(project, "rules.go")),
		b.build(ruled, "-o", b.binary("rules")).run,
	)()
	if err != nil {
		return err
	}
	result := filepath.Join(ruled, "main.tf")
	run := b.command(project, b.binary("rules")).with(sizeEnv, standardSize)
	costs, err := interleave(b.runs, after(remove(result), run.time), b.workload(plain, standardSize))
	if err != nil {
		return err
	}
	b.report(line{work: "W(10000) with one edit and one check", cost: costs[0], beside: "With no rules", other: costs[1]}.ratioAtMost(3))
	return contains(result, "platform")()
}
