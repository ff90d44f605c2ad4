package review

import (
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
)

// A spot is an argument of a block, on either side of the comparison.
type spot struct {
	dir, block string
	names      string // dotted, with no indexes; empty for the whole block
}

// secrets knows the spots whose values must not be shown.
//
// Package secret finds the literals that are certainly secrets, since synthesis
// refuses them. A report has to hide whatever may be one. So it starts from that
// package's places and from guesses, and hides all that they are computed from.
type secrets struct {
	schemas   *Schemas
	arguments map[*hclwrite.Item]argument
	sources   map[spot][]spot // where the value of each spot comes from

	marked    map[spot]bool
	guessed   map[spot]bool // only a name says so, and only text is hidden
	manifests map[spot]bool // a Kubernetes Secret, whose metadata can be shown
}

// An argument is one as it is written.
type argument struct {
	spot
	typ  blockType
	path []string // from a block of that type
}

// A source is a directory on one side, with what it calls.
type source struct {
	dir       string
	directory *model.Directory
	callees   map[string][]string // the local modules that are at hand, by the address of the call
}

func findSecrets(schemas *Schemas, sources []source) (*secrets, error) {
	s := &secrets{
		schemas: schemas, arguments: map[*hclwrite.Item]argument{}, sources: map[spot][]spot{},
		marked: map[spot]bool{}, guessed: map[spot]bool{}, manifests: map[spot]bool{},
	}
	for _, src := range sources {
		if err := schemas.require(src.directory); err != nil {
			return nil, err
		}
	}
	for _, src := range sources {
		for _, file := range src.directory.Files {
			for _, b := range file.Blocks {
				s.addBlock(src, b)
			}
		}
		for _, place := range secret.Places(src.directory) {
			s.marked[s.arguments[place.Item].spot] = true
		}
	}
	s.spread(s.marked)
	s.spread(s.guessed)
	return s, nil
}

// sourceAt returns a directory of a tree, with the files of it that parse.
func (t *tree) sourceAt(dir string) source {
	d, _ := t.directory(dir)
	src := source{dir: dir, directory: d, callees: t.callees(dir)}
	for call, callees := range src.callees {
		if module, err := t.directory(callees[0]); err != nil || len(module.Files) == 0 {
			delete(src.callees, call) // it counts as a remote module
		}
	}
	return src
}

// spread adds to a set all the spots that its values come from.
func (s *secrets) spread(set map[spot]bool) {
	var pending []spot
	for at := range set {
		pending = append(pending, at)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, from := range s.sources[pending[0]] {
			if !set[from] {
				set[from] = true
				pending = append(pending, from)
			}
		}
	}
}

func (s *secrets) flow(to spot, from ...spot) { s.sources[to] = append(s.sources[to], from...) }

// nameOf tells a block from the others of its directory.
func nameOf(b *model.Block) string {
	if b.Kind == "import" && b.Argument("to") != nil {
		return "import " + syntax.Print(b.Argument("to"))
	}
	return b.String()
}

func (s *secrets) addBlock(src source, b *model.Block) {
	t := tracer{source: src, module: src.directory.ModuleOf(b.File), block: nameOf(b)}
	s.markDeclared(src.dir, b)
	blockType := typeOf(src.dir, b)
	var setting *hclwrite.Item // of a terraform block, the one that the member is in
	b.Members(func(member *model.Member) {
		a := argument{spot: spot{src.dir, t.block, member.String()}, typ: blockType, path: slices.Clone(member.Path)}
		if b.Kind == "terraform" {
			if len(member.Path) == 1 {
				setting = member.Item
			}
			a.typ = settingType(setting)
			a.path = a.path[1:]
		}
		if member.Item.Body != nil {
			s.markNamedValue(t, member)
			return
		}
		if b.Kind == language.Local {
			a.names = ""
			a.path = nil
			s.arguments[b.Item] = a
		}
		s.arguments[member.Item] = a
		s.markArgument(t, b, a)
		s.trace(t, a.spot, member)
		s.markManifest(t, b, a.spot, member)
	})
}

