package driver

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// withoutBackend marks the stamp of an init for validate, which needs no
// backend, and so no credentials.
const withoutBackend = " without backend"

// stampFile holds the fingerprint of the last init. It is in the engine's own
// data directory, so deleting .terraform starts afresh.
func (n *initNeeds) stampFile() string { return filepath.Join(state.DataFolder(n.folder), "tfgo-init") }

// isInitialized reports whether nothing that init reads has changed since it last ran.
func (r *Run) isInitialized(needs *initNeeds) bool {
	stamp, _ := os.ReadFile(needs.stampFile())
	last := string(stamp)
	if r.job.Command == "validate" {
		last = strings.TrimSuffix(last, withoutBackend)
	}
	return last != "" && last == needs.fingerprint()
}

// initialize runs init if the stack needs it, and returns the engine's exit status.
func (r *Run) initialize(stack string, at terminal) (int, error) {
	needs := r.initNeeds(stack)
	if r.isInitialized(needs) || r.initializedNow(stack) {
		return 0, nil
	}
	_ = os.Remove(needs.stampFile()) // an init that fails may undo the last one

	args := []string{"init"}
	note := ""
	if r.job.Command == "validate" {
		args = append(args, "-backend=false")
		note = withoutBackend
	}
	given := r.argumentsFor(stack).only("no-color", "input", "lock", "lock-timeout", "test-directory", "var", "var-file")
	choseVersions, err := r.providers.suggestVersions(needs)
	if err != nil {
		return 0, err
	}
	status, err := r.engine(stack, at, at.Stderr(), slices.Concat(args, given.words()))
	if err != nil {
		return 0, err
	}
	if status != 0 {
		_, err := fmt.Fprintf(at.Stderr(), "tfgo: `%s init` failed; if it needs options, such as -backend-config, -migrate-state or -upgrade, run it yourself in %s\n", r.job.Engine.Name, needs.folder)
		return status, err
	}
	r.providers.noteInstalled(needs, choseVersions)
	r.initialized.Store(stack, true)
	if err := os.MkdirAll(filepath.Dir(needs.stampFile()), 0o777); err != nil {
		return 0, err
	}
	return 0, os.WriteFile(needs.stampFile(), []byte(needs.fingerprint()+note), 0o666)
}

// initializedNow reports whether this run has initialized the stack, and no
// other stack can have taken its data directory since.
func (r *Run) initializedNow(stack string) bool {
	_, done := r.initialized.Load(stack)
	return done && !filepath.IsAbs(os.Getenv("TF_DATA_DIR"))
}

// backendConfig returns the settings that init gets from -backend-config in the environment.
func (r *Run) backendConfig(stack string) map[string]string {
	settings := map[string]string{}
	for _, given := range r.forInit.values("backend-config") {
		if name, value, isPair := strings.Cut(given, "="); isPair {
			settings[name] = value
			continue
		}
		src, _ := hclfile.Read(r.pathIn(stack, given)) // init reports a file that is wrong
		if body, err := hclwrite.Parse(src, given); err == nil {
			maps.Copy(settings, state.SettingsIn(body))
		}
	}
	return settings
}

// stateOf returns the state that a stack has once it is initialized. The
// arguments for init are taken to be meant for the chosen stacks alone.
func (r *Run) stateOf(stack string) state.State {
	s := r.survey(stack).state.Initialized()
	if r.isChosen[stack] && r.survey(stack).hasBackend() {
		return s.With(r.backendConfig(stack))
	}
	return s
}
