package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// importAnew returns a job that imports root under a new module path. So Go's
// build cache has the library and the bindings, and never the imported code.
func (b *bench) importAnew(root string, flags ...string) job {
	return func() (sample, error) {
		return after(remove(projectOf(root)), b.importInto(root, unique(), flags...).time)()
	}
}

func importRow(b *bench) error {
	if b.vpc == "" {
		return skipped("`-vpc`")
	}
	root := b.path("import")
	proved := b.importAnew(root)
	if err := steps(b.needSchemas, copyMatches(b.vpc, "*.tf", root), proved.warm)(); err != nil {
		return err
	}
	jobs := []job{b.importAnew(root, "--no-verify"), proved}
	costs, baseline, err := b.besideBaseline(b.withCDKTF(jobs, "convert.js", root, b.schema("aws"))...)
	if err != nil {
		return err
	}
	const unproved, withProof = "`tfgo import --no-verify`, terraform-aws-vpc's root module", "The same with its proof"
	b.report(line{work: unproved, cost: costs[0], beside: baselineName, other: baseline}.secondsAtMost(0.5))
	b.report(line{work: withProof, cost: costs[1], beside: baselineName, other: baseline}.secondsAtMost(3))
	if b.cdktf == "" {
		b.report(withoutCDKTF)
		return nil
	}
	const converter = "CDKTF's converter, input patched"
	b.report(line{work: unproved, cost: costs[0], beside: converter, other: costs[2]}.ratioAtMost(1.0 / 20))
	b.report(line{work: withProof, cost: costs[1], beside: converter, other: costs[2]}.ratioAtMost(1.0 / 4))
	return nil
}

func treeRow(b *bench) error {
	const copies = 3
	if b.azure == "" {
		return skipped("`-azure`")
	}
	one, several := b.path("tree", "one"), b.path("tree", "several")
	if err := steps(b.needSchemas, copyTree(b.azure, one, 1), copyTree(b.azure, several, copies))(); err != nil {
		return err
	}
	links, err := b.countLinks(b.importInto(one, unique()), b.synthOut(one))
	if err != nil {
		return err
	}
	costs, err := interleave(b.runs, b.importAndSynth(one), b.importAndSynth(several))
	if err != nil {
		return err
	}
	b.report(line{work: "Import, prove and synthesize Azure/terraform", cost: costs[0]}.target(links == 1, "one link (counted %d)", links))
	b.report(line{work: fmt.Sprintf("%d copies of it", copies), cost: costs[1], beside: "One copy", other: costs[0]}.linear(copies))
	return nil
}

// copyTree returns a step that puts copies of a checkout side by side in root.
func copyTree(checkout, root string, copies int) step {
	var all []step
	for i := range copies {
		all = append(all, func() error { return os.CopyFS(filepath.Join(root, fmt.Sprint("copy", i)), os.DirFS(checkout)) })
	}
	return steps(all...)
}

// synthOut synthesizes next to root, which stays fit to be imported again.
func (b *bench) synthOut(root string) command {
	return b.tfgo(root, "synth", "--out", root+"-out")
}

func (b *bench) importAndSynth(root string) job {
	return func() (sample, error) {
		first, err := b.importAnew(root)()
		if err != nil {
			return sample{}, err
		}
		second, err := after(remove(root+"-out"), b.synthOut(root).time)()
		return sample{first.time + second.time, max(first.memory, second.memory)}, err
	}
}
