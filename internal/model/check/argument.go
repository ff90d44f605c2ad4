package check

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

func (c *checker) checkMember(m *model.Member) {
	if len(m.Path) == 1 {
		c.atDestroy = c.runsAtDestroy(m)
	}
	if m.Item.Body != nil {
		c.checkNested(m)
		return
	}
	x := hclwrite.Unwrap(m.Item.Value)
	if x == syntax.Invalid {
		return
	}
	switch m.Construct.Read() {
	case language.Constant:
		c.checkConstant(m, x)
		return
	case language.Type:
		for _, fallback := range model.Defaults(x) {
			c.checkConstant(m, *fallback)
		}
	case language.Dependencies:
		c.checkList(m, x, c.dependencyFlaw)
	case language.Triggers:
		c.checkList(m, x, c.triggerFlaw)
	case language.AttributePaths:
		if syntax.Word(x) != "all" {
			c.checkList(m, x, pathFlaw)
		}
	case language.Endpoint:
		c.checkEndpoint(m, x)
	case language.ProviderAddress, language.ProviderAddresses:
		c.checkProviders(m, x)
	}
	if m.Item == c.block.Repetition() {
		c.checkRepetitionType(m)
	}
	for part := range m.Expressions() {
		c.checkExpression(m, part, m.Scope, false)
	}
}

// runsAtDestroy reports whether a member at the top of a block is a provisioner
// for destroying, or a connection that such a provisioner uses.
func (c *checker) runsAtDestroy(m *model.Member) bool {
	isForDestroy := func(provisioner *hclwrite.Item) bool {
		return syntax.Word(syntax.Unquote(syntax.Argument(provisioner.Body, "when"))) == "destroy"
	}
	switch {
	case m.Construct == nil:
		return false
	case m.At("provisioner"):
		return isForDestroy(m.Item)
	case m.At("connection"):
		return slices.ContainsFunc(syntax.Blocks(c.block.Body, "provisioner"), isForDestroy)
	}
	return false
}

func (c *checker) checkConstant(m *model.Member, x hclwrite.Expr) {
	subject, fix := "it", "write the value itself"
	if m.At("default") || m.At("type") {
		subject, fix = "a default", "make the default null, and choose the value in a local"
	}
	model.Walk(x, nil, func(x hclwrite.Expr, scope *model.Scope) bool {
		if call, ok := x.(*hclwrite.Call); ok {
			c.reportAt(m, "%s cannot call the function %s; %s", subject, call.Name, fix)
			return false
		}
		if r, ok := c.module.Resolve(x, scope); ok && r.Variable == nil {
			c.reportAt(m, "%s cannot refer to %s; %s", subject, r.Address, fix)
		}
		return true
	})
}

// checkList checks a list that the engines read element by element. The function
// flaw says what is wrong with one element, or returns "".
func (c *checker) checkList(m *model.Member, x hclwrite.Expr, flaw func(*model.Member, hclwrite.Expr) string) {
	elements, isList := syntax.Elements(x)
	if !isList {
		c.reportAt(m, "the engines do not compute this list; write each of its elements out")
	}
	for _, element := range elements {
		if base, _ := syntax.Steps(element); base == syntax.Invalid {
			continue
		}
		if why := flaw(m, element); why != "" {
			c.reportAt(m, "%s", why)
			return
		}
	}
}

func (c *checker) dependencyFlaw(m *model.Member, x hclwrite.Expr) string {
	r, ok := c.module.Resolve(x, m.Scope)
	endsInAttribute := false
	if len(r.Steps) > 0 {
		_, endsInAttribute = x.(*hclwrite.Attr)
	}
	if !ok || r.Variable != nil || endsInAttribute && r.Root() != "module" {
		return "it takes whole resources, data sources and modules; pass the block itself and not an attribute or a string"
	}
	if _, isStatic := syntax.Traversal(x); !isStatic {
		return "the engines do not compute a key here; depend on the whole block, with all its instances"
	}
	return ""
}

