package synthtest_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/backend"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// A recorder keeps the failures that it is told of.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Error(args ...any)                 { r.failures += fmt.Sprintln(args...) }
func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }

func (r *recorder) expect(want string) {
	r.Helper()
	if !strings.Contains(r.failures, want) {
		r.Fatalf("the failures lack %q:\n%s", want, r.failures)
	}
}

func TestExpect(t *testing.T) {
	config := synthtest.New(t, stack, synthtest.Vars{"zones": map[string]string{"a": "7"}, "cidr": "10.9.0.0/16"})
	config.Expect(t, `local_file.subnet["a"].content`, "10.9.7.0/24")
	config.Expect(t, "var.zones", map[string]float64{"a": 7})

	r := &recorder{TB: t}
	config.Expect(r, "var.zones.a", "7")
	r.expect(`var.zones.a = 7, want "7"`)
	config.Expect(r, "var.zones.z", 1)
	r.expect(`the key "z" is not set; the keys are ["a"`)
	config.Expect(r, "output.ids", nil)
	r.expect("not known without an engine")

	if _, err := synthtest.Value[any](config, `local_file.subnet["a"].source`); !errors.Is(err, synthtest.ErrNotSet) {
		t.Errorf("got %v", err)
	}
}

func TestVariables(t *testing.T) {
	if _, err := synthtest.New(t, stack, nil).Resources(); !errors.Is(err, synthtest.ErrUnknown) || !strings.Contains(err.Error(), "var.zones") {
		t.Errorf("got %v", err)
	}
	if _, err := synthtest.Evaluate(stack, synthtest.Vars{"zones": true}); err == nil || !strings.Contains(err.Error(), "var.zones is not a map(number)") {
		t.Errorf("got %v", err)
	}
	config := synthtest.New(t, stack, synthtest.Vars{"zones": map[string]uint64{"a": 1<<63 + 1}})
	if got, err := synthtest.Value[any](config, "var.zones.a"); fmt.Sprint(got) != "9223372036854775809" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOtherStacksStayOut(t *testing.T) {
	type none struct{}
	other := synth.NewStack("other")
	synth.Terraform(other.File("main.tf"), synth.TerraformArgs{Backend: backend.S3{Bucket: tf.Str("state")}})

	root := synth.NewStack(".")
	type inputs struct {
		Zones tf.Map[tf.Number] `tf:"zones"`
	}
	synth.Call[none](root.File("main.tf"), "network", stack, inputs{tf.MapOf(map[string]tf.Number{"a": tf.Num(1)})})
	synth.RemoteState[none](root.File("main.tf"), "other", other, synth.RemoteStateArgs{})

	config := synthtest.New(t, root, nil)
	config.Expect(t, "module.network.zones.a", 1)
	config.Expect(t, "data.terraform_remote_state.other.config.bucket", "state")
	if got, err := config.Resources(); fmt.Sprint(got) != `[module.network.local_file.subnet["a"]]` || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestGolden(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "golden")
	r := &recorder{TB: t}
	synthtest.Golden(r, dir, false, stack)
	r.expect(`+variable "cidr"`)

	synthtest.Golden(t, dir, true, stack)
	synthtest.Golden(t, dir, false, stack)

	for _, name := range []string{"old.tf.golden", "notes.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("old\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	synthtest.Golden(r, dir, false, stack)
	r.expect("old.tf differs from its golden file")

	synthtest.Golden(t, dir, true, stack)
	if left, err := os.ReadDir(dir); fmt.Sprint(left) != "[d network/ - notes.txt]" {
		t.Errorf("left %v, %v", left, err)
	}
}
