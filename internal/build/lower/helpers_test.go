package lower_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func newStack() (*synth.Stack, *synth.File) {
	stack := synth.NewStack(".")
	return stack, stack.File("main.tf")
}

func variable[T any](file *synth.File, name string) T {
	return synth.Variable(file, name, synth.VariableArgs[T]{})
}

type names = tf.List[tf.String]

// expectProblems checks that synthesis fails with exactly the messages in the
// "// want:" comments of the calling function, in order. Each is expected at the
// next line of code, and {above} in it is the position of the code before.
func expectProblems(t *testing.T, stacks ...*synth.Stack) {
	t.Helper()
	_, path, end, _ := runtime.Caller(1)
	name := filepath.Base(path)
	src, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var want, pending []string
	for i, line := range strings.Split(string(src), "\n")[:end] {
		if message, ok := strings.CutPrefix(strings.TrimSpace(line), "// want: "); ok {
			pending = append(pending, message)
			continue
		}
		for _, message := range pending {
			message = strings.ReplaceAll(message, "{above}", fmt.Sprintf("%s:%d", name, i-len(pending)))
			want = append(want, fmt.Sprintf("%s:%d: %s", name, i+1, message))
		}
		if pending = nil; strings.HasPrefix(line, "func ") {
			want = nil
		}
	}
	files, err := synth.Render(stacks...)
	if err == nil || files != nil {
		t.Fatalf("got %d files and the error %v, want no file and:\n%s", len(files), err, strings.Join(want, "\n"))
	}
	sameText(t, strings.Join(want, "\n"), callerLine.ReplaceAllString(err.Error(), ""))
}

var callerLine = regexp.MustCompile(`\n  called from .*`)

func render(t *testing.T, stacks ...*synth.Stack) map[string][]byte {
	t.Helper()
	files, err := synth.Render(stacks...)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// expectHCL checks what follows the header line of main.tf.
func expectHCL(t *testing.T, stack *synth.Stack, want string) {
	t.Helper()
	sameText(t, bundle.Header+want, string(render(t, stack)["main.tf"]))
}

func sameText(t *testing.T, want, got string) {
	t.Helper()
	if want != got {
		t.Error(udiff.Unified("want", "got", want+"\n", got+"\n"))
	}
}
