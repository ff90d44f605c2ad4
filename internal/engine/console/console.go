// Package console lets several engines share one terminal. Each writes to a
// Pane, whose lines appear in blocks under its name, and only one at a time
// asks the user a question.
package console

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// A Console is the user's terminal, or whatever stands in for it.
type Console struct {
	stdin          *os.File
	stdout, stderr io.Writer

	// turn is held while a block is printed, and from a question until its answer.
	turn sync.Mutex

	lines   *bufio.Reader
	pending chan answer // the read of stdin that is under way, if any
}

// An answer is a line that the user typed, or the reason why there is none.
type answer struct {
	line string
	err  error
}

// New returns a console on the given streams.
func New(stdin *os.File, stdout, stderr io.Writer) *Console {
	return &Console{stdin: stdin, stdout: stdout, stderr: stderr, lines: bufio.NewReader(stdin)}
}

// Say prints a line of tfgo's own, between the panes' blocks.
func (c *Console) Say(text string) {
	c.turn.Lock()
	defer c.turn.Unlock()
	_, _ = fmt.Fprintln(c.stderr, text)
}

// await returns the user's next line, or io.EOF once abandoned is closed. A
// hidden line is not echoed. The caller holds the turn.
func (c *Console) await(hidden bool, abandoned <-chan struct{}) answer {
	terminal := int(c.stdin.Fd())
	settings, err := term.GetState(terminal)
	hidden = hidden && err == nil
	if hidden {
		defer func() { _ = term.Restore(terminal, settings) }()
	}
	if c.pending == nil {
		pending := make(chan answer, 1)
		c.pending = pending
		go func() { pending <- c.readLine(hidden) }()
	}
	select {
	case got := <-c.pending:
		c.pending = nil
		return got
	case <-abandoned:
		return answer{err: io.EOF}
	}
}

func (c *Console) readLine(hidden bool) answer {
	if hidden {
		line, err := term.ReadPassword(int(c.stdin.Fd()))
		return answer{string(line) + "\n", err}
	}
	line, err := c.lines.ReadString('\n')
	return answer{line, err}
}
