//go:build unix

package plugin

import (
	"io"
	"os/exec"
	"syscall"
)

// A family is a program and all that it starts. A provider ignores Ctrl-C and
// does not notice that its client is gone, so it shares a process group with a
// guard. The guard's input closes when tfgo ends in any way, even by SIGKILL,
// and it then kills the group.
type family struct {
	guard    *exec.Cmd
	lifeline io.Closer
}

const guardScript = `read -r line; rm -rf -- "$1"; kill -s KILL 0`

// startFamily starts cmd. The folder scratch does not outlive it.
func startFamily(cmd *exec.Cmd, scratch string) (*family, error) {
	guard := exec.Command("/bin/sh", "-c", guardScript, "tfgo-guard", scratch)
	guard.Env = cmd.Env
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	f := &family{guard, lifeline}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		f.end()
		return nil, err
	}
	return f, nil
}

func (f *family) end() {
	// Until the guard is waited for, no other group can have its number.
	_ = syscall.Kill(-f.guard.Process.Pid, syscall.SIGKILL)
	_ = f.lifeline.Close()
	_ = f.guard.Wait()
}
