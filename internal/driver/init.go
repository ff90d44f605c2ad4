package driver

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfgo-dev/tfgo/internal/hclfile"
)

// initialize runs init, unless nothing that init reads has changed since the
// last time. A stamp in the engine's own data directory tells, so deleting
// .terraform starts afresh.
func (r *Run) initialize(stack string) (int, error) {
	dir := r.dir(stack)
	dataDir := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	if !filepath.IsAbs(dataDir) {
		dataDir = filepath.Join(dir, dataDir)
	}
	stampFile := filepath.Join(dataDir, "tfgo-init")

	// Validation needs no backend, and so no credentials.
	args, note := []string{"init"}, ""
	if r.job.Command == "validate" {
		args, note = append(args, "-backend=false"), " without backend"
	}
	stamp, _ := os.ReadFile(stampFile)
	if now := r.fingerprint(dir); string(stamp) == now || string(stamp) == now+note {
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
	if err := os.MkdirAll(dataDir, 0o777); err != nil {
		return 0, err
	}
	return 0, os.WriteFile(stampFile, []byte(r.fingerprint(dir)+note), 0o666)
}

// fingerprint sums up what init depends on.
func (r *Run) fingerprint(dir string) string {
	needs := initNeeds{facts: map[string]bool{r.job.Engine.Path: true}, seen: map[string]bool{}}
	needs.addFile(filepath.Join(dir, ".terraform.lock.hcl"))
	needs.addModule(dir)
	facts := slices.Sorted(maps.Keys(needs.facts))
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(facts, "\x00"))))
}

// initNeeds collects the settings, providers and module calls of a directory
// and its local modules. It reads the disk, since hand-written files count too.
// What it cannot read it leaves for the engine to report.
type initNeeds struct {
	facts map[string]bool
	seen  map[string]bool // directories
}

func (n initNeeds) addFile(name string) {
	content, _ := os.ReadFile(name)
	n.facts[string(content)] = true
}

func (n initNeeds) addModule(dir string) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil || n.seen[dir] {
		return
	}
	n.seen[dir] = true
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !hclfile.IsConfig(entry.Name()) {
			continue
		}
		name := filepath.Join(dir, entry.Name())
		src, _ := hclfile.Read(name)
		body, _, err := hclfile.Parse(src, name)
		if err != nil { // JSON syntax, for one
			n.addFile(name)
			continue
		}
		for _, block := range body.Blocks {
			n.addBlock(dir, src, block)
		}
	}
}

func (n initNeeds) addBlock(dir string, src []byte, block *hclsyntax.Block) {
	argument := func(name string) string {
		if attribute := block.Body.Attributes[name]; attribute != nil {
			return string(attribute.Expr.Range().SliceBytes(src))
		}
		return ""
	}
	label := strings.Join(block.Labels, ".")
	switch block.Type {
	case "terraform":
		n.facts[string(block.Range().SliceBytes(src))] = true
	case "provider":
		n.facts["provider "+label+argument("version")] = true
	case "resource", "data", "ephemeral", "action":
		implied, _, _ := strings.Cut(label, "_")
		implied, _, _ = strings.Cut(cmp.Or(argument("provider"), implied), ".")
		n.facts["provider "+implied] = true
	case "check":
		for _, nested := range block.Body.Blocks {
			n.addBlock(dir, src, nested)
		}
	case "module":
		n.facts[strings.Join([]string{"module", label, argument("source"), argument("version")}, " ")] = true
		if source := strings.Trim(argument("source"), `"`); strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
			n.addModule(filepath.Join(dir, source))
		}
	}
}
