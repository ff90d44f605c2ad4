package model

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// Declarations is what other files of a directory need to know about a file.
type Declarations struct {
	Addresses         []string // with the provider aliases that it declares or receives
	RequiresProviders bool
	HasBackend        bool // or a cloud block
}

// TopLevelLabels says how many labels each block of the language has.
var TopLevelLabels = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2,
	"variable": 1, "output": 1, "module": 1, "provider": 1, "check": 1,
	"terraform": 0, "locals": 0, "moved": 0, "import": 0, "removed": 0,
}

// Outline reads the declarations of a file in native or JSON syntax.
func Outline(src []byte, filename string) (Declarations, error) {
	var d Declarations
	body, err := parseEither(src, filename)
	if err != nil {
		return d, err
	}
	for _, block := range blocksOf(body, TopLevelLabels) {
		switch block.Type {
		case "locals":
			for name := range attributesOf(block.Body) {
				d.Addresses = append(d.Addresses, "local."+name)
			}
		case "terraform":
			d.HasBackend = d.HasBackend || len(blocksOf(block.Body, map[string]int{"backend": 1, "cloud": 0})) > 0
			for _, required := range blocksOf(block.Body, map[string]int{"required_providers": 0}) {
				d.RequiresProviders = true
				for _, requirement := range attributesOf(required.Body) {
					d.Addresses = append(d.Addresses, configurationAliases(requirement.Expr)...)
				}
			}
		case "provider":
			if alias := attributesOf(block.Body)["alias"]; alias != nil {
				block.Labels = append(block.Labels, constant(alias.Expr))
			}
			fallthrough
		default:
			d.Addresses = append(d.Addresses, expr.AddressOf(block.Type, block.Labels))
		}
	}
	return d, nil
}

func parseEither(src []byte, filename string) (hcl.Body, error) {
	if !strings.HasSuffix(filename, ".json") {
		return hclfile.ParseBody(src, filename)
	}
	if err := hclfile.CheckJSON(src, filename); err != nil {
		return nil, err
	}
	file, diags := json.Parse(src, filename)
	return file.Body, hclfile.Errors(diags)
}

func blocksOf(body hcl.Body, labels map[string]int) hcl.Blocks {
	schema := &hcl.BodySchema{}
	for name, n := range labels {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: name, LabelNames: make([]string, n)})
	}
	content, _, _ := body.PartialContent(schema) // the engine reports what is malformed
	return content.Blocks
}

func attributesOf(body hcl.Body) hcl.Attributes {
	attributes, _ := body.JustAttributes()
	return attributes
}

func constant(e hcl.Expression) string {
	if v, _ := e.Value(nil); v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
		return v.AsString()
	}
	return ""
}

func configurationAliases(requirement hcl.Expression) []string {
	var addresses []string
	pairs, _ := hcl.ExprMap(requirement)
	for _, pair := range pairs {
		if constant(pair.Key) != "configuration_aliases" {
			continue
		}
		aliases, _ := hcl.ExprList(pair.Value)
		for _, alias := range aliases {
			if traversal, diags := hcl.AbsTraversalForExpr(alias); !diags.HasErrors() {
				address, _ := expr.SplitAddress(traversal)
				addresses = append(addresses, "provider."+address)
			}
		}
	}
	return addresses
}
