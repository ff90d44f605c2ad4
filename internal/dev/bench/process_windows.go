package main

import (
	"os"
	"os/exec"
	"strconv"
)

const exeSuffix = ".exe"

// peakMemory returns 0, for unknown: Windows keeps no such figure for a process
// that has been waited for.
func peakMemory(*os.ProcessState) int64 { return 0 }

// cancelWithChildren keeps the compiler of a cancelled build from slowing down
// what is measured next.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
