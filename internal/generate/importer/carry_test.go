package importer_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/carry"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

var (
	firstEdit = flag.Int("first-edit", 0, "the seed of the first edited configuration")
	edits     = flag.Int("edits", 40, "how many configurations to edit")
)

// files are the contents of .tf files, by slash-separated path.
type files = map[string][]byte

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestCarriesRandomEdits puts many configurations in one project, so that a few builds serve them all.
func TestCarriesRandomEdits(t *testing.T) {
	root, schemas := t.TempDir(), bindgen.Options{Schemas: t.TempDir()}
	before, after := files{}, files{}
	for seed := *firstEdit; seed < *firstEdit+*edits; seed++ {
		a, b := versions(t, seed, bindgen.NewResolver(schemas))
		maps.Copy(before, a)
		maps.Copy(after, b)
	}
	write(t, root, before)
	report, err := importer.Import(t.Context(), importer.Options{Options: schemas, Dir: root, NoVerify: true})
	must(t, err)
	project, err := config.Find(report.Project)
	must(t, err)
	output := outdir.Options{Project: project.Dir, Root: root, Respells: meaning.Respells}
	old := synthesize(t, output)
	oldGo := declarations(t, project.Dir, old)

	for name := range before {
		if after[name] == nil {
			must(t, os.Remove(filepath.Join(root, name)))
		}
	}
	edited := maps.Clone(after)
	maps.DeleteFunc(edited, func(name string, content []byte) bool { return bytes.Equal(content, before[name]) })
	write(t, root, edited)
	result, err := carry.Plan(t.Context(), carry.Options{Options: schemas, Project: project, Output: output}, root)
	must(t, err)
	must(t, result.Write())
	if testing.Verbose() {
		t.Log(result.Diff())
	}

	current := synthesize(t, output)
	got := filesOf(current)
	if want := slices.Sorted(maps.Keys(after)); !slices.Equal(slices.Sorted(maps.Keys(got)), want) {
		t.Errorf("got the files %q, want %q", slices.Sorted(maps.Keys(got)), want)
	}
	for name, want := range after {
		if !meaning.Respells(name, want, got[name]) || !meaning.Respells(name, got[name], want) {
			t.Errorf("%s is\n%s\nwant\n%s", name, got[name], want)
		}
	}

	touched, compared := touchedBlocks(t, before, after), 0
	for block, code := range declarations(t, project.Dir, current) {
		if !touched[block] {
			compared++
			if code != oldGo[block] {
				t.Errorf("%s was not edited, but its Go has changed from\n%s\nto\n%s", block, oldGo[block], code)
			}
		}
	}
	if len(edited) < *edits/2 || compared < *edits {
		t.Errorf("only %d files were edited and %d declarations compared", len(edited), compared)
	}
	t.Logf("%d files edited, %d untouched declarations compared", len(edited), compared)
}

// versions returns a configuration before and after a few edits that import accepts.
func versions(t *testing.T, seed int, resolver *bindgen.Resolver) (before, after files) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	original := files{}
	for name, text := range importer.GeneratedConfiguration(seed) {
		original[path.Join(fmt.Sprint("c", seed), name)] = []byte(text)
	}
	edit := func(from files, times int) files {
		e := &editor{Rand: random, files: map[string]*hclwrite.Body{}}
		for name, content := range from {
			body, err := hclwrite.Parse(content, name)
			must(t, err)
			e.files[name] = body
		}
		for range times {
			e.edit()
		}
		to := files{}
		for name, body := range e.files {
			to[name] = append(bytes.TrimRight(hclwrite.Print(body), "\n"), '\n')
		}
		return to
	}
	before = edit(original, 0)
	after = before
	for range 1 + random.IntN(4) {
		if next := edit(after, 1); imports(t, next, resolver) {
			after = next
		}
	}
	if random.IntN(2) == 0 { // which turns removals into additions
		return after, before
	}
	return before, after
}

