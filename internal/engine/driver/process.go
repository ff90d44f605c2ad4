package driver

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
)

var errInterrupted = errors.New("interrupted")

// processes runs engines. An interrupt reaches each exactly once, because a
// second makes it quit without releasing the state lock. tfgo then waits for
// them to stop, and starts no more.
type processes struct {
	mu          sync.Mutex
	running     map[*os.Process]bool
	interrupted bool
}

// watchSignals passes interrupts on to the engines until stop is called.
func (p *processes) watchSignals() (stop func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for received := range signals {
			p.interrupt(received)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

func (p *processes) interrupt(received os.Signal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.interrupted = true
	for process := range p.running {
		forward(process, received)
	}
}

func (p *processes) wasInterrupted() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.interrupted
}

// run runs an engine to its end, and returns its exit status.
func (p *processes) run(cmd *exec.Cmd) (int, error) {
	if err := p.start(cmd); err != nil {
		return 0, err
	}
	err := cmd.Wait()

	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.running, cmd.Process)
	if status := cmd.ProcessState.ExitCode(); status > 0 {
		return status, nil
	}
	return 0, err
}

func (p *processes) start(cmd *exec.Cmd) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.interrupted {
		return errInterrupted
	}
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	if p.running == nil {
		p.running = map[*os.Process]bool{}
	}
	p.running[cmd.Process] = true
	return nil
}
