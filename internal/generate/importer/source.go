package importer

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A source is one file of Terraform.
type source struct {
	name   string // on disk
	link   string // the target, if it is a symbolic link
	stored []byte // as it is on disk, but for a byte order mark and the line ends that git adds
	native []byte // in native syntax, with no header of tfgo
}

func (s *source) isJSON() bool { return strings.HasSuffix(s.name, ".json") }

// output returns the name under which synthesis writes the file.
func (s *source) output() string { return strings.TrimSuffix(s.name, ".json") }

// read reads the files of the directory from the disk.
func (d *directory) read() {
	for _, s := range d.sources {
		if name := path.Join(d.Path, s.name); strings.Contains(name, `\`) || !utf8.ValidString(name) {
			d.fail(s.name, "its path has a backslash or is not UTF-8, so it cannot be written on every system; rename it")
			return
		}
	}
	for _, s := range d.sources {
		text, err := hclfile.Read(d.diskPath(s.name))
		if err == nil {
			s.stored, err = d.tree.returns.Stored(d.tree.ctx, d.diskPath(s.name), text)
		}
		if err != nil {
			d.errs = append(d.errs, err)
		}
		if s.isJSON() {
			d.checkNewName(s)
		} else {
			d.readLink(s)
		}
	}
}

func (d *directory) readLink(s *source) {
	target, err := os.Readlink(d.diskPath(s.name))
	if err != nil {
		return // it is a plain file
	}
	s.link = filepath.ToSlash(target)
	if filepath.IsAbs(target) || !filepath.IsLocal(filepath.Join(d.Path, target)) {
		d.fail(s.name, "it links to %s, which is not a relative path inside %s; import a directory that holds both", target, d.tree.options.Dir)
	} else if d.tree.staysHCL(path.Dir(path.Join(d.Path, s.link))) {
		d.fail(s.name, "it links to %s, which is to stay HCL; give --keep-hcl for both directories, or for neither", target)
	}
}

// checkNewName refuses a JSON file whose new name is taken, or would make OpenTofu
// skip a file: x.tofu hides x.tf, but no file hides one of the other syntax.
func (d *directory) checkNewName(s *source) {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	for _, other := range d.sources {
		switch {
		case other.name == s.output():
			d.fail(s.name, "it would become %s, which exists; rename one of the two", s.output())
		case !other.isJSON() && stem(other.name) == stem(s.output()):
			d.fail(s.name, "it would become %s, and OpenTofu would load only one of that and %s; rename one of the two", s.output(), other.name)
		}
	}
}

// parse makes the model. Without schemas, JSON may have to be parsed again with them.
func (d *directory) parse(schemas model.Schemas) {
	d.Model = nil
	if len(d.errs) > 0 {
		return
	}
	texts := map[string][]byte{}
	for _, s := range d.sources {
		texts[s.name] = s.stored
	}
	parsed, problems := model.Parse(d.diskPath(""), texts, schemas)
	for _, p := range problems {
		// A warning marks a guess at what some JSON means, which import does not make.
		if p.Severity == problem.Error || schemas != nil {
			p.Severity = problem.Error
			d.errs = append(d.errs, p)
		}
	}
	if len(d.errs) > 0 {
		return
	}
	d.Model = parsed
	d.Model.Callee = d.callee
	for i, f := range parsed.Files {
		s := d.sources[i]
		s.native = s.stored
		if s.isJSON() {
			s.native = hclwrite.Print(f.Body)
		} else {
			s.dropHeader(f.Body)
		}
	}
}

// dropHeader removes the line that an earlier synthesis added.
func (s *source) dropHeader(body *hclwrite.Body) {
	first := &body.Close
	if len(body.Items) > 0 {
		first = &body.Items[0].Before
	}
	if len(*first) > 0 && (*first)[0] == bundle.HeaderText {
		*first = (*first)[1:]
		s.native = bytes.TrimPrefix(s.native, []byte(bundle.HeaderText))
	}
	*first = hclwrite.BlankLine.Then(layout.TrimStart(*first))
}