func imports(t *testing.T, configuration files, resolver *bindgen.Resolver) bool {
	opts := importer.SketchOptions{
		Root: t.TempDir(), Files: map[string]importer.SketchSource{},
		Provider: func(_ string, r bindgen.Requirement) (*bindgen.Bindings, error) {
			return resolver.Resolve(t.Context(), r)
		},
		Module: func(_, _, _, _ string) (*importer.ModuleTypes, bool) { return nil, false },
	}
	for name, content := range configuration {
		opts.Files[name] = importer.SketchSource{Content: content}
	}
	_, err := importer.Sketch(t.Context(), opts)
	return err == nil
}

func write(t *testing.T, root string, contents files) {
	for name, content := range contents {
		must(t, os.MkdirAll(filepath.Join(root, path.Dir(name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), content, 0o666))
	}
}

func synthesize(t *testing.T, output outdir.Options) *bundle.Bundle {
	t.Helper()
	b, err := program.Run(t.Context(), output.Project, io.Discard)
	must(t, err)
	_, err = outdir.Write(b, output)
	must(t, err)
	return b
}

func filesOf(b *bundle.Bundle) files {
	all := files{}
	for _, stack := range b.Stacks {
		for _, f := range stack.Files {
			all[path.Join(stack.Dir, f.Name)] = bytes.TrimPrefix(f.Content, []byte(bundle.Header))
		}
	}
	return all
}

// declarations returns the Go for the value of each block, by its directory and address.
func declarations(t *testing.T, project string, b *bundle.Bundle) map[string]string {
	code := map[string]string{}
	for _, stack := range b.Stacks {
		for _, block := range stack.Blocks {
			src, err := os.ReadFile(filepath.Join(project, block.Go.File))
			must(t, err)
			positions := token.NewFileSet()
			file, err := parser.ParseFile(positions, "", src, parser.SkipObjectResolution)
			must(t, err)
			for n := range ast.Preorder(file) {
				if spec, ok := n.(*ast.ValueSpec); ok && positions.Position(spec.Pos()).Line <= block.Go.Line {
					code[stack.Dir+" "+block.Address] = string(src[positions.Position(spec.Values[0].Pos()).Offset:positions.Position(spec.End()).Offset])
				}
			}
		}
	}
	return code
}

// touchedBlocks returns the blocks that differ in text or file, and those whose
// Go types may follow theirs: by directory and address.
func touchedBlocks(t *testing.T, before, after files) map[string]bool {
	old, current := blockTexts(t, before), blockTexts(t, after)
	touched := map[string]bool{}
	for _, block := range slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(current))) {
		touched[block] = old[block] != current[block]
	}
	for grown := true; grown; {
		grown = false
		for block, text := range current {
			dir, address, _ := strings.Cut(block, "\x00")
			for other, isTouched := range touched {
				otherDir, otherAddress, _ := strings.Cut(other, "\x00")
				follows := otherDir == dir && strings.Contains(text, otherAddress) || path.Dir(otherDir) == dir && strings.HasPrefix(address, "module.")
				if isTouched && follows && !touched[block] {
					touched[block], grown = true, true
				}
			}
		}
	}
	named := map[string]bool{}
	for block, isTouched := range touched {
		named[strings.Replace(block, "\x00", " ", 1)] = isTouched
	}
	return named
}

func blockTexts(t *testing.T, contents files) map[string]string {
	texts := map[string]string{}
	for name, content := range contents {
		body, err := hclwrite.Parse(content, name)
		must(t, err)
		add := func(address string, item hclwrite.Item) {
			item.Before = nil
			texts[path.Dir(name)+"\x00"+address] = name + string(hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{item}}))
		}
		for _, item := range body.Items {
			prefix := strings.NewReplacer("variable", "var.", "resource", "").Replace(item.Name)
			switch {
			case item.Name == "locals":
				for _, local := range item.Body.Items {
					add("local."+local.Name, local)
				}
			case prefix == item.Name:
				prefix += "."
				fallthrough
			default:
				add(prefix+strings.Join(item.Labels, "."), item)
			}
		}
	}
	return texts
}
