package synth_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// A mistake with a value that belongs to no stack, hidden in a hash.
func declareWithMistake(dir string) *synth.Stack {
	stack := synth.NewStack(dir)
	hash := sha256.Sum256(fmt.Appendf(nil, "%s-bucket", any(tf.Workspace)))
	synth.Local(stack.File("main.tf"), "name", tf.Str(fmt.Sprintf("%x", hash)))
	return stack
}

func declarePets(dir string) *synth.Stack {
	stack := synth.NewStack(dir)
	for _, name := range []string{"c", "a", "b"} {
		random.NewPet(stack.File("main.tf"), name, random.PetArgs{})
	}
	return stack
}

func TestAMistakeStaysWithItsStack(t *testing.T) {
	var requests sync.WaitGroup
	for range 8 {
		requests.Go(func() {
			bad, good := declareWithMistake("bad"), declarePets("good")
			for range 2 {
				if _, err := synth.Render(good); err != nil {
					t.Errorf("the good stack: %v", err)
				}
				if _, err := synth.Render(bad); len(synth.Problems(err)) != 1 || !strings.Contains(err.Error(), "fmt") {
					t.Errorf("the bad stack: got %v, want its one mistake", err)
				}
			}
		})
	}
	requests.Wait()
}

func TestOrderDoesNotDependOnTheGoroutine(t *testing.T) {
	want, err := synth.Render(declarePets("."))
	if err != nil {
		t.Fatal(err)
	}
	var got map[string][]byte
	var request sync.WaitGroup
	request.Go(func() { got, err = synth.Render(declarePets(".")) })
	request.Wait()
	if err != nil || !bytes.Equal(got["main.tf"], want["main.tf"]) {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got["main.tf"], want["main.tf"])
	}
}

func TestRenderKeepsNoStackAlive(t *testing.T) {
	render := func() weak.Pointer[synth.Stack] {
		stack := synth.NewStack(".")
		empty := synth.Call[struct{}](stack.File("main.tf"), "m", declarePets("module"), struct{}{})
		synth.Output(stack.File("main.tf"), "all", synth.OutputArgs{Value: empty})
		if files, err := synth.Render(stack); err != nil || !bytes.Contains(files["main.tf"], []byte("value = module.m")) {
			t.Errorf("got %v and\n%s", err, files["main.tf"])
		}
		return weak.Make(stack)
	}
	stack := render()
	runtime.GC()
	runtime.GC()
	if stack.Value() != nil {
		t.Error("the stack is still in memory")
	}
}

func newBucket(file *synth.File, size int) {
	if size <= 0 {
		file.Errorf("a bucket cannot have the size %d; give a positive one", size)
	}
}

func TestAComponentReportsAProblemWithItsCaller(t *testing.T) {
	stack := synth.NewStack(".")
	_, _, line, _ := runtime.Caller(0)
	newBucket(stack.File("main.tf"), 0)
	_, err := synth.Render(stack)
	want := []synth.Problem{{
		Summary: "a bucket cannot have the size 0", Fix: "give a positive one",
		Origins: []synth.Position{{File: "render_test.go", Line: line - 6}, {File: "render_test.go", Line: line + 1}},
	}}
	if got := synth.Problems(err); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
