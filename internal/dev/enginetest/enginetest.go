// Package enginetest gives tests real engines and provider schemas. A test
// that lacks one is skipped with the reason, or fails when CI=true.
package enginetest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/engine"
)

// Each runs test once for each engine, as subtests named tofu and terraform.
func Each(t *testing.T, test func(t *testing.T, e *engine.Engine)) {
	t.Helper()
	for _, name := range []string{engine.OpenTofu, engine.Terraform} {
		t.Run(name, func(t *testing.T) { test(t, Require(t, name)) })
	}
}

// Require returns the engine of that name, or any engine for "".
func Require(t testing.TB, name string) *engine.Engine {
	t.Helper()
	found, err := engine.Find(name)
	if err != nil {
		missing(t, err.Error())
	}
	// Without a provider mirror, a test would download providers.
	settings, err := os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE"))
	if err != nil || !bytes.Contains(settings, []byte("filesystem_mirror")) {
		missing(t, "TF_CLI_CONFIG_FILE names no configuration with a provider mirror")
	}
	return found
}

// Schemas returns the folder that holds a `providers schema -json` file for
// each provider, such as aws.json.
func Schemas(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("SCHEMAS")
	if dir == "" {
		missing(t, "SCHEMAS names no folder of provider schemas")
	}
	return dir
}

// Run runs the engine in dir and returns its standard output. The test fails
// if the engine does.
func Run(t testing.TB, e *engine.Engine, dir string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), e.Path, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1")
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s in %s: %v\n%s%s", e.Name, strings.Join(args, " "), filepath.Base(dir), err, stdout, &stderr)
	}
	return string(stdout)
}

// Tool returns the path of another program that a test needs, such as actionlint.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, name+" is not on PATH")
	}
	return path
}

func missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI must run this test, but %s", reason)
	}
	t.Skipf(`%s (eval "$(.ci/tools)" installs all that the tests use)`, reason)
}
