package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
)

// needMirror keeps the rows that run the engine from downloading a provider.
func needMirror() error {
	if _, err := exec.LookPath("tofu"); err != nil || os.Getenv("TF_CLI_CONFIG_FILE") == "" {
		return skipped("tofu, and a provider mirror in `TF_CLI_CONFIG_FILE`")
	}
	return nil
}

func vetRow(b *bench) error {
	const size = 100
	root := b.path("vet")
	vet := b.tfgo(root, "vet", "--engine", "tofu").with(sizeEnv, size)
	edited := func() error {
		return copyFile(programs, workloadSource, filepath.Join(projectOf(root), "main.go"), `"core"`, `"`+unique()+`"`)()
	}
	if err := steps(needMirror, b.newProject(root, "aws"), edited, vet.run)(); err != nil {
		return err
	}
	synth := after(edited, b.tfgo(root, "synth").with(sizeEnv, size).time)
	costs, err := interleave(b.runs, after(edited, vet.time), b.command(root, "tofu", "validate").time, synth)
	if err != nil {
		return err
	}
	b.report(line{work: "Edit one line, then `tfgo vet`, W(100)", cost: costs[0], beside: "`tofu validate`", other: costs[1]}.ratioAtMost(1.0 / 3))

	round, err := b.watchRounds(b.tfgo(root, "synth", "--watch", "--engine", "tofu").with(sizeEnv, size), edited)
	if err != nil {
		return err
	}
	const limit = 500 * time.Millisecond
	b.report(line{work: "From an edit to the verdict of `tfgo synth --watch`, W(100)", cost: round, beside: "The same edit and `tfgo synth`", other: costs[2]}.
		target(round.time < limit, "< %v", limit))
	return nil
}

// watchRounds returns the median time from an edit until a watch has vetted its result.
func (b *bench) watchRounds(watch command, edit step) (sample, error) {
	ctx, cancel := context.WithTimeout(b.ctx, b.timeout)
	defer cancel()
	cmd := watch.process(ctx)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return sample{}, err
	}
	if err := cmd.Start(); err != nil {
		return sample{}, err
	}
	defer func() {
		cancel()
		_ = cmd.Wait() // it was killed
	}()
	lines := bufio.NewScanner(stderr)
	var awaitVerdict job = func() (sample, error) {
		start := time.Now()
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), "Vetted ") {
				return sample{time: time.Since(start)}, nil
			}
		}
		return sample{}, errors.New("the watch ended with no verdict")
	}
	if err := awaitVerdict.warm(); err != nil {
		return sample{}, err
	}
	costs, err := interleave(b.runs, after(edit, awaitVerdict))
	if err != nil {
		return sample{}, err
	}
	return costs[0], nil
}

// askRow asks the whole AWS provider, so it makes one run. Its time also holds
// the engine's two runs and the generating.
func askRow(b *bench) error {
	asked, plain := b.path("ask", "asked"), b.path("ask", "plain")
	if err := steps(needMirror, b.newBuiltProject(plain, "aws"), b.tfgo(b.dir, "init", asked).run)(); err != nil {
		return err
	}
	cost, err := b.tfgo(asked, "get", "--engine", "tofu", "aws").with(cache.Env, b.path("ask", "cache")).time()
	if err != nil {
		return err
	}
	size, err := folderSize(bindingsOf(asked, "aws"))
	if err != nil {
		return err
	}
	megabytes := float64(size) / 1e6
	b.report(line{work: "`tfgo get aws`, asking the provider, nothing cached", cost: cost}.target(megabytes <= 12, "%.2f MB ≤ 12 MB", megabytes))

	costs, err := interleave(b.runs, b.compile(asked, "aws"), b.compile(plain, "aws"))
	if err != nil {
		return err
	}
	b.report(line{work: "Compile those bindings", cost: costs[0], beside: "Without the provider's answers", other: costs[1]}.ratioAtMost(1.1))
	return nil
}
