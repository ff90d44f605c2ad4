package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// toolLogEnv names a folder. When it is set, this program is Go's -toolexec
// wrapper, and leaves a file there for each link.
const toolLogEnv = "BENCH_LINK_LOG"

// countLinks runs the commands, and returns how often they made Go link.
func (b *bench) countLinks(commands ...command) (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	dir, err := os.MkdirTemp(b.dir, "links-")
	if err != nil {
		return 0, err
	}
	flags := fmt.Sprintf(`%s '-toolexec="%s"'`, os.Getenv("GOFLAGS"), self)
	for _, c := range commands {
		if err := c.with("GOFLAGS", flags).with(toolLogEnv, dir).run(); err != nil {
			return 0, err
		}
	}
	links, err := os.ReadDir(dir)
	return len(links), err
}

func runTool() error {
	args := os.Args[1:]
	if isLink(args) {
		if err := write(filepath.Join(os.Getenv(toolLogEnv), unique()), strings.Join(args, "\n"))(); err != nil {
			return err
		}
	}
	tool := exec.Command(args[0], args[1:]...)
	tool.Stdin = os.Stdin
	tool.Stdout = os.Stdout
	tool.Stderr = os.Stderr
	return tool.Run()
}

// isLink tells a link from other tools, and from Go asking the linker's version.
func isLink(args []string) bool {
	return filepath.Base(args[0]) == "link"+exeSuffix && !slices.Contains(args, "-V=full")
}
