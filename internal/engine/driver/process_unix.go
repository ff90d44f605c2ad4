//go:build unix

package driver

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// isolate gives the engine its own session when there is no terminal to
// share. A signal then reaches it through forward alone, whether it was sent to
// tfgo or to tfgo's whole group.
func isolate(cmd *exec.Cmd) {
	if _, hasTerminal := foregroundGroup(); !hasTerminal {
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	}
}

// forward passes a signal on, except for a Ctrl-C, which the terminal has sent
// to the engine as well.
func forward(engine *os.Process, received os.Signal) {
	if group, _ := foregroundGroup(); received != os.Interrupt || group != syscall.Getpgrp() {
		_ = engine.Signal(received) // it may have just ended
	}
}

// foregroundGroup returns the process group that the terminal sends Ctrl-C to.
func foregroundGroup() (group int, hasTerminal bool) {
	for _, stream := range []int{unix.Stdin, unix.Stdout, unix.Stderr} {
		if group, err := unix.IoctlGetInt(stream, unix.TIOCGPGRP); err == nil {
			return group, true
		}
	}
	return -1, false
}
