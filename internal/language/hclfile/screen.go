package hclfile

import (
	"bytes"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A construct is the kind of thing that the screener is inside.
type construct uint8

const (
	inBody       construct = iota // a file, block or object, where a line break ends an expression
	inExpression                  // brackets, an interpolation or a for expression
	inDirective                   // %{ }
	inString
	inHeredoc
	inTemplate // a template with no delimiters
)

// A frame is one construct that is open.
type frame struct {
	construct  construct
	start      int    // offset of its opening
	closer     byte   // the bracket that ends it
	marker     []byte // the word that ends a heredoc
	sawWord    bool   // its first word, which may be a keyword, has passed
	chain      int    // operators since the last separator
	pieces     int    // of a template: lines, "$" and "%"
	directives int    // of a template: "if" and "for" that are open
}

// A screener measures how deep HCL's parser would recurse, without recursion
// and without the lexer, which needs a hundred bytes for each token. It stops
// at the first bracket or quote that does not pair up, because it cannot tell
// how the parser would recover from there.
type screener struct {
	src      []byte
	filename string
	at       int
	frames   []frame
	depth    int // open frames and directives
	chain    int // the sum of the frames' chains
}

// screen refuses text that is unsafe or pointless to parse.
func screen(src []byte, filename string, outermost construct) error {
	if err := checkText(src, filename); err != nil {
		return err
	}
	s := screener{src: bytes.TrimPrefix(src, byteOrderMark), filename: filename, frames: []frame{{construct: outermost}}}
	for s.at < len(s.src) {
		if err := s.step(); err != nil {
			return err
		}
	}
	if top := s.top(); top.construct == inHeredoc {
		fix := fmt.Sprintf("end it with %s on a line of its own, followed by a line break", top.marker)
		return s.errorAt(top.start, "the heredoc is not closed", fix)
	}
	return nil
}

// step moves over one token or run of text, and checks the limits.
func (s *screener) step() error {
	start := s.at
	scan := s.code
	if s.top().construct >= inString {
		scan = s.text
	}
	if err := scan(); err != nil {
		return err
	}
	switch top := s.top(); {
	case s.depth > MaxNesting:
		return tooDeep(s.src, s.filename, start)
	case s.chain > MaxChain:
		what := fmt.Sprintf("the expression chains more than the limit of %d operators", MaxChain)
		return s.errorAt(start, what, "move parts of it into locals")
	case top.pieces > MaxPieces:
		what := fmt.Sprintf(`the string holds more than the limit of %d lines, "$" and "%%"`, MaxPieces)
		return s.errorAt(top.start, what, "move the text into a file, and read it with file or templatefile")
	}
	return nil
}

// code moves over one token outside any template.
func (s *screener) code() error {
	start := s.at
	top := s.top()
	s.at++
	switch c := s.src[start]; c {
	case '\n':
		s.endLine()
	case ',':
		s.endChain()
	case '#':
		s.skipLineComment()
	case '/':
		return s.slash()
	case '"':
		s.push(frame{construct: inString, start: start})
	case '{':
		s.push(frame{construct: inBody, start: start, closer: '}'})
	case '(':
		s.push(frame{construct: inExpression, start: start, closer: ')'})
	case '[':
		s.link()
		s.push(frame{construct: inExpression, start: start, closer: ']'})
	case '}', ')', ']':
		if c != top.closer {
			return s.unpaired(start)
		}
		s.pop()
	case '\\':
		return s.errorAt(start, "a backslash outside a string", `remove it; quotes inside ${ } need no escape`)
	case '<', '>', '=', '|':
		if c != '<' || !s.openHeredoc() {
			s.link()
		}
		return checkMergeMarker(s.src, s.filename, start)
	case '!', '-', '+', '*', '%', '?', '&', '.':
		s.link()
		if c == '.' && start > 0 && isDigit(s.src[start-1]) {
			return s.exponent()
		}
	default:
		if isDigit(c) {
			return s.exponent()
		}
		if startsWord(c) {
			s.at = s.wordEnd(start)
			s.word(s.src[start:s.at])
		}
	}
	return nil
}

// word notes the keywords that change how the enclosing construct nests.
func (s *screener) word(word []byte) {
	top := s.top()
	if top.sawWord || len(s.frames) == 1 {
		return
	}
	top.sawWord = true
	template := &s.frames[len(s.frames)-2]
	switch keyword := string(word); {
	case top.construct == inBody && keyword == "for" && !s.assignmentFollows():
		top.construct = inExpression
	case top.construct == inDirective && (keyword == "if" || keyword == "for"):
		template.directives++
		s.depth++
	case top.construct == inDirective && (keyword == "endif" || keyword == "endfor") && template.directives > 0:
		template.directives--
		s.depth--
	}
}

// assignmentFollows tells an argument named "for" from a for expression.
func (s *screener) assignmentFollows() bool {
	return bytes.HasPrefix(bytes.TrimLeft(s.src[s.at:], " \t"), []byte("="))
}

// slash moves over a comment or a division.
func (s *screener) slash() error {
	switch {
	case s.skip("/"):
		s.skipLineComment()
	case s.skip("*"):
		length := bytes.Index(s.src[s.at:], []byte("*/"))
		if length < 0 {
			return s.errorAt(s.at, "the comment is not closed", "end it with */")
		}
		s.at += length + len("*/")
	default:
		s.link()
	}
	return nil
}

// exponent moves over the "e" of a number, if that comes next. Taken for the start
// of a word, it would hide the minus signs of 1e1-1e1.
func (s *screener) exponent() error {
	if !s.skip("e") && !s.skip("E") {
		return nil
	}
	start := s.at
	if start < len(s.src) && (s.src[start] == '+' || s.src[start] == '-') {
		start++
	}
	end := start
	for end < len(s.src) && isDigit(s.src[end]) {
		end++
	}
	if len(bytes.TrimLeft(s.src[start:end], "0")) > MaxExponentDigits {
		what := fmt.Sprintf("the number's exponent is longer than the limit of %d digits", MaxExponentDigits)
		return s.errorAt(start, what, "if it is text, put it in quotes")
	}
	return nil
}

func (s *screener) skipLineComment() {
	line, _, _ := bytes.Cut(s.src[s.at:], []byte("\n"))
	s.at += len(line)
}

// openHeredoc moves over the rest of "<<EOT\n", if that is what the "<" just read begins.
func (s *screener) openHeredoc() bool {
	start := s.at - 1
	if s.skip("<-") || s.skip("<") {
		marker := s.src[s.at:s.wordEnd(s.at)]
		s.at += len(marker)
		if (s.skip("\n") || s.skip("\r\n")) && hclsyntax.ValidIdentifier(string(marker)) {
			s.push(frame{construct: inHeredoc, start: start, marker: marker})
			return true
		}
	}
	s.at = start + 1
	return false
}

// text moves over literal text of a template, and the character that ends it.
func (s *screener) text() error {
	top := s.top()
	if top.construct == inHeredoc && s.src[s.at-1] == '\n' {
		line, _, _ := bytes.Cut(s.src[s.at:], []byte("\n"))
		if s.at+len(line) < len(s.src) && bytes.Equal(bytes.TrimSpace(line), top.marker) {
			s.at += len(line)
			s.pop()
			return nil
		}
	}
	for s.at < len(s.src) {
		c := s.src[s.at]
		s.at++
		switch {
		case c == '$' || c == '%':
			top.pieces++
			s.openSequence(c)
			return nil
		case c == '\n' && top.construct == inString:
			return s.errorAt(top.start, "the string is not closed on its line", `add the closing quote, or use \n or a heredoc for several lines`)
		case c == '\n':
			top.pieces++
			return nil
		case c == '\\' && top.construct == inString && s.at < len(s.src) && s.src[s.at] != '\n':
			s.at++
		case c == '"' && top.construct == inString:
			s.pop()
			return nil
		}
	}
	return nil
}

// openSequence moves into "${" or "%{", or over their escapes, given the first character.
func (s *screener) openSequence(sign byte) {
	if s.skip(string(sign)+"{") || !s.skip("{") {
		return
	}
	sequence := frame{construct: inExpression, start: s.at - 1, closer: '}'}
	if sign == '%' {
		sequence.construct = inDirective
	}
	s.push(sequence)
}

func (s *screener) unpaired(offset int) error {
	what := fmt.Sprintf("unexpected %c", s.src[offset])
	if len(s.frames) == 1 {
		return s.errorAt(offset, what, "remove it, or add the bracket that it closes")
	}
	top := s.top()
	fix := fmt.Sprintf("first close the %c of line %d with %c", s.src[top.start], lineAt(s.src, top.start), top.closer)
	return s.errorAt(offset, what, fix)
}

func (s *screener) top() *frame { return &s.frames[len(s.frames)-1] }

func (s *screener) push(f frame) {
	s.frames = append(s.frames, f)
	s.depth++
}

func (s *screener) pop() {
	s.endChain()
	s.depth -= 1 + s.top().directives
	s.frames = s.frames[:len(s.frames)-1]
}

// link counts an operator, which may deepen the tree by one.
func (s *screener) link() {
	s.top().chain++
	s.chain++
}

func (s *screener) endChain() {
	s.chain -= s.top().chain
	s.top().chain = 0
}

func (s *screener) endLine() {
	if s.top().construct == inBody {
		s.endChain()
	}
}

// skip moves over the prefix, if it comes next.
func (s *screener) skip(prefix string) bool {
	end := s.at + len(prefix)
	found := end <= len(s.src) && string(s.src[s.at:end]) == prefix
	if found {
		s.at = end
	}
	return found
}

func (s *screener) wordEnd(at int) int {
	for at < len(s.src) && (startsWord(s.src[at]) || s.src[at] == '-' || isDigit(s.src[at])) {
		at++
	}
	return at
}

func startsWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c >= 0x80
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (s *screener) errorAt(offset int, what, fix string) error {
	return errorAt(s.src, s.filename, offset, what, fix)
}
