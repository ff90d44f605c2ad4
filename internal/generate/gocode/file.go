package gocode

import (
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// A File is a Go file.
type File struct {
	Head          string // comments before the package clause
	Package, Path string
	ImportName    func(importPath string) string
	Slashes       bool          // most of its HCL comments start with //
	Style         *layout.Style // nil chooses the one that needs the fewest hints
	Decls         []Decl
	End           hclwrite.Gap
}

// A Decl is a top-level declaration.
type Decl struct {
	Before hclwrite.Gap // in HCL, since the declaration before it
	Code   Code
	Extra  []Code // declarations that follow it and have no like in HCL
}

// Bytes returns the formatted file.
func (f *File) Bytes() ([]byte, error) {
	imports := map[string]string{}
	p := &printer{style: f.commonStyle(), qualify: func(importPath string) string {
		if importPath == f.Path {
			return ""
		}
		if imports[importPath] == "" {
			imports[importPath] = f.ImportName(importPath)
		}
		return imports[importPath]
	}}
	if words := p.style.Words(layout.Default); len(words) > 0 {
		p.write("//" + layout.HintPrefix + layout.HintStyle + " " + strings.Join(words, " ") + "\n\n")
	}
	for i, decl := range f.Decls {
		p.print(decl.Code)
		next, last := f.End, i+1 == len(f.Decls)
		if !last {
			next = f.Decls[i+1].Before
		}
		trailing, rest := next.Split()
		if end := slices.IndexFunc(trailing, func(c string) bool { return p.breaksInGo(hclwrite.Gap{c}) }); end >= 0 && end+1 < len(trailing) {
			trailing, rest = trailing[:end+1], slices.Concat(hclwrite.LineBreak, trailing[end+1:], rest) // the Go line has ended
		}
		p.gap(trailing.Then(hclwrite.LineBreak), gapOptions{})
		for _, extra := range decl.Extra {
			p.write("\n")
			p.print(extra)
			p.write("\n")
		}
		p.write(p.between(rest, last))
	}
	src := f.Head + "package " + f.Package + "\n\n" + importBlock(imports, f.Path) + p.out.String()
	formatted, err := format.Source([]byte(src))
	if err != nil {
		return nil, fmt.Errorf("tfgo wrote invalid Go, which is a bug in tfgo: %w", err)
	}
	return formatted, nil
}

var trailingSpace = regexp.MustCompile(`(?m)[ \t]+$`)

// between returns the lines between two top-level declarations, in a form that
// gofmt leaves alone. It would rewrite some doc comments and block comments.
func (p *printer) between(g hclwrite.Gap, last bool) string {
	if !g.HasComment() && (last || len(g) == 0 || len(g) == len(hclwrite.BlankLine)) {
		return "\n"
	}
	start := ""
	if len(g) < 2 || g[1] != hclwrite.Newline {
		start, g = "\n"+tightHint+"\n", hclwrite.LineBreak.Then(g)
	}
	if last {
		g = layout.TrimEnd(g)
	}
	if g[len(g)-1] != hclwrite.Newline {
		g = g.Then(hclwrite.LineBreak)
	}
	next, detach := "var b int\n", tightHint+"\n\n"
	if last {
		next, detach = "", "\n"+blankHint+"\n"
	} else if g[len(g)-2] == hclwrite.Newline {
		detach = "" // a blank line does that already, and has to stay
	}
	var text string
	for _, keepBlocks := range []bool{true, false} {
		lines := &printer{style: p.style}
		lines.gap(g, gapOptions{blocks: keepBlocks})
		for _, end := range []string{"", detach} {
			text = start + trailingSpace.ReplaceAllString(lines.out.String()[1:], "") + end
			probe := "package p\n\nvar a int\n" + text + next
			if formatted, err := format.Source([]byte(probe)); err == nil && string(formatted) == probe {
				return text
			}
		}
	}
	return text
}

// importBlock lists the library's packages, and then those of the file's own module.
func importBlock(imports map[string]string, own string) string {
	var library, local []string
	module, _, _ := strings.Cut(own, "/")
	for _, importPath := range slices.Sorted(maps.Keys(imports)) {
		line := strconv.Quote(importPath)
		if imports[importPath] != path.Base(importPath) {
			line = imports[importPath] + " " + line
		}
		if strings.HasPrefix(importPath, module+"/") {
			local = append(local, line)
		} else {
			library = append(library, line)
		}
	}
	if len(imports) <= 1 {
		return strings.Repeat("import "+strings.Join(slices.Concat(library, local), "")+"\n\n", len(imports))
	}
	return "import (\n" + strings.Join(library, "\n") + "\n\n" + strings.Join(local, "\n") + "\n)\n\n"
}
