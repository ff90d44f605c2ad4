package console

import (
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"
)

// Options say how a pane shows what its engine prints.
type Options struct {
	// Live shows the output as it comes. Otherwise it is held until the engine
	// asks a question or ends, so that a plan stands in one piece.
	Live bool

	// PlainStdout leaves the name off standard output, which a program will read.
	PlainStdout bool
}

// A Pane is one engine's share of the console.
type Pane struct {
	console *Console
	label   string
	plain   bool // standard output has no label
	live    bool // once the pane is open, only serve touches it
	stdin   *os.File
	answers *os.File // the other end of stdin

	mu       sync.Mutex
	held     []line
	isAsking bool // what is held ends in a question
	streams  []*stream

	asked   chan struct{} // wakes serve for a question
	closed  chan struct{}
	served  chan struct{} // closed when all is printed
	failure error         // of printing
}

// A line is ready to be printed.
type line struct {
	to   io.Writer
	text []byte
}

// Open returns a pane whose lines start with the name.
func (c *Console) Open(name string, options Options) (*Pane, error) {
	stdin, answers, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &Pane{
		stdin: stdin, answers: answers,
		console: c, label: "[" + name + "] ", plain: options.PlainStdout, live: options.Live,
		asked: make(chan struct{}, 1), closed: make(chan struct{}), served: make(chan struct{}),
	}
	go p.serve()
	return p, nil
}

// Stdin returns what the engine reads its answers from.
func (p *Pane) Stdin() *os.File { return p.stdin }

// Stdout returns a new writer to standard output, for one goroutine.
func (p *Pane) Stdout() io.Writer {
	if p.plain {
		return p.newStream(p.console.stdout, "")
	}
	return p.newStream(p.console.stdout, p.label)
}

// Stderr returns a new writer to standard error, for one goroutine.
func (p *Pane) Stderr() io.Writer { return p.newStream(p.console.stderr, p.label) }

// Close prints what is still held. Call it when the engine has ended.
func (p *Pane) Close() error {
	p.mu.Lock()
	for _, s := range p.streams {
		if len(s.partial) > 0 {
			s.hold(append(s.partial, '\n'))
		}
	}
	p.mu.Unlock()
	close(p.closed)
	<-p.served
	_ = p.answers.Close() // it is closed already if the user's input has ended
	return errors.Join(p.failure, p.stdin.Close())
}

// serve does all the pane's printing and asking, so that the engine never has
// to wait while another has the turn.
func (p *Pane) serve() {
	const interval = 500 * time.Millisecond // long enough to gather lines that belong together
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if p.live {
				p.show()
			}
		case <-p.asked:
			p.show()
		case <-p.closed:
			p.show()
			close(p.served)
			return
		}
	}
}

// show prints the lines that are held. If they end in a question, it keeps the
// turn until it has passed the user's answer on.
func (p *Pane) show() {
	p.console.turn.Lock()
	defer p.console.turn.Unlock()

	p.mu.Lock()
	lines := p.held
	isAsking := p.isAsking
	p.held = nil
	p.isAsking = false
	p.mu.Unlock()

	for _, l := range lines {
		if _, err := l.to.Write(l.text); err != nil {
			p.failure = err
		}
	}
	if !isAsking {
		return
	}
	// Any other question asks for a variable, which may be sensitive.
	isApproval := slices.ContainsFunc(lines, func(l line) bool { return bytes.Contains(l.text, []byte("Only 'yes' will be accepted")) })
	got := p.console.await(!isApproval, p.closed)
	_, _ = io.WriteString(p.answers, got.line) // the engine may have ended
	if got.err != nil {
		_ = p.answers.Close()
	}
	p.live = p.live || isApproval
}

// prompt matches the unfinished line with which the engines wait for an answer.
var prompt = regexp.MustCompile(`Enter a value:(\x1b\[\d+m)* (\x1b\[\d+m)*$`)

// A stream gathers what one goroutine writes into lines.
type stream struct {
	pane    *Pane
	to      io.Writer
	label   string
	partial []byte
}

func (p *Pane) newStream(to io.Writer, label string) *stream {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := &stream{pane: p, to: to, label: label}
	p.streams = append(p.streams, s)
	return s
}

func (s *stream) Write(data []byte) (int, error) {
	s.pane.mu.Lock()
	defer s.pane.mu.Unlock()
	s.partial = append(s.partial, data...)
	end := bytes.LastIndexByte(s.partial, '\n') + 1
	for text := range bytes.Lines(s.partial[:end]) {
		s.hold(text)
	}
	s.partial = s.partial[end:]
	if prompt.Match(s.partial) {
		s.hold(s.partial)
		s.partial = nil
		s.pane.isAsking = true
		select {
		case s.pane.asked <- struct{}{}:
		default: // serve has been told already
		}
	}
	return len(data), nil
}

// hold adds a line to those that wait to be printed. The caller holds the pane's lock.
func (s *stream) hold(text []byte) {
	s.pane.held = append(s.pane.held, line{s.to, slices.Concat([]byte(s.label), text)})
}
