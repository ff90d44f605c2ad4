package model

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A File is one file of configuration.
type File struct {
	Name   string         // without its directory; it decides which engines load the file, and how
	Path   string         // in messages
	Body   *hclwrite.Body // for a JSON file, its conversion to native syntax
	Blocks []*Block       // as they are written
}

// NewFile returns the file that has a body. An item that is no declaration is
// left out, with a problem.
func NewFile(path string, body *hclwrite.Body) (*File, problem.List) {
	f := &File{Name: filepath.Base(path), Path: path, Body: body}
	var problems problem.List
	refuse := func(item *hclwrite.Item, format string, args ...any) {
		problems = append(problems, problem.New("", fmt.Sprintf(format, args...), problem.Position{File: path, Line: item.Source}))
	}
	for i := range body.Items {
		item := &body.Items[i]
		switch {
		case item.Body == nil:
			refuse(item, "the argument %s stands outside any block; move it into one, or into a .tfvars file", item.Name)
		case item.Name == "locals" && len(item.Labels) == 0 && len(item.Body.Items) > 0:
			for j := range item.Body.Items {
				local := &item.Body.Items[j]
				if local.Body != nil {
					refuse(local, "a locals block cannot hold the block %s; write %[1]s = { ... }", local.Name)
					continue
				}
				f.Blocks = append(f.Blocks, newLocal(f, item.Body, j))
			}
		default:
			f.add(item)
		}
	}
	return f, problems
}

// add adds a top-level block. The data source of a check comes before the check.
func (f *File) add(item *hclwrite.Item) {
	b := NewBlock(f, item)
	if b.Kind == "check" {
		for _, data := range syntax.Blocks(item.Body, "data") {
			scoped := NewBlock(f, data)
			scoped.Check = b
			f.Blocks = append(f.Blocks, scoped)
		}
	}
	f.Blocks = append(f.Blocks, b)
}

// IsOverride reports whether the engines merge the file onto the others.
func (f *File) IsOverride() bool { return hclfile.IsOverride(f.Name) }

// IsJSON reports whether the file is in JSON syntax.
func (f *File) IsJSON() bool { return strings.HasSuffix(f.Name, ".json") }

// isTofu reports whether only OpenTofu reads the file.
func (f *File) isTofu() bool { return strings.HasSuffix(strings.TrimSuffix(f.Name, ".json"), ".tofu") }

// twinName returns the name of the .tofu file that would hide a .tf file from OpenTofu.
func (f *File) twinName() string {
	if stem, ok := strings.CutSuffix(f.Name, ".tf.json"); ok {
		return stem + ".tofu.json"
	}
	return strings.TrimSuffix(f.Name, ".tf") + ".tofu"
}
