package driver

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// initNeeds is what init reads of a stack, of its local modules and of its tests.
type initNeeds struct {
	folder string
	facts  map[string]bool

	providers map[string][]string // by source: the constraints on its version
	remote    []string            // the source and version of each remote module

	uncertain bool // the files do not tell, so init has to run every time
}

func (r *Run) initNeeds(stack string) *initNeeds {
	n := &initNeeds{folder: r.job.folder(stack), facts: map[string]bool{}, providers: map[string][]string{}}
	loader := r.job.newSurveyor().loader
	root := loader.Tree(stack)
	n.addModule(root)

	found := readTests(n.folder, r.testFolder())
	for _, fact := range found.facts {
		n.facts[fact] = true
	}
	for _, dir := range found.localModules(stack) {
		n.addModule(loader.Tree(dir))
	}

	// A local may be part of the backend, and so may the arguments of init.
	backend := state.Of(root.Module, state.Run{Folder: n.folder, Workspace: state.Unknown}).With(r.backendConfig(stack))
	n.facts[fmt.Sprint("backend ", backend.Settings)] = true
	n.facts["arguments "+os.Getenv("TF_CLI_ARGS_init")] = true
	n.facts["engine "+r.job.Engine.Path] = true
	if filepath.IsAbs(os.Getenv("TF_DATA_DIR")) { // other stacks use that folder too
		n.facts["stack "+stack] = true
	}
	return n
}

func (r *Run) testFolder() string {
	if given := r.understood.values("test-directory"); len(given) > 0 {
		return given[len(given)-1]
	}
	return defaultTestFolder
}

func (n *initNeeds) addModule(node *load.Node) {
	m := node.Module
	if m == nil || node.Problems.Err() != nil {
		n.uncertain = true
		return
	}
	for _, required := range m.Settings().Requirements {
		n.addProvider(required.Source, required.Version)
	}
	for _, b := range m.Blocks {
		if provider, ok := m.ProviderOf(b); ok {
			n.addProvider(provider.Source, "")
		}
		switch b.Kind {
		case "terraform":
			n.facts[printed(b.Item)] = true
		case "provider":
			provider, _ := m.ProviderOf(b)
			version, _ := syntax.Text(b.Argument("version"))
			n.addProvider(provider.Source, version)
		case "import":
			n.addImport(m, b)
		case "module":
			n.addCall(node, b)
		}
	}
}

func (n *initNeeds) addProvider(source, constraint string) {
	if source == language.BuiltinProvider {
		return
	}
	constraints := append(n.providers[source], constraint)
	slices.Sort(constraints)
	n.providers[source] = slices.DeleteFunc(slices.Compact(constraints), func(c string) bool { return c == "" })
}

// addImport adds the provider of an import, whose resource may not be declared yet.
func (n *initNeeds) addImport(m *model.Module, b *model.Block) {
	config, isChosen := model.ParseProviderConfig(b.Argument("provider"))
	if to, ok := model.ParseEndpoint(b.Argument("to")); ok && !isChosen {
		resourceType, _, _ := strings.Cut(to[len(to)-1].Address, ".")
		config.Name = language.ImpliedProvider(resourceType)
	}
	n.addProvider(m.Requirement(config.Name).Source, "")
}

func (n *initNeeds) addCall(caller *load.Node, call *model.Block) {
	source, isConstant := caller.Module.Source(call)
	version := ""
	if x := call.Argument("version"); x != nil && isConstant {
		version, isConstant = caller.Module.Constant(x, nil)
	}
	if !isConstant {
		n.uncertain = true
		return
	}
	n.facts[fmt.Sprintf("module %q %q %q %q", caller.Key, call.Name(), source, version)] = true
	if _, isLocal := language.LocalSource(source); isLocal {
		n.addModule(caller.Child(call))
	} else if remote := source + " " + version; !slices.Contains(n.remote, remote) {
		n.remote = append(n.remote, remote)
	}
}

// fingerprint sums up what init depends on, and what it has installed. It is ""
// if init has to run in any case.
func (n *initNeeds) fingerprint() string {
	if n.uncertain {
		return ""
	}
	facts := slices.Sorted(maps.Keys(n.facts))
	lock, _ := os.ReadFile(filepath.Join(n.folder, lockFile)) // there is none before the first init
	facts = append(facts, fmt.Sprint(n.providers), string(lock))

	// A provider may be a link into a cache that has been deleted since.
	const installedProvider = "providers/*/*/*/*/*/*" // host, namespace, type, version, platform and file
	for _, pattern := range []string{installedProvider, "modules/modules.json"} {
		installed, _ := fs.Glob(os.DirFS(state.DataFolder(n.folder)), pattern) // the pattern is valid
		facts = append(facts, installed...)
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(facts, "\x00"))))
}
