package plugin

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"
)

// startPatience is how long a provider may take to start, as in the engines.
const startPatience = time.Minute

// A process is a provider's program while it runs.
type process struct {
	protocol  protocol
	transport *http.Transport

	family   *family
	scratch  string        // a private folder, which holds its socket
	exited   chan struct{} // closed once the program has ended
	lastWord lastWord      // complete once exited is closed
}

func startProcess(ctx context.Context, program, dir string) (*process, error) {
	scratch, err := os.MkdirTemp("", "tfgo")
	if err != nil {
		return nil, err
	}
	p := &process{scratch: scratch, exited: make(chan struct{})}
	stdout, stdoutWriter := io.Pipe()
	cmd := exec.Command(program)
	cmd.Dir = dir
	cmd.Env = environment(scratch)
	cmd.Stdout = stdoutWriter
	cmd.Stderr = &p.lastWord
	cmd.WaitDelay = time.Second // a child of the program may hold its output open
	if p.family, err = startFamily(cmd, scratch); err != nil {
		_ = os.RemoveAll(scratch)
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // lastWord says more than the status
		_ = stdoutWriter.Close()
		close(p.exited)
	}()

	if err := p.greet(ctx, stdout); err != nil {
		p.stop()
		return nil, fmt.Errorf("%s did not start: %w", program, p.lastWord.explain(err))
	}
	go p.discardOutput()
	return p, nil
}

// greet reads the line in which the program says how to reach it:
// CORE|PROTOCOL|NETWORK|ADDRESS|grpc|CERTIFICATE.
func (p *process) greet(ctx context.Context, stdout io.Reader) error {
	greeting := make(chan string, 1)
	go func() {
		lines := bufio.NewScanner(stdout)
		lines.Scan()
		greeting <- lines.Text()
		_, _ = io.Copy(io.Discard, stdout)
	}()
	var line string
	select {
	case line = <-greeting:
	case <-time.After(startPatience):
		return fmt.Errorf("it said nothing for %v", startPatience)
	case <-ctx.Done():
		return ctx.Err()
	}

	parts := strings.Split(strings.TrimSpace(line), "|")
	if len(parts) < 4 {
		return errors.New("it did not answer as a provider does")
	}
	known, ok := protocols[parts[1]]
	if !ok {
		return fmt.Errorf("it speaks protocol %s, and tfgo speaks 5 and 6", parts[1])
	}
	p.protocol = known
	p.transport = newTransport(parts[2], parts[3])
	return nil
}

// stop ends the program at once. One that was never configured has nothing to save.
func (p *process) stop() {
	p.family.end()
	<-p.exited
	if p.transport != nil {
		p.transport.CloseIdleConnections()
	}
	_ = os.RemoveAll(p.scratch)
}

// inherited are the only variables that a provider gets from tfgo's environment:
// what any program needs to run.
var inherited = []string{"PATH", "HOME", "USERPROFILE", "SystemRoot", "LD_LIBRARY_PATH", "TZ"}

func environment(scratch string) []string {
	env := []string{
		// By these a provider knows that it is run as a plugin. The cookie is no secret.
		"TF_PLUGIN_MAGIC_COOKIE=d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		"PLUGIN_PROTOCOL_VERSIONS=5,6",
		"PLUGIN_MIN_PORT=10000",
		"PLUGIN_MAX_PORT=25000",

		// A provider lives briefly here, so it may trade memory for time.
		"GOGC=400",
	}
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		env = append(env, name+"="+scratch)
	}
	// Unless told otherwise, a provider logs every step of every call.
	for _, logger := range []string{"SDK", "SDK_PROTO", "SDK_MUX", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA"} {
		env = append(env, "TF_LOG_"+logger+"=off")
	}
	for _, name := range inherited {
		if value, isSet := os.LookupEnv(name); isSet {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// A lastWord takes a program's standard error, and keeps the line that best
// says why it ended.
type lastWord struct {
	tail []byte
}

// longestTail holds the stack trace that follows the message of a panic.
const longestTail = 64 << 10

func (w *lastWord) Write(text []byte) (int, error) {
	w.tail = append(w.tail, text...)
	if excess := len(w.tail) - longestTail; excess > 0 {
		w.tail = w.tail[excess:]
	}
	return len(text), nil
}

// explain adds that line to an error.
func (w *lastWord) explain(err error) error {
	best := ""
	for line := range strings.Lines(string(w.tail)) {
		line = strings.TrimSpace(line)
		isLog := strings.HasPrefix(line, "{")
		if line != "" && !isLog {
			best = line
		}
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			break
		}
	}
	if best == "" {
		return err
	}
	return fmt.Errorf("%w (%.200s)", err, best)
}
