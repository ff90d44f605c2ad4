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
	for i := range body.Items {
		_, found := f.Add(&body.Items[i])
		problems = append(problems, found...)
	}
	return f, problems
}

// Add adds the blocks of one of the top-level items of the file's body, and
// returns them. The data source of a check comes before the check.
func (f *File) Add(item *hclwrite.Item) (added []*Block, problems problem.List) {
	refuse := func(item *hclwrite.Item, format string) {
		problems = append(problems, problem.New("", fmt.Sprintf(format, item.Name), problem.Position{File: item.File, Line: item.Source}))
	}
	start := len(f.Blocks)
	switch {
	case item.Body == nil:
		refuse(item, "the argument %s stands outside any block; move it into one, or into a .tfvars file")
	case item.Name == "locals" && len(item.Labels) == 0 && len(item.Body.Items) > 0:
		for i := range item.Body.Items {
			if local := &item.Body.Items[i]; local.Body != nil {
				refuse(local, "a locals block cannot hold the block %s; write %[1]s = { ... }")
			} else {
				f.Blocks = append(f.Blocks, newLocal(f, item.Body, i))
			}
		}
	default:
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
	return f.Blocks[start:], problems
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
