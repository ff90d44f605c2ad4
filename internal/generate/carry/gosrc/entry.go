package gosrc

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// An Entry is a statement, a declaration or one of a group of declarations, with
// the comments that belong to it.
type Entry struct {
	Node ast.Node

	// From is the end of the line of what stands before it, and To is the end of
	// its own last line, unless something other than a comment follows there.
	From, To token.Pos
}

// EntryAround returns the innermost entry that holds a node.
func (p *Project) EntryAround(n ast.Node) Entry {
	for {
		siblings, open, closing := p.siblings(n)
		i := slices.Index(siblings, n)
		if i < 0 {
			n = p.Parent(n)
			continue
		}
		if i > 0 {
			open = siblings[i-1].End()
		}
		if i+1 < len(siblings) {
			closing = siblings[i+1].Pos()
		}
		return Entry{Node: n, From: p.LineEnd(open, n.Pos()), To: p.LineEnd(n.End(), closing)}
	}
}

// TopLevel returns the declaration of the file that holds a node.
func (p *Project) TopLevel(n ast.Node) Entry {
	for p.Parent(n) != p.FileAt(n.Pos()).Syntax {
		n = p.Parent(n)
	}
	return p.EntryAround(n)
}

// InFunction reports whether a node lies in the body of a function or a closure.
func (p *Project) InFunction(n ast.Node) bool {
	for ; n != nil; n = p.Parent(n) {
		if _, ok := n.(*ast.BlockStmt); ok {
			return true
		}
	}
	return false
}

// siblings returns the list that a node may be an entry of, and the positions around that list.
func (p *Project) siblings(n ast.Node) (nodes []ast.Node, open, closing token.Pos) {
	switch parent := p.Parent(n).(type) {
	case *ast.File:
		return Nodes(parent.Decls), parent.Name.End(), parent.FileEnd
	case *ast.BlockStmt:
		return Nodes(parent.List), parent.Lbrace + 1, parent.Rbrace
	case *ast.CaseClause:
		return Nodes(parent.Body), parent.Colon + 1, parent.End()
	case *ast.GenDecl:
		if parent.Lparen.IsValid() {
			return Nodes(parent.Specs), parent.Lparen + 1, parent.Rparen
		}
	}
	return nil, token.NoPos, token.NoPos
}

// Nodes returns a list of one kind of node as a list of any kind.
func Nodes[N ast.Node](list []N) []ast.Node {
	nodes := make([]ast.Node, len(list))
	for i, n := range list {
		nodes[i] = n
	}
	return nodes
}

// WithTypes returns the end of an entry, or of the declarations of types and
// methods that follow it at the top level of a file.
func (p *Project) WithTypes(e Entry) token.Pos {
	siblings, _, _ := p.siblings(e.Node)
	last := e.Node
	for _, next := range siblings[slices.Index(siblings, e.Node)+1:] {
		general, isGeneral := next.(*ast.GenDecl)
		function, isFunction := next.(*ast.FuncDecl)
		if isGeneral && general.Tok == token.TYPE || isFunction && function.Recv != nil {
			last = next
		} else {
			break
		}
	}
	return p.EntryAround(last).To
}

// LineEnd returns the first line end between two positions that have no code
// between them. It is from itself if there is none.
func (p *Project) LineEnd(from, to token.Pos) token.Pos {
	trail, _ := SplitGap(p.FileAt(from).Between(from, to))
	return from + token.Pos(len(trail))
}

// SplitGap splits the text between two pieces of code at its first line end
// outside a comment. If there is none, all of it is the rest.
func SplitGap(gap string) (trail, rest string) {
	from := 0
	for _, c := range append(Comments(gap), Comment{Offset: len(gap)}) {
		if i := strings.IndexByte(gap[from:c.Offset], '\n'); i >= 0 {
			return gap[:from+i], gap[from+i:]
		}
		from = c.Offset + len(c.Text)
	}
	return "", gap
}

// A Comment is a comment in some text.
type Comment struct {
	Offset int
	Text   string
}

// Comments returns the comments in a piece of Go.
func Comments(text string) []Comment {
	if !strings.Contains(text, "/") {
		return nil
	}
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	var comments []Comment
	for {
		switch pos, kind, literal := s.Scan(); kind {
		case token.COMMENT:
			comments = append(comments, Comment{file.Offset(pos), literal})
		case token.EOF:
			return comments
		}
	}
}

// WithoutComments returns a piece of Go with a space for each byte of its comments.
func WithoutComments(text string) string {
	for _, c := range Comments(text) {
		text = text[:c.Offset] + strings.Repeat(" ", len(c.Text)) + text[c.Offset+len(c.Text):]
	}
	return text
}

// Tail returns where the comments stand that end the .tf file of a Go file's last
// variable: after that variable and its types, and before the next declaration.
func (p *Project) Tail(f *File) (from, to token.Pos) {
	from = p.LineEnd(f.Syntax.Name.End(), p.firstDecl(f))
	for _, decl := range f.Syntax.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.VAR {
			from = p.WithTypes(p.EntryAround(decl))
		}
	}
	for _, decl := range f.Syntax.Decls {
		if decl.Pos() > from {
			return from, p.startOfDoc(p.EntryAround(decl))
		}
	}
	return from, f.Syntax.FileEnd
}
