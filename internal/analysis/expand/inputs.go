package expand

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Inputs are the values that a root module's variables are given, by name.
type Inputs map[string]Input

// An Input is a value for a variable. It may be unknown.
type Input struct {
	Value cty.Value
	// From is the line of a tfvars file, or else "-var" or the name of an environment variable. It may be empty.
	From problem.Position
}

// A Flag is one -var or -var-file.
type Flag = bundle.VariableFlag

// DiskOf returns the disk of a root module. A loader with no Root has none.
func DiskOf(loader *load.Loader, dir string) eval.Disk {
	folder, err := filepath.Abs(loader.DiskPath(dir))
	if loader.Root == "" || err != nil {
		return eval.Disk{}
	}
	return eval.Disk{Dir: folder}
}

// ReadInputs collects the values of a root module's variables as the engines do.
// The later wins: TF_VAR_NAME in the environment, terraform.tfvars, the
// .auto.tfvars files by name, and the flags in their order.
func ReadInputs(root *model.Module, disk eval.Disk, environment []string, flags []Flag) (Inputs, problem.List) {
	r := inputReader{root: root, disk: disk, inputs: Inputs{}}
	for _, entry := range environment {
		key, text, _ := strings.Cut(entry, "=")
		if name, isInput := strings.CutPrefix(key, "TF_VAR_"); isInput && r.declares(name) {
			r.text(name, text, problem.Position{File: key})
		}
	}
	for _, name := range r.automaticFiles() {
		r.file(name)
	}
	for _, flag := range flags {
		switch {
		case flag.IsStream:
			r.stream(flag.File)
		case flag.File != "":
			r.file(flag.File)
		default:
			r.assignment(flag.Var)
		}
	}
	return r.inputs, r.problems
}

type inputReader struct {
	root     *model.Module
	disk     eval.Disk
	inputs   Inputs
	problems problem.List
}

func (r *inputReader) declares(name string) bool { return r.root.Lookup("var."+name) != nil }

func (r *inputReader) refuse(at problem.Position, format string, args ...any) {
	r.problems = append(r.problems, problem.New("", fmt.Sprintf(format, args...), at))
}

func (r *inputReader) open(dir string) fs.FS {
	if r.disk.Open == nil {
		return os.DirFS(dir)
	}
	return r.disk.Open(dir)
}

func (r *inputReader) automaticFiles() []string {
	if r.disk.Dir == "" {
		return nil
	}
	dir := r.open(r.disk.Dir)
	entries, _ := fs.ReadDir(dir, ".") // a stack that is not written yet has none
	var first, later []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case entry.IsDir():
		case name == "terraform.tfvars":
			if _, err := fs.Stat(dir, entry.Name()); err == nil { // the engines pass over a link to nothing
				first = append(first, entry.Name())
			}
		case strings.HasSuffix(name, ".auto.tfvars"):
			later = append(later, entry.Name())
		}
	}
	return slices.Concat(first, later)
}

func (r *inputReader) assignment(text string) {
	at := problem.Position{File: "-var"}
	name, value, ok := strings.Cut(text, "=")
	switch {
	case !ok:
		r.refuse(at, "it has no =; write -var NAME=VALUE")
	case !r.declares(name):
		r.refuse(at, "the root module has no variable %q; correct the name", name)
	default:
		r.text(name, value, at)
	}
}

// text takes a value from the command line or the environment. It is a string,
// unless the variable declares a type that is not primitive.
func (r *inputReader) text(name, text string, at problem.Position) {
	declared := r.root.Lookup("var." + name).Constraint()
	constraint, err := eval.ReadConstraint(declared)
	if declared == nil || err != nil || constraint.Type.IsPrimitiveType() {
		r.inputs[name] = Input{cty.StringVal(text), at}
		return
	}
	x, _, err := hclwrite.ParseExpression(text, at.File)
	if err != nil {
		r.refuse(at, `the value of var.%s is not HCL; write it as in a .tfvars file, such as ["a", "b"]`, name)
		r.inputs[name] = Input{cty.DynamicVal, at}
		return
	}
	r.constant(name, x, at)
}

func (r *inputReader) constant(name string, x hclwrite.Expr, at problem.Position) {
	value, err := eval.Env{}.Eval(x)
	if err != nil {
		r.refuse(at, "the value of var.%s: %v; give it a constant", name, err)
		value = cty.DynamicVal
	}
	r.inputs[name] = Input{value, at}
}

// stream stands in for a file that is not read, and that may set any variable.
func (r *inputReader) stream(name string) {
	at := problem.Position{File: "-var-file"}
	r.refuse(at, "%s can be read only once, so it is left for the engine; give a regular file", name)
	for _, variable := range r.root.OfKind("variable") {
		r.inputs[variable.Name()] = Input{cty.DynamicVal, at}
	}
}

func (r *inputReader) file(name string) {
	shown := name
	absolute := name
	if !filepath.IsAbs(name) {
		shown = filepath.Join(r.root.Directory.Path, name)
		absolute = filepath.Join(r.disk.Dir, name)
	}
	src, err := fs.ReadFile(r.open(filepath.Dir(absolute)), filepath.Base(absolute))
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w; name a .tfvars file by its path from the stack's directory", shown, cause.Err)
	}
	src = bytes.TrimPrefix(src, []byte("\ufeff"))
	switch {
	case err != nil:
	case strings.HasSuffix(name, ".json"):
		err = r.json(src, shown)
	default:
		err = r.native(src, shown)
	}
	r.problems = append(r.problems, problem.From(err)...)
}

func (r *inputReader) native(src []byte, filename string) error {
	body, err := hclwrite.Parse(src, filename)
	if err != nil {
		return err
	}
	for _, item := range body.Items {
		at := problem.Position{File: filename, Line: item.Source}
		switch {
		case item.Body != nil:
			r.refuse(at, "a file of values cannot hold the block %s; write %[1]s = { ... }", item.Name)
		case r.declares(item.Name):
			r.constant(item.Name, item.Value, at)
		}
	}
	return nil
}

func (r *inputReader) json(src []byte, filename string) error {
	if err := hclfile.CheckJSON(src, filename); err != nil {
		return err
	}
	var values map[string]ctyjson.SimpleJSONValue
	if json.Unmarshal(src, &values) != nil {
		return fmt.Errorf("%s: it is not an object of values; write { \"name\": value }", filename)
	}
	for name, decoded := range values {
		if r.declares(name) {
			r.inputs[name] = Input{decoded.Value, problem.Position{File: filename}}
		}
	}
	return nil
}
