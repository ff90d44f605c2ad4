package console

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
)

// newConsole returns a console at which the user has typed the input.
func newConsole(t *testing.T, input string, out io.Writer) (*Console, *os.File) {
	stdin, keyboard, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = keyboard.Close(), stdin.Close() })
	if _, err := keyboard.WriteString(input); err != nil {
		t.Fatal(err)
	}
	return New(stdin, out, out), keyboard
}

func open(t *testing.T, c *Console, name string, options Options) *Pane {
	pane, err := c.Open(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return pane
}

func TestHeldOutputStandsInOnePiece(t *testing.T) {
	var out strings.Builder
	c, _ := newConsole(t, "", &out)
	a, b := open(t, c, "a", Options{}), open(t, c, "b", Options{PlainStdout: true})
	toA, toB := a.Stdout(), b.Stdout()
	_, _ = io.WriteString(toA, "one\ntw")
	_, _ = io.WriteString(toB, "{}\n")
	_, _ = io.WriteString(b.Stderr(), "oops\n")
	_, _ = io.WriteString(toA, "o\nunfinished")
	if b.Close() != nil || a.Close() != nil {
		t.Fatal("a pane did not close")
	}
	if want := "{}\n[b] oops\n[a] one\n[a] two\n[a] unfinished\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestEachAnswerGoesToTheQuestionAboveIt(t *testing.T) {
	var out strings.Builder
	c, keyboard := newConsole(t, "0\n1\n2\n", &out)
	_ = keyboard.Close()
	var got [4]string
	var engines sync.WaitGroup
	for i := range got {
		pane := open(t, c, fmt.Sprint(i), Options{})
		engines.Go(func() {
			_, _ = io.WriteString(pane.Stdout(), "plan\n  \x1b[1mEnter a value:\x1b[0m \x1b[0m")
			got[i], _ = bufio.NewReader(pane.Stdin()).ReadString('\n')
			_ = pane.Close()
		})
	}
	engines.Wait()

	questions := strings.SplitAfter(out.String(), " \x1b[0m")
	for turn, want := range []string{"0\n", "1\n", "2\n", ""} {
		asker := int(questions[turn][1] - '0')
		if !strings.HasPrefix(questions[turn], fmt.Sprintf("[%d] plan\n[%[1]d] ", asker)) || got[asker] != want {
			t.Errorf("the question %q got the answer %q, want %q", questions[turn], got[asker], want)
		}
	}
}

func TestAQuestionEndsWithItsEngine(t *testing.T) {
	var out strings.Builder
	c, _ := newConsole(t, "", &out)
	pane := open(t, c, "a", Options{})
	_, _ = io.WriteString(pane.Stdout(), "Enter a value: ")
	_ = pane.Close()
	c.Say("next")
	if want := "[a] Enter a value: next\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
