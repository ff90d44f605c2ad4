package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project"
)

var (
	exitLine    = regexp.MustCompile(`(?m)^(exit status \d+|signal: .*)\n\z`) // go run's last word on a program that failed
	packageLine = regexp.MustCompile(`(?m)^# .*\n`)
	formatSkew  = regexp.MustCompile(`undefined: bind\.Format\d+`)
	noLibrary   = regexp.MustCompile(`replacement directory \S*\.tfgo does not exist|reading \S*\.tfgo.go\.mod`)
	position    = regexp.MustCompile(`(?m)^(\s*(?:called from )?)([^\s:][^:\n]*\.(?:go|tf|tofu|json|tfvars))(:\d+)`)

	crashLine   = regexp.MustCompile(`(?m)^(?:runtime: goroutine stack exceeds.*\n(?:runtime: .*\n)*)?(panic|fatal error): `)
	crashDetail = regexp.MustCompile(`(?m)^(goroutine \d+ .*:|runtime stack:|\[signal .*)$`)
	frameLine   = regexp.MustCompile(`(?m)^\t(.+\.go):(\d+)`)
)

// explain turns the standard error of a failed go run into an error.
func (p *program) explain(ctx context.Context, output string) error {
	exit := exitLine.FindStringSubmatch(output)
	if exit == nil {
		return p.explainBuild(output)
	}
	output = strings.TrimSuffix(output, exit[0])
	if crash := crashLine.FindStringIndex(output); crash != nil {
		if trace := crashDetail.FindStringIndex(output[crash[1]:]); trace != nil {
			report := output[crash[1]:]
			reason := report[:trace[0]]
			frames := report[trace[0]:]
			return errors.New(output[:crash[0]] + p.explainCrash(ctx, strings.TrimSpace(reason), frames))
		}
	}
	if strings.TrimSpace(output) == "" {
		return fmt.Errorf("the program failed with no message (%s)", exit[1])
	}
	return fmt.Errorf("the program failed:\n%s", p.relocate(output))
}

func (p *program) explainBuild(output string) error {
	if formatSkew.MatchString(output) {
		return errors.New("the provider or module bindings were generated for another version of the tfgo library; run `tfgo get` to generate them again")
	}
	if noLibrary.MatchString(output) {
		return errors.New("the project's copy of the library is missing; run `tfgo get` to restore it, and commit " + project.LibraryDir)
	}
	return fmt.Errorf("the program does not compile:\n%s", p.relocate(p.advise(packageLine.ReplaceAllString(output, ""))))
}

// explainCrash reduces a stack trace to the innermost lines of the project's own code.
func (p *program) explainCrash(ctx context.Context, reason, trace string) string {
	const maxCallers = 3
	frames := p.ownFrames(ctx, trace)
	if len(frames) == 0 {
		return "the program panicked: " + reason + "\n  `go run .` in the project shows the stack trace"
	}
	message := frames[0] + ": the program panicked: " + reason
	for _, caller := range frames[1:min(len(frames), 1+maxCallers)] {
		message += "\n  called from " + caller
	}
	return message
}

func (p *program) ownFrames(ctx context.Context, trace string) []string {
	// Under -trimpath, a trace names each file by its package's import path.
	importPath, err := p.goCommand(ctx, "list", ".").Output()
	if err != nil {
		return nil
	}
	var frames []string
	seen := map[string]bool{}
	for _, match := range frameLine.FindAllStringSubmatch(trace, -1) {
		file, own := strings.CutPrefix(match[1], strings.TrimSpace(string(importPath))+"/")
		if frame := Locate(p.dir, file) + ":" + match[2]; own && !seen[frame] {
			seen[frame] = true
			frames = append(frames, frame)
		}
	}
	return frames
}

// relocate rewrites the positions that start lines, which are relative to the
// project, so that they open from the working directory.
func (p *program) relocate(output string) string {
	return position.ReplaceAllStringFunc(strings.TrimRight(output, "\n"), func(text string) string {
		match := position.FindStringSubmatch(text)
		if _, err := os.Stat(filepath.Join(p.dir, match[2])); err != nil {
			return text
		}
		return match[1] + Locate(p.dir, match[2]) + match[3]
	})
}
