package carry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A Snippet is the Go for some HCL, in the names and types of a stack.
type Snippet struct {
	Go      string          `json:"go"`
	Place   string          `json:"place"`   // the line of Go after which it compiles; "" if there is none
	Imports []string        `json:"imports"` // the import lines that it lacks there
	Notes   []importer.Note `json:"notes"`
	Missing []string        `json:"missing"` // the sources of the providers and modules to get first
}

// snippetName is the file that a snippet is taken to be. It comes last, so that
// the stack's own blocks have the first choice of names.
const snippetName = "~stdin.tf"

// Translate returns the Go for some blocks of HCL as part of the stack in a
// directory. If isDefault is set and the project has only one root stack, the
// directory need not be that stack's. It changes nothing.
func Translate(ctx context.Context, opts Options, dir string, isDefault bool, content []byte) (*Snippet, error) {
	content = withoutHeader(bytes.TrimPrefix(content, []byte("\uFEFF")))
	body, err := hclwrite.Parse(content, "<stdin>")
	if err != nil {
		return nil, err
	}
	if len(body.Items) == 0 {
		return nil, errors.New("standard input has no block; pipe some HCL into `tfgo import -`")
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	fromHere, _ := pathUnder(opts.Project.Root(), absolute)
	likely := []string{fromHere, path.Clean(filepath.ToSlash(dir))}
	return withRun(ctx, opts, likely, func(r *run) (*Snippet, error) {
		stack, err := r.stackIn(dir, isDefault)
		if err != nil {
			return nil, err
		}
		return r.snippetIn(stack, content, body)
	})
}

func (r *run) snippetIn(stack *bundle.Stack, content []byte, body *hclwrite.Body) (*Snippet, error) {
	name := path.Join(stack.Dir, snippetName)
	r.dropRedeclared(stack, body)
	r.wanted[name] = source{content: content}
	asStdin := strings.NewReplacer(r.locate(name), "<stdin>", filepath.ToSlash(r.locate(name)), "<stdin>")
	s, err := r.sketch([]string{stack.Dir})
	if err != nil {
		return nil, errors.New(asStdin.Replace(err.Error()))
	}

	snippet := &Snippet{Notes: s.newNotes(), Missing: []string{}}
	for i, note := range snippet.Notes {
		snippet.Notes[i].File = asStdin.Replace(note.File)
	}
	var at bundle.Position
	snippet.Go, snippet.Imports, at = s.Snippet(name, path.Join(stack.Dir, hostFile(stack)))
	if at.File != "" {
		snippet.Place = r.locateGo(at)
	}
	for _, b := range r.bindings.providers {
		snippet.Missing = append(snippet.Missing, b.Source)
	}
	for _, m := range r.bindings.modules {
		snippet.Missing = append(snippet.Missing, m.Source)
	}
	return snippet, nil
}

// stackIn returns the stack that a directory is: as a path from the working
// directory or from the output root, or as the Go package that declares it.
func (r *run) stackIn(dir string, isDefault bool) (*bundle.Stack, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	fromHere, _ := pathUnder(r.root, absolute)
	goDir, _ := pathUnder(r.Project.Dir, absolute)
	for _, is := range []func(bundle.Stack) bool{
		func(s bundle.Stack) bool { return s.Dir == fromHere },
		func(s bundle.Stack) bool { return !isDefault && s.Dir == path.Clean(filepath.ToSlash(dir)) },
		func(s bundle.Stack) bool { return len(s.Blocks) > 0 && path.Dir(s.Blocks[0].Go.File) == goDir },
		func(s bundle.Stack) bool { return isDefault && len(r.bundle.Skipped) == 0 && !r.isCalled(s.Dir) },
	} {
		if found := slices.DeleteFunc(slices.Clone(r.bundle.Stacks), func(s bundle.Stack) bool { return !is(s) }); len(found) == 1 {
			return &found[0], nil
		}
	}
	var dirs []string
	for _, s := range r.bundle.Stacks {
		dirs = append(dirs, s.Dir)
	}
	return nil, fmt.Errorf("%s is not a stack; name one with --stack: %s", absolute, strings.Join(shortened(dirs), ", "))
}

// hostFile returns the name of the file that a snippet most likely goes into: main.tf, or the largest.
func hostFile(stack *bundle.Stack) string {
	var host bundle.File
	for _, f := range stack.Files {
		if f.Name == "main.tf" {
			return f.Name
		}
		if len(f.Content) > len(host.Content) {
			host = f
		}
	}
	return host.Name
}

// dropRedeclared takes out of a stack's files what a snippet declares too, since it is meant to replace that.
func (r *run) dropRedeclared(stack *bundle.Stack, snippet *hclwrite.Body) {
	identity := func(item hclwrite.Item) string {
		alias, _ := syntax.Text(syntax.Argument(item.Body, "alias"))
		return fmt.Sprintf("%s %q %s", item.Name, item.Labels, alias)
	}
	blocks, locals := map[string]bool{}, map[string]bool{}
	for _, item := range snippet.Items {
		blocks[identity(item)] = len(item.Labels) > 0
	}
	for _, group := range syntax.Blocks(snippet, "locals") {
		for _, local := range group.Body.Items {
			locals[local.Name] = true
		}
	}
	for _, f := range stack.Files {
		name := path.Join(stack.Dir, f.Name)
		body, err := hclwrite.Parse(r.ours[name].content, name)
		if err != nil {
			continue // the translation reports it
		}
		before := hclwrite.Print(body)
		for _, group := range syntax.Blocks(body, "locals") {
			group.Body.Items = slices.DeleteFunc(group.Body.Items, func(local hclwrite.Item) bool { return locals[local.Name] })
		}
		body.Items = slices.DeleteFunc(body.Items, func(item hclwrite.Item) bool { return blocks[identity(item)] })
		if after := hclwrite.Print(body); !bytes.Equal(before, after) {
			r.wanted[name] = source{after, f.Link}
		}
	}
}
