package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
)

// generate returns a job that makes a provider's bindings with nothing cached.
func (b *bench) generate(root, provider string) job {
	empty := filepath.Join(root, ".cache")
	return after(steps(remove(empty), remove(bindingsOf(root, provider))), b.get(root, provider).with(cache.Env, empty).time)
}

// compile returns a job that compiles a provider's bindings. A file with new
// content keeps Go from finding the package in its build cache.
func (b *bench) compile(root, provider string) job {
	dir := bindingsOf(root, provider)
	return func() (sample, error) {
		change := write(filepath.Join(dir, "unique.go"), fmt.Sprintf("package %s\n\nconst _ = %q\n", provider, unique()))
		return after(change, b.build(root, "github.com/tfgo-dev/tfgo/providers/"+provider).time)()
	}
}

// newBuiltProject is newProject that also compiles the library.
func (b *bench) newBuiltProject(root, provider string) step {
	return steps(b.newProject(root, provider), b.build(root, "-o", os.DevNull).run)
}

func generateRow(b *bench) error {
	root := b.path("generate")
	if err := b.newProject(root, "aws")(); err != nil {
		return err
	}
	costs, baseline, err := b.besideBaseline(b.generate(root, "aws"))
	if err != nil {
		return err
	}
	size, err := folderSize(bindingsOf(root, "aws"))
	if err != nil {
		return err
	}
	megabytes := float64(size) / 1e6
	b.report(line{work: "Generate all AWS bindings, nothing cached", cost: costs[0], beside: baselineName, other: baseline}.
		secondsAtMost(1.4).target(megabytes <= 10, "%.2f MB ≤ 10 MB", megabytes))
	return nil
}

func compileRow(b *bench) error {
	root := b.path("compile")
	if err := b.newBuiltProject(root, "aws")(); err != nil {
		return err
	}
	costs, baseline, err := b.besideBaseline(b.compile(root, "aws"))
	if err != nil {
		return err
	}
	b.report(line{work: "Compile all AWS bindings", cost: costs[0], beside: baselineName, other: baseline}.secondsAtMost(6).memoryAtMost(700))
	return nil
}

func initRow(b *bench) error {
	root := b.path("init")
	costs, err := interleave(b.runs, after(remove(root), b.tfgo(b.dir, "init", root).time))
	if err != nil {
		return err
	}
	b.report(line{work: "`tfgo init`", cost: costs[0]})
	return nil
}

func getRow(b *bench) error {
	google, azurerm := b.path("get", "google"), b.path("get", "azurerm")
	if err := steps(b.newBuiltProject(google, "google"), b.newBuiltProject(azurerm, "azurerm"))(); err != nil {
		return err
	}
	large, err := os.Stat(b.schema("google"))
	if err != nil {
		return err
	}
	small, err := os.Stat(b.schema("azurerm"))
	if err != nil {
		return err
	}
	costs, err := interleave(b.runs,
		b.generate(google, "google"), b.generate(azurerm, "azurerm"),
		b.compile(google, "google"), b.compile(azurerm, "azurerm"))
	if err != nil {
		return err
	}
	growth := float64(large.Size()) / float64(small.Size())
	b.report(line{work: "`tfgo get google`, nothing cached", cost: costs[0], beside: "azurerm", other: costs[1]}.linear(growth))
	b.report(line{work: "Compile the google bindings", cost: costs[2], beside: "azurerm", other: costs[3]}.linear(growth))
	return nil
}
