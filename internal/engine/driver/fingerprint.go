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

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// fingerprint sums up what init depends on, and what it has installed. It is ""
// if the files do not tell, so that init has to run every time.
func (r *Run) fingerprint(dir string) string {
	needs := &initNeeds{facts: map[string]bool{r.job.Engine.Path: true}, seen: map[string]bool{}}
	needs.facts["arguments "+os.Getenv("TF_CLI_ARGS_init")] = true // they may choose another backend
	needs.addFile(filepath.Join(dir, ".terraform.lock.hcl"))
	needs.addModule(dir)
	if needs.computed {
		return ""
	}
	for _, installed := range []string{"providers", "modules"} {
		if _, err := os.Stat(filepath.Join(dataDir(dir), installed)); err == nil {
			needs.facts["installed "+installed] = true
		}
	}
	facts := slices.Sorted(maps.Keys(needs.facts))
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(facts, "\x00"))))
}

// initNeeds collects the settings, providers and module calls of a directory
// and its local modules. It reads the disk, since hand-written files count too.
// What it cannot read it leaves for the engine to report.
type initNeeds struct {
	facts map[string]bool
	seen  map[string]bool // directories

	computed bool // the source or version of a module comes from a variable or a local
}

func (n *initNeeds) addFile(name string) {
	content, _ := os.ReadFile(name)
	n.facts[string(content)] = true
}

func (n *initNeeds) addModule(dir string) {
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
		body, err := hclfile.ParseBody(src, name)
		if err != nil { // JSON syntax, for one
			n.addFile(name)
			continue
		}
		for _, block := range body.Blocks {
			n.addBlock(dir, src, block)
		}
	}
}

func (n *initNeeds) addBlock(dir string, src []byte, block *hclsyntax.Block) {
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
	case "resource", "data", "ephemeral", "action", "import":
		implied, _, _ := strings.Cut(cmp.Or(label, argument("to")), "_")
		implied, _, _ = strings.Cut(cmp.Or(argument("provider"), implied), ".")
		n.facts["provider "+implied] = true
	case "check":
		for _, nested := range block.Body.Blocks {
			n.addBlock(dir, src, nested)
		}
	case "module":
		for _, name := range []string{"source", "version"} {
			if attribute := block.Body.Attributes[name]; attribute != nil && len(attribute.Expr.Variables()) > 0 {
				n.computed = true
			}
		}
		n.facts[strings.Join([]string{"module", label, argument("source"), argument("version")}, " ")] = true
		if source := strings.Trim(argument("source"), `"`); source != "" && expr.IsLocalSource(source) {
			n.addModule(filepath.Join(dir, source))
		}
	}
}
