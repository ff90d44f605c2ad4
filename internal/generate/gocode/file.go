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
	NoHints       bool          // what only a hint could say of the layout is left out
	Decls         []Decl
	End           hclwrite.Gap // after the line of the last declaration
	Func          *Function    // if set, the Decls are its statements
}

// A Decl is a top-level declaration, or a statement of a Function.
type Decl struct {
	Lead  hclwrite.Gap // in HCL, from the end of the line before
	Hint  string       // the text of a hint to write before the Lead's comments, or ""
	Code  Code
	Trail hclwrite.Gap // the comments that end its last line
	Extra []Code       // declarations that follow it and have no like in HCL
}

// A Function is the Go around the declarations of a File.
type Function struct {
	Head     Code // up to the opening brace
	Prologue Code // statements before the declarations, or nil
	Epilogue Code // statements after them, and the closing brace
}

// Bytes returns the formatted file.
func (f *File) Bytes() ([]byte, error) {
	imports := map[string]string{}
	p := &printer{style: f.commonStyle(), noHints: f.NoHints, qualify: func(importPath string) string {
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
	if f.Func != nil {
		p.statements(f)
	} else {
		p.declarations(f)
	}
	src := f.Head + "package " + f.Package + "\n\n" + importBlock(imports, f.Path) + p.out.String()
	formatted, err := format.Source([]byte(src))
	if err != nil {
		return nil, fmt.Errorf("tfgo wrote invalid Go, which is a bug in tfgo: %w", err)
	}
	return formatted, nil
}

// next returns what stands before declaration i, or before the end of the file.
func (f *File) next(i int) Decl {
	if i == len(f.Decls) {
		return Decl{Lead: f.End}
	}
	return f.Decls[i]
}

// endLine writes the comments that end the line of a declaration. It returns the
// gap that follows, with those that Go could not have on that line.
func (p *printer) endLine(trail, lead hclwrite.Gap) hclwrite.Gap {
	end := slices.IndexFunc(trail, func(c string) bool { return p.breaksInGo(hclwrite.Gap{c}) })
	if end >= 0 && end+1 < len(trail) {
		lead = slices.Concat(hclwrite.LineBreak, trail[end+1:], lead)
		trail = trail[:end+1]
	}
	p.gap(trail.Then(hclwrite.LineBreak), gapOptions{})
	return lead
}

func (p *printer) declarations(f *File) {
	for i, decl := range f.Decls {
		p.print(decl.Code)
		next := f.next(i + 1)
		lead := p.endLine(decl.Trail, next.Lead)
		for _, extra := range decl.Extra {
			p.write("\n")
			p.print(extra)
			p.write("\n")
		}
		if next.Hint != "" {
			p.write("\n//" + layout.HintPrefix + next.Hint + "\n")
		}
		p.write(p.between(lead, i+1 == len(f.Decls)))
	}
}

// statements writes the declarations inside a function, where gofmt leaves comments as they are.
func (p *printer) statements(f *File) {
	p.print(f.Func.Head)
	p.print(f.Func.Prologue)
	p.indent = 1
	p.newline()
	lead := f.next(0).Lead
	for i, decl := range f.Decls {
		if len(lead) < 2 || lead[1] != hclwrite.Newline {
			lead = hclwrite.LineBreak.Then(lead)
			if !p.noHints {
				p.write(tightHint)
				p.newline()
			}
		}
		if i == 0 && f.Func.Prologue == nil {
			lead = lead[1:] // synthesis adds the blank line before a block
		}
		p.gap(lead[1:], gapOptions{})
		if lead[len(lead)-1] != hclwrite.Newline {
			p.newline()
		}
		p.print(decl.Code)
		lead = p.endLine(decl.Trail, f.next(i+1).Lead)
	}
	if lead.HasComment() {
		p.gap(layout.TrimEnd(lead[1:]).Then(hclwrite.LineBreak), gapOptions{})
		p.write("//" + layout.HintPrefix + layout.HintEnd)
		p.newline()
	}
	p.print(f.Func.Epilogue)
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
		g = hclwrite.LineBreak.Then(g)
		if !p.noHints {
			start = "\n" + tightHint + "\n"
		}
	}
	if last {
		g = layout.TrimEnd(g)
	}
	if g[len(g)-1] != hclwrite.Newline {
		g = g.Then(hclwrite.LineBreak)
	}
	next, detach := "var b int\n", tightHint+"\n\n"
	if last {
		next = ""
		detach = "\n" + blankHint + "\n"
	} else if g[len(g)-2] == hclwrite.Newline {
		detach = "" // a blank line does that already, and has to stay
	}
	if p.noHints && detach != "" && !speaksToScanner(g) {
		detach = "\n"
	}
	var text string
	for _, keepBlocks := range []bool{true, false} {
		lines := &printer{style: p.style, noHints: p.noHints}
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

var scannerWord = regexp.MustCompile(`(?i)ignore|skip|nosec|nosemgrep`)

// speaksToScanner reports whether a gap may hold a comment for a tool such as
// checkov or tflint, which has to stay on the line before its block.
func speaksToScanner(g hclwrite.Gap) bool { return slices.ContainsFunc(g, scannerWord.MatchString) }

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