func (c *checker) triggerFlaw(m *model.Member, x hclwrite.Expr) string {
	r, ok := c.module.Resolve(x, m.Scope)
	kind := "resource"
	message := "it takes resources and their attributes; to follow another value, make it the input of a terraform_data and name that"
	if m.Item.Name == "actions" {
		kind, message = "action", "it takes actions; pass what their declarations return"
	}
	if !ok || r.Variable != nil || r.IsBuiltin() || r.Block != nil && r.Block.Kind != kind {
		return message
	}
	for _, step := range r.Steps {
		index, isIndex := step.(*hclwrite.Index)
		if !isIndex || kind == "action" {
			continue
		}
		c.module.References(index.Key, m.Scope, func(key model.Reference) { ok = ok && isInstanceKey(key) })
	}
	if !ok {
		return "a key here can use only count.index and each.key; name the whole resource"
	}
	return ""
}

// isInstanceKey reports whether a reference is count.index or each.key.
func isInstanceKey(r model.Reference) bool {
	if r.Variable == nil || len(r.Steps) == 0 {
		return false
	}
	return r.Variable.Role == model.Count || r.Variable.Role == model.Each && syntax.StepName(r.Steps[0]) == "key"
}

// pathFlaw checks a path of ignore_changes.
func pathFlaw(_ *model.Member, x hclwrite.Expr) string {
	base, _ := syntax.Steps(x)
	if !syntax.IsVariable(base) {
		return OwnPathRule
	}
	if _, isStatic := syntax.Traversal(x); !isStatic {
		return "the engines do not compute a key here; use a literal key, or ignore the whole attribute"
	}
	return ""
}

// OwnPathRule says what ignore_changes takes.
const OwnPathRule = "it takes attributes of the resource itself; write them as tf.Self[*T]().Field, or use synth.All"

func (c *checker) checkProviders(m *model.Member, x hclwrite.Expr) {
	chosen := []hclwrite.Expr{x}
	if object, ok := x.(*hclwrite.Object); ok && m.Construct.Read() == language.ProviderAddresses {
		chosen = nil
		for _, entry := range object.Entries {
			chosen = append(chosen, hclwrite.Unwrap(entry.Value))
		}
	}
	for _, x := range chosen {
		config, isAddress := model.ParseProviderConfig(x)
		value, _ := c.module.Resolve(x, m.Scope)
		switch {
		case x == syntax.Invalid:
		case !isAddress || value.Block != nil || value.Variable != nil:
			c.reportAt(m, "the engines do not compute a provider; choose one with a Go if, and pass what NewProvider returns")
		case config.Alias != "" && !c.hasProvider(config):
			c.reportAt(m, "there is no provider configuration %s; declare a provider with that alias, or list it in ConfigurationAliases", config)
		}
	}
}

func (c *checker) hasProvider(config model.ProviderConfig) bool {
	return c.module.Lookup(config.Address()) != nil || slices.Contains(c.module.Requirement(config.Name).Aliases, config.String())
}

func (c *checker) checkRepetitionType(m *model.Member) {
	t := c.module.TypeOf(m.Item.Value, nil)
	shape := model.ShapeOf(t)
	switch {
	case m.Item.Name == "count":
		if shape == model.Sequence || shape == model.Mapping {
			c.reportAt(m, "it takes a number, not %s; use fn.Length", model.Describe(t))
		}
	case shape == model.Primitive:
		c.reportAt(m, "it takes a map or a set of strings, not %s; put the value in one", model.Describe(t))
	case shape == model.Sequence && t.Ordering == gotype.Ordered && c.block.Kind != "import":
		c.reportAt(m, "it takes a map or a set of strings, not a list; use fn.ToSet, or tf.Count")
	}
}

// allowsKeywords reports whether an argument may be a newer part of the language,
// where a bare word need not be a reference.
func (c *checker) allowsKeywords(m *model.Member) bool {
	isInLanguageBlock := len(m.Path) > 1 && language.Defines(c.block.Kind, m.Path[0])
	return m.Construct == nil && (c.block.Language() == nil || c.block.Kind == "terraform" || isInLanguageBlock)
}

func isBareWord(r model.Reference) bool {
	return len(r.Steps) == 0 && !strings.Contains(r.Address, ".")
}
