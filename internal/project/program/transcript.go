package program

import (
	"bytes"
	"io"
	"sync"
)

// A transcript holds back standard error, which may turn out to be a stack
// trace. Only the go command's download progress is shown at once.
type transcript struct {
	held bytes.Buffer

	mu   sync.Mutex // standard output and standard error are copied concurrently
	live io.Writer
}

func (t *transcript) Write(p []byte) (int, error) {
	for line := range bytes.Lines(p) {
		if !bytes.HasPrefix(line, []byte("go: downloading ")) {
			t.held.Write(line)
		} else if _, err := (liveWriter{t}).Write(line); err != nil {
			return 0, err
		}
	}
	return len(p), nil
}

// A liveWriter shows its input at once.
type liveWriter struct{ t *transcript }

func (w liveWriter) Write(p []byte) (int, error) {
	w.t.mu.Lock()
	defer w.t.mu.Unlock()
	return w.t.live.Write(p)
}
