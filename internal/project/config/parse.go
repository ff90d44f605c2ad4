package config

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A parser collects every mistake in one tfgo.hcl.
type parser struct {
	problems []problem
	declared map[string]int // block type and label -> line
}

type problem struct {
	at   hcl.Range
	text string
}

func parse(src []byte, filename string) (*Config, error) {
	body, err := hclfile.ParseBody(src, filename)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(body); err != nil {
		return nil, err
	}

	p := &parser{declared: map[string]int{}}
	p.allow(body, "format", "output", "engine")
	c := &Config{Output: cmp.Or(p.text(body, "output"), ".."), Engine: p.text(body, "engine")}
	if path.IsAbs(c.Output) || filepath.IsAbs(c.Output) {
		p.fail(body.Attributes["output"].SrcRange, `output is an absolute path; make it relative to this file, such as ".."`)
	}
	for _, block := range body.Blocks {
		switch block.Type {
		case "provider":
			p.allow(block.Body, "source", "version", "resources")
			c.Providers = append(c.Providers, Provider{
				Package:   p.header(block),
				Source:    p.source(block),
				Version:   p.text(block.Body, "version"),
				Resources: p.texts(block.Body, "resources"),
			})
		case "module":
			p.allow(block.Body, "source", "version")
			c.Modules = append(c.Modules, Module{
				Package: p.header(block),
				Source:  p.source(block),
				Version: p.text(block.Body, "version"),
			})
		default:
			p.fail(block.TypeRange, "unknown block %q; the blocks are provider and module", block.Type)
		}
	}
	return c, p.err()
}

// checkFormat comes before other checks, since a newer format may have anything.
func checkFormat(body *hclsyntax.Body) error {
	attr := body.Attributes["format"]
	if attr == nil {
		return nil
	}
	var p parser
	value, diags := attr.Expr.Value(nil)
	switch current := cty.NumberIntVal(Format); {
	case value.RawEquals(current):
	case !diags.HasErrors() && value.Type() == cty.Number && !value.IsNull() && value.GreaterThan(current).True():
		p.fail(attr.SrcRange, "the project has a newer format than this tfgo reads (%d); upgrade tfgo", Format)
	default:
		p.fail(attr.SrcRange, "unknown format; write format = %d", Format)
	}
	return p.err()
}

// header checks the form of a block and returns its label, a package name.
func (p *parser) header(block *hclsyntax.Block) string {
	for _, nested := range block.Body.Blocks {
		p.fail(nested.TypeRange, "a %s block holds no blocks; remove %q", block.Type, nested.Type)
	}
	if len(block.Labels) != 1 {
		p.fail(block.TypeRange, `a %[1]s block takes one label, its Go package; write %[1]s "name" {`, block.Type)
		return ""
	}
	name := block.Labels[0]
	if valid := naming.Package(name); valid != name {
		p.fail(block.TypeRange, "%q cannot name a Go package; use %q", name, valid)
	}
	key := block.Type + " " + name
	if line, ok := p.declared[key]; ok {
		p.fail(block.TypeRange, "%s %q is already on line %d; remove or rename one", block.Type, name, line)
	}
	p.declared[key] = block.TypeRange.Start.Line
	return name
}

func (p *parser) source(block *hclsyntax.Block) string {
	if block.Body.Attributes["source"] == nil {
		p.fail(block.TypeRange, `the %s has no source; add source = "..."`, block.Type)
	}
	return p.text(block.Body, "source")
}

func (p *parser) allow(body *hclsyntax.Body, names ...string) {
	for name, attr := range body.Attributes {
		if !slices.Contains(names, name) {
			p.fail(attr.NameRange, "unknown setting %q; the settings here are %s", name, strings.Join(names, ", "))
		}
	}
}

func (p *parser) text(body *hclsyntax.Body, name string) string {
	attr := body.Attributes[name]
	if attr == nil {
		return ""
	}
	text := constant(attr.Expr)
	if text == "" {
		p.fail(attr.SrcRange, `%[1]s must be text that is not empty; write %[1]s = "..."`, name)
	}
	return text
}

func (p *parser) texts(body *hclsyntax.Body, name string) []string {
	attr := body.Attributes[name]
	if attr == nil {
		return nil
	}
	items, diags := hcl.ExprList(attr.Expr)
	var texts []string
	for _, item := range items {
		texts = append(texts, constant(item))
	}
	if diags.HasErrors() || slices.Contains(texts, "") {
		p.fail(attr.SrcRange, `%[1]s must be a list of names; write %[1]s = ["...", "..."]`, name)
	}
	return texts
}

// constant returns the value of a constant string, or else "".
func constant(expr hcl.Expression) string {
	value, diags := expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String || value.IsNull() {
		return ""
	}
	return value.AsString()
}

func (p *parser) fail(at hcl.Range, format string, args ...any) {
	p.problems = append(p.problems, problem{at, fmt.Sprintf(format, args...)})
}

func (p *parser) err() error {
	slices.SortStableFunc(p.problems, func(a, b problem) int { return a.at.Start.Byte - b.at.Start.Byte })
	var errs []error
	for _, problem := range p.problems {
		errs = append(errs, fmt.Errorf("%s:%d: %s", problem.at.Filename, problem.at.Start.Line, problem.text))
	}
	return errors.Join(errs...)
}
