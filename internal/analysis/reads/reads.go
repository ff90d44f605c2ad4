// Package reads says which files a plan may read, apart from the configuration:
// those of functions such as templatefile, and those that a provider is given by
// their paths. For that it evaluates nothing, so a path that it cannot spell out
// becomes a pattern that errs on the side of too many files.
//
// It also says which states an expanded module reads and writes.
package reads

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval/builtin"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// A Read is a file, a directory or a pattern that one block reads.
type Read struct {
	By         string // the address of the block
	Dir        string // of the block's module
	IsTemplate bool
	ByProvider bool // the block's provider reads it, and no function

	pattern string // from the loader's root, with wild for any text
}

// IsExact reports whether the read is of one file or directory, which Start returns.
func (r Read) IsExact() bool { return !strings.Contains(r.pattern, wild) }

// Start returns the file or directory that is read, or else the directory that holds all that may be.
func (r Read) Start() string {
	known, _, isPattern := strings.Cut(r.pattern, wild)
	if isPattern {
		return path.Dir(known + "x")
	}
	return known
}

// TakesAll reports whether the read may be of any file below Start.
func (r Read) TakesAll() bool {
	return r.IsExact() || path.Join(r.Start(), wild) == r.pattern
}

// Anything returns a read, by the same block, of any file of its module.
func (r Read) Anything() Read { return Read{Dir: r.Dir, By: r.By, pattern: path.Join(r.Dir, wild)} }

// inItsModule returns a read of any file of the block's module whose name ends as the pattern does.
func (r Read) inItsModule() Read {
	if r.IsExact() { // ".." has taken the unknown start away
		return r.Anything()
	}
	end := r.pattern[strings.LastIndex(r.pattern, wild)+len(wild):]
	end = end[strings.LastIndex(end, "/")+1:]
	return Read{Dir: r.Dir, By: r.By, IsTemplate: r.IsTemplate, pattern: path.Join(r.Dir, wild) + end}
}

// Matcher returns a test for the files below Start that may be read.
func (r Read) Matcher() func(name string) bool {
	if r.TakesAll() {
		return func(string) bool { return true }
	}
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(r.pattern, wild)), wild, ".*")
	return regexp.MustCompile("(?s)^" + expression + "(/|$)").MatchString
}

// Files are what a root module and its modules do with files.
type Files struct {
	Reads   []Read
	written []Read
}

// Writes reports whether the configuration itself makes a file.
func (f *Files) Writes(name string) bool {
	return slices.ContainsFunc(f.written, func(w Read) bool { return w.pattern == name || !w.TakesAll() && w.Matcher()(name) })
}

// Inputs has the values that a root module's variables may be given, by name.
type Inputs map[string][]hclwrite.Expr

// Of returns the files that a root module and its modules may read.
func Of(root *load.Node, inputs Inputs) *Files {
	f := &finder{root: root, inputs: inputs, seen: map[Read]bool{}}
	root.Walk(func(n *load.Node) {
		if n.Module == nil {
			return
		}
		for _, b := range n.Module.Blocks {
			b.Members(func(member *model.Member) { f.addMember(n, b, member) })
		}
	})
	return &f.files
}

type finder struct {
	root   *load.Node
	inputs Inputs
	files  Files
	seen   map[Read]bool
}

// pathName matches the arguments in which providers take a path.
var pathName = regexp.MustCompile(`(^|_)(files?|filename|paths?|dir|directory|source|chart|program|context|dockerfile)$`)

// relativePath matches a text that can only be meant as a path, such as ../charts.
var relativePath = regexp.MustCompile(`^\.\.?/[^\s` + wild + `]+$`)

// pathInCommand matches a path below path.module or the like, after the start of a command line.
var pathInCommand = regexp.MustCompile(`[ "'=](` + anchor + `[^` + anchor + `]*` + anchor + `/[^\s"';|&` + wild + `]+)`)

// localPathName matches the arguments that never name anything remote, so that a value that is not known may be any file.
var localPathName = regexp.MustCompile(`^source_(dir|directory|file|path)$`)