// markDeclared marks the value of a variable or output that says it is secret,
// or whose name does.
func (s *secrets) markDeclared(dir string, b *model.Block) {
	value := spot{dir, b.Address, ""}
	switch b.Kind {
	case "variable":
		value.names = "default"
		s.flow(value, spot{dir, b.Address, "validation.condition"}, spot{dir, b.Address, "validation.error_message"})
		if len(model.Defaults(b.Argument("type"))) > 0 {
			s.flow(value, spot{dir, b.Address, "type"})
		}
	case "output":
		value.names = "value"
		s.flow(spot{dir, allOutputs, ""}, value)
	case language.Local:
	default:
		return
	}
	if looksSecret(b.Address) {
		s.guessed[value] = true
	}
	for _, flag := range []string{"sensitive", "ephemeral"} {
		if x := b.Argument(flag); x != nil && b.Kind != language.Local && syntax.Word(x) != "false" {
			s.marked[value] = true
		}
	}
}

// markArgument marks an argument that a schema says is secret, or whose name does.
func (s *secrets) markArgument(t tracer, b *model.Block, a argument) {
	sensitive, known := s.schemas.describe(a.typ, a.path)
	if sensitive || isSecretData(b, a.names) {
		s.marked[a.spot] = true
	}
	if b.Kind == "provider" { // hashicorp/aws does not mark even its secret_key
		known = 0
	}
	if strings.HasPrefix(a.names, "required_providers.") {
		return
	}
	unknown := a.path[known:]
	isUndescribed := s.schemas.lacks(b) || b.Kind == "module" && t.callees[b.Address] == nil
	if slices.ContainsFunc(unknown, looksSecret) || isUndescribed && slices.ContainsFunc(unknown, looksDoubtful) {
		s.guessed[a.spot] = true
	}
}

// markNamedValue marks the value of a nested block whose name gives it away, as
// in env { name = "DB_PASSWORD", value = … }.
func (s *secrets) markNamedValue(t tracer, member *model.Member) {
	body := member.Item.Body
	if content := syntax.Blocks(body, "content"); syntax.IsDynamic(member.Item) && len(content) > 0 {
		body = content[0].Body
	}
	name, _ := syntax.Text(syntax.Argument(body, "name"))
	value := syntax.Argument(body, "value")
	if value == nil || !looksSecret(name) {
		return
	}
	here := spot{t.dir, t.block, member.String() + ".value"}
	if hasText(value) { // a spot has no index, so this hides the values of sibling blocks too
		s.guessed[here] = true
	}
	mark(s.guessed, t.sourcesOf(value, member.Scope, here))
}

func mark(set map[spot]bool, spots []spot) {
	for _, at := range spots {
		set[at] = true
	}
}

// trace notes where an argument's value goes, and where it comes from.
func (s *secrets) trace(t tracer, here spot, member *model.Member) {
	for _, module := range t.callees[here.block] {
		s.flow(spot{module, "var." + here.names, "default"}, here)
	}
	for _, names := range around(here.names) {
		s.flow(spot{here.dir, here.block, names}, here)
	}
	value := member.Item.Value
	s.flow(here, t.sourcesOf(value, member.Scope, here)...)
	// A change to an object is shown by entry, apart from the name.
	if contains(value, isNamedSecret) {
		s.guessed[here] = true
	}
	model.Walk(value, member.Scope, func(x hclwrite.Expr, scope *model.Scope) bool {
		if isSensitiveCall(x) {
			mark(s.marked, t.sourcesOf(x, scope, here))
		}
		for _, part := range secretParts(x) {
			mark(s.guessed, t.sourcesOf(part, scope, here))
		}
		return true
	})
}

func typeOf(dir string, b *model.Block) blockType {
	switch {
	case len(b.Labels) == 0:
		return blockType{}
	case b.Kind == "module":
		return blockType{b.Kind, path.Join(dir, b.Labels[0])}
	default:
		return blockType{b.Kind, b.Labels[0]}
	}
}

// settingType returns the type of a block such as backend "s3".
func settingType(setting *hclwrite.Item) blockType {
	return blockType{setting.Name, strings.Join(setting.Labels, ".")}
}
