package importer

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A nameSet hands out names that differ from each other.
type nameSet map[string]int

// take returns the first candidate that is free, or else the last with a number.
func (s nameSet) take(usable func(string) bool, candidates ...string) string {
	for _, name := range candidates {
		if s[name] == 0 && usable(name) {
			s[name] = 1
			return name
		}
	}
	last := candidates[len(candidates)-1]
	for n := max(s[last], 1) + 1; ; n++ {
		if name := last + strconv.Itoa(n); s[name] == 0 && usable(name) {
			s[last], s[name] = n, 1
			return name
		}
	}
}

func always(string) bool { return true }

// isPlainName reports whether Go and the library leave a name to the user.
func isPlainName(name string) bool {
	return !token.IsKeyword(name) && types.Universe.Lookup(name) == nil &&
		!slices.Contains([]string{"_", "init", "main", "tf", "fn", "synth"}, name)
}

func (d *directory) isFreeName(name string) bool { return isPlainName(name) && !d.imports[name] }

// importName returns the name under which all files import a package, which
// the first call chooses.
func (t *tree) importName(importPath string, candidates ...string) string {
	if name, known := t.importNames[importPath]; known {
		return name
	}
	if len(candidates) == 0 {
		return path.Base(importPath)
	}
	t.importNames[importPath] = t.packageNames.take(func(name string) bool { return isPlainName(name) && name != "backend" }, candidates...)
	return t.importNames[importPath]
}

// namePackages gives each directory a package whose path mirrors its own, as
// far as Go allows.
func (t *tree) namePackages() {
	special := []string{"internal", "vendor", "testdata", "main", "root", "con", "prn", "aux", "nul"}
	paths, taken := map[string]string{".": t.module}, map[string]nameSet{}
	var pathOf func(dir string) string
	pathOf = func(dir string) string {
		if paths[dir] == "" {
			parent, name := path.Dir(dir), naming.Package(path.Base(dir))
			if taken[parent] == nil {
				taken[parent] = nameSet{}
			}
			usable := func(name string) bool {
				return isPlainName(name) && !slices.Contains(special, name) && !isPortName(name)
			}
			paths[dir] = pathOf(parent) + "/" + taken[parent].take(usable, name, name+"dir")
		}
		return paths[dir]
	}
	for _, d := range t.dirs {
		if d.importPath = pathOf(d.path); d.path == "." {
			d.importPath += "/root"
		}
	}
}

// isPortName reports whether Windows reserves a name for a port.
func isPortName(name string) bool {
	return len(name) == 4 && (name[:3] == "com" || name[:3] == "lpt") && name[3] >= '0' && name[3] <= '9'
}

// nameDecls gives each declaration a Go name. Variables choose first, so that
// theirs are the most predictable.
func (d *directory) nameDecls() {
	names := nameSet{}
	for _, dl := range d.decls {
		d.imports["backend"] = d.imports["backend"] || dl.kind == "terraform" && hasBlock(dl.item.Body, "backend")
	}
	for _, kinds := range [][]string{{"variable"}, {"local"}, {"module"}, {"resource"}, {"data"}, {"ephemeral", "action", "provider"}} {
		for _, dl := range d.decls {
			if slices.Contains(kinds, dl.kind) && (d.byAddress[dl.address] == dl || dl.kind == "data") {
				dl.name = &gocode.Name{Text: names.take(d.isFreeName, dl.nameCandidates()...)}
			}
		}
	}
	for _, f := range d.files {
		f.goName = names.take(d.isFreeName, naming.Unexported(stem(f.output)), naming.Unexported(stem(f.output)+"_file"))
	}
}

func stem(fileName string) string { return strings.TrimSuffix(fileName, path.Ext(fileName)) }

func (dl *decl) nameCandidates() []string {
	var words []string
	switch labels := dl.item.Labels; dl.kind {
	case "variable":
		words = []string{labels[0], labels[0] + "_var"}
	case "local":
		words = []string{dl.item.Name, dl.item.Name + "_local"}
	case "module":
		words = []string{labels[0], labels[0] + "_module"}
	case "provider":
		words = []string{strings.TrimPrefix(dl.address, "provider.") + "_provider"}
	default:
		words = resourceWords(dl.kind, labels[0], labels[1])
	}
	for i, w := range words {
		words[i] = naming.Unexported(w)
	}
	return words
}

// resourceWords names aws_subnet.private privateSubnet, and aws_vpc.this vpc.
func resourceWords(kind, resourceType, label string) []string {
	_, short, found := strings.Cut(resourceType, "_")
	if !found {
		short = resourceType
	}
	noun := short[strings.LastIndexByte(short, '_')+1:]
	full := label + "_" + short
	var words []string
	switch plain := strings.ReplaceAll(label, "-", "_"); {
	case slices.Contains([]string{"this", "main", "default", "example", "current", short}, plain):
		words = []string{short, full}
	case strings.HasSuffix("_"+plain, "_"+noun):
		words = []string{label, full}
	default:
		words = []string{full}
	}
	if kind != "resource" {
		return append(words, words[0]+"_"+kind, full+"_"+kind)
	}
	return append(words, label+"_"+resourceType)
}

// goFileNames returns a name for each file's Go that the go command does not treat specially.
func (d *directory) goFileNames() []string {
	names, taken := make([]string, len(d.files)), nameSet{}
	for i, f := range d.files {
		plain := cmp.Or(strings.Join(naming.FileWords(stem(f.output)), "_"), "file")
		extension := "_" + path.Ext(f.output)[1:]
		names[i] = taken.take(always, plain+extension) + ".go"
	}
	return names
}