func (f *finder) addMember(n *load.Node, b *model.Block, member *model.Member) {
	if member.Item.Body != nil || member.In("provisioner") || member.In("connection") { // those do not change a plan
		return
	}
	at := moduleScope{n, member.Scope}
	for x := range member.Expressions() {
		model.Walk(x, member.Scope, func(x hclwrite.Expr, scope *model.Scope) bool {
			if call, ok := x.(*hclwrite.Call); ok {
				f.addCall(moduleScope{n, scope}, b, call)
			}
			return true
		})
	}
	goesOutside := b.HasProvider() || b.Kind == "provider" || b.Kind == "module" && n.Child(b).Module == nil
	if !goesOutside || member.Construct != nil || state.IsReader(b) { // a state is no input in git
		return
	}
	name := member.Item.Name
	isOutput := name == "output_path" || b.Kind == "resource" && name == "filename" && strings.HasPrefix(b.Labels[0], "local_")
	for _, x := range partsOf(member.Item.Value) {
		for _, text := range withPathsInside(f.spell(at, x)) {
			read, ok := f.newRead(n, b, text)
			switch {
			case !ok:
			case isOutput:
				f.files.written = append(f.files.written, read)
			case pathName.MatchString(name) && !strings.HasPrefix(text, wild) || isBelowAnchor(text) || relativePath.MatchString(text):
				read.ByProvider = true
				f.add(read)
			case localPathName.MatchString(name):
				read = read.inItsModule()
				read.ByProvider = true
				f.add(read)
			}
		}
	}
}

// withPathsInside adds to some texts the paths that they mention.
func withPathsInside(texts []string) []string {
	all := slices.Clone(texts)
	for _, text := range texts {
		for _, match := range pathInCommand.FindAllStringSubmatch(text, -1) {
			all = append(all, match[1])
		}
	}
	return all
}

// partsOf returns the values inside lists and objects that are written out.
func partsOf(x hclwrite.Expr) []hclwrite.Expr {
	var parts []hclwrite.Expr
	switch x := syntax.Bare(x).(type) {
	case *hclwrite.Tuple:
		for _, element := range x.Elements {
			parts = append(parts, partsOf(element.X)...)
		}
	case *hclwrite.Object:
		for _, entry := range x.Entries {
			parts = append(parts, partsOf(entry.Value)...)
		}
	default:
		parts = append(parts, x)
	}
	return parts
}

// globSyntax matches what fileset takes for more than one name.
var globSyntax = regexp.MustCompile(`\*\*/|[*?]+|\{[^}]*\}|\[[^\]]*\]`)

func (f *finder) addCall(at moduleScope, b *model.Block, call *hclwrite.Call) {
	name := model.FunctionName(call)
	if len(call.Elements) == 0 || !builtin.ReadsDisk(name) {
		return
	}
	texts := f.spell(at, call.Elements[0].X)
	if name == "fileset" && len(call.Elements) == 2 {
		globs := f.spell(at, call.Elements[1].X)
		for i, glob := range globs {
			globs[i] = globSyntax.ReplaceAllString(glob, wild)
		}
		texts = concatenate(texts, []string{"/"}, globs)
	}
	for _, text := range texts {
		if read, ok := f.newRead(at.node, b, text); ok {
			read.IsTemplate = name == "templatefile"
			f.add(read)
			if strings.HasPrefix(text, wild) {
				f.add(read.inItsModule())
			}
		}
	}
}

var manyWild = regexp.MustCompile(wild + "+")

// newRead returns false for a path that is no part of the tree.
func (f *finder) newRead(n *load.Node, b *model.Block, text string) (read Read, ok bool) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, anchor, ""), `\`, "/")
	if text == "" || strings.ContainsAny(text[:1], "/~") || strings.ContainsAny(text, ":\n") {
		return Read{}, false
	}
	return Read{Dir: n.Dir, By: b.String(), pattern: path.Join(f.root.Dir, manyWild.ReplaceAllString(text, wild))}, true
}

func (f *finder) add(read Read) {
	if !f.seen[read] {
		f.seen[read] = true
		f.files.Reads = append(f.files.Reads, read)
	}
}
