//go:build unix

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

const exeSuffix = ""

// peakMemory returns the most bytes that the process, or any one of its
// descendants, held. Linux counts the harness's own peak in a child's, so the
// harness leaves all heavy work to other processes.
func peakMemory(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// cancelWithChildren keeps the compiler of a cancelled build from slowing down
// what is measured next.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
