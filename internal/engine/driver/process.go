package driver

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

var errInterrupted = errors.New("interrupted")

// handOver runs the engine and returns its exit status. An interrupt reaches
// the engine exactly once, because a second makes it quit without releasing
// the state lock, and tfgo waits for it to stop.
func handOver(cmd *exec.Cmd) (int, error) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)

	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()

	interrupted := false
	for {
		select {
		case received := <-signals:
			interrupted = true
			forward(cmd.Process, received)
		case err := <-done:
			if status := cmd.ProcessState.ExitCode(); status > 0 {
				return status, nil
			}
			if err == nil && interrupted {
				err = errInterrupted // so that nothing else starts
			}
			return 0, err
		}
	}
}
