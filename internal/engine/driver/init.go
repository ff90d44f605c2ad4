package driver

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// initialize runs init, unless nothing that init reads has changed since the
// last time. A stamp in the engine's own data directory tells, so deleting
// .terraform starts afresh.
func (r *Run) initialize(stack string) (int, error) {
	dir := r.dir(stack)
	stampFile := filepath.Join(dataDir(dir), "tfgo-init")

	// Validation needs no backend, and so no credentials.
	args, note := []string{"init"}, ""
	if r.job.Command == "validate" {
		args, note = append(args, "-backend=false"), " without backend"
	}
	stamp, _ := os.ReadFile(stampFile)
	if now := r.fingerprint(dir); now != "" && (string(stamp) == now || string(stamp) == now+note) {
		return 0, nil
	}
	_ = os.Remove(stampFile) // an init that fails may undo the last one

	args = append(args, r.args.only("no-color", "input", "lock", "lock-timeout", "var", "var-file")...)
	status, err := r.engine(stack, os.Stderr, args)
	if err != nil {
		return 0, err
	}
	if status != 0 {
		fmt.Fprintf(os.Stderr, "tfgo: `%s init` failed; if it needs options, such as -backend-config, -migrate-state or -upgrade, run it yourself in %s\n", r.job.Engine.Name, dir)
		return status, nil
	}
	if err := os.MkdirAll(dataDir(dir), 0o777); err != nil {
		return 0, err
	}
	return 0, os.WriteFile(stampFile, []byte(r.fingerprint(dir)+note), 0o666)
}

// dataDir returns the folder in which the engine keeps what init makes for dir.
func dataDir(dir string) string {
	name := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
