package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

// A kind is the type of a generated expression, as HCL spells it.
type kind string

const (
	aString  kind = "string"
	aNumber  kind = "number"
	aBool    kind = "bool"
	aList    kind = "list(string)" // never empty
	aMap     kind = "map(string)"  // always has the key k
	aServer  kind = "object({ name = string, port = optional(number, 80), tags = map(string) })"
	aServers kind = "list(" + aServer + ")" // never empty
)

var kinds = []kind{aString, aNumber, aBool, aList, aMap, aServer, aServers}

// The forms of each kind of expression. In a form, S, N, B, L, M, O and V after
// an @ stand for a term of each kind, @* for any kind, and @T for literal text.
// @( opens a loop over the term that follows, whose variables are @k and @v
// until @). A _ is a gap where lines may end, and a ^ one where they may not.
var (
	literalForms = map[kind][]string{
		aString:  {`"a"`, `"@T"`, `""`, `"12"`, "(<<EOT\nplain `text`\n  $${kept}\nEOT\n)", "(<<-X\n    a\n\n      b\n    X\n)", "(<<EOT\na\r\nb\r\nEOT\n)"},
		aNumber:  {"1", "0", "2.50", "1e3", "007", "12345678901234567890123", "0.1234567890123456789012", "(-4)"},
		aBool:    {"true", "false"},
		aList:    {`["a"]`, `[_"a"_,_"@T",_]`},
		aMap:     {`{ k = "v" }`, `{_"k"^:^"v",_for = "@T"_}`},
		aServer:  {`{ name = "n", port = 1, tags = { k = "v" } }`},
		aServers: {`[{ name = "n", port = 1, tags = { k = "v" } }]`},
	}
	otherForms = map[kind][]string{
		aString: {
			`"x-${@S}"`, `"${@S}"`, `"${_@N_}%${@B}"`, `" ${~@S~} @T"`, `"${"$"}${@S}"`, `"${@S}${""}"`,
			`"%{if @B}y${@S}%{else}n%{endif}"`, `"%{if @B~} y %{~endif}"`, `"%{for @(v@L}${@v},${@S}%{endfor}@)"`,
			"(<<-EOT\n  a ${@S}\n  %{for @(k@M~}\n  ${@k} = ${@v}\n  %{endfor~}@)\n  EOT\n)", "(<<EOT\n${@N}\n%{if @B}\n100%\n%{endif}\nEOT\n)",
			"upper(_@S_)", `format(_"%s-%v",_@S,_@N,_)`, `join(_"-"_,_@L)`, "jsonencode(@*)", "tostring(@N)", `format("%v", [@*]...)`,
			"@L[_0_]", "@M.k", `@M["k"]`, "@O.name", "@V[0].tags.k", "@V.0.name", `lookup(@M, @S, "none")`, "element(@L, 3)",
			"try(_@M.missing,_@S)", `coalesce(@S, "z")`, "(@B ? @N : @S)", "core::lower(@S)",
		},
		aNumber: {
			"(_@N_+_@N_)", "(@N - @N * @N)", "(@N - (@N - @N))", "(@N / 4 % 3)", "(-^@N)", "length(@L)", "max(_@N,_@N_)", "min([@N, 1]...)",
			"@O.port", "(@V[*].port)[0]", `("12" + @N)`, "tonumber(@N)",
		},
		aBool: {
			"(!@B)", "(_@B_&&_@B_||_@B_)", "(@B && (@B || @B))", "(@N <= @N)", "(@S == @S)", "(@* != null)", "(@N > 1 == @B)",
			"can(@M.other)", "contains(@L, @S)", `("true" && @B)`, "alltrue([for @(v@L : @B]@))",
		},
		aList: {
			"[_@S_,_@S_]", "[^@S,_]", "[_for @(v@L :_@S_]@)", "[for @(k@M_:_\"${@k}${@v}\"]@)", `concat([for @(k@L : @S_if_@B]@), ["z"])`,
			"@V[*].name", "@V.*.name", `@V[*].tags["k"]`, "keys(@M)", "values(@M)", "tolist(toset(@L))", "flatten([@L, [@L]])", "sort(@L)", `split(",", @S)`,
			"[for @(v@V : @S]@)", "@S[*]",
		},
		aMap: {
			"{_k^=^@S\n\"a b\" = @S_}", "{ k : @S, null : @S, }", `{ (@S) = @S, k = @S, "${@S}-" = "x" }`, `{ k = "first", k = @S }`,
			"{_for @(k@M :_@k_=>_@S_}@)", "merge(_@M,_@M,_)", `merge(@M, { for @(k@L : "i${@k}" => @S if @B }@))`, "@O.tags", "tomap(@M)",
			`merge(@M, { for key, all in { for @(v@L : @v => @v... }@) : key => all[0] })`, `zipmap(["k"], [@S])`,
		},
		aServer:  {"{_name = @S,_port = @N,_tags = @M_}", "{\ntags = @M\n\nport = @N\nname = @S\n}", "@V[0]", "merge(@O, { name = @S })"},
		aServers: {"[_@O_]", "[@O, @O]", "[for @(v@L : { name = @S, port = @N, tags = @M }]@)", "[for @(k@V : @O]@)", "concat(@V, @V)"},
	}
	// In these, @= is a term of the form's own kind.
	anyKindForms = []string{"(_@B_?_@=_:_@=_)", "(_@=_)", `"${@=}"`, "try(@=, null)", "[@=][0]", "{ x = @= }.x", "(true ? @= : null)"}
)

// awkwardNames are valid in HCL, and collide or mean something else in Go.
var awkwardNames = []string{
	"a", "name", "type", "func", "tf", "synth", "fn", "random", "string", "len", "nil", "init", "main", "Stack", "Call", "Inputs", "each_", "file",
	"a-b", "a_b", "aB", "AB", "_", "_1", "ids", "\u540d\u524d", "caf\u00e9", "Extra", "value", "key", "Defaults",
}

// A generator writes random valid configurations.
type generator struct {
	*rapid.T
	scope []reference // what an expression may refer to
	loops []openLoop

	// sloppy puts terms of the wrong kind here and there. An engine would refuse
	// many of them, but the importer has to keep them.
	sloppy bool
}

type reference struct {
	text string
	kind kind
}

type openLoop struct {
	key, value string
	outer      []reference
}

func (g *generator) oneIn(n int) bool {
	return rapid.Uint32().Draw(g.T, "chance")%uint32(n) == uint32(n-1)
}

func (g *generator) expr(k kind, depth int) string {
	if g.sloppy && g.oneIn(4) {
		k = hcltest.Pick(g.T, kinds...)
	}
	var references []string
	for _, r := range g.scope {
		if r.kind == k {
			references = append(references, r.text)
		}
	}
	switch {
	case depth > 0 && g.oneIn(6):
		return g.expand(strings.ReplaceAll(hcltest.Pick(g.T, anyKindForms...), "@=", "@"+letterOf(k)), depth-1)
	case depth > 0 && !g.oneIn(5):
		return g.expand(hcltest.Pick(g.T, otherForms[k]...), depth-1)
	case len(references) > 0 && !g.oneIn(4):
		slices.Reverse(references) // favour the innermost
		return hcltest.Pick(g.T, append(references, references[0], references[0])...)
	}
	return g.expand(hcltest.Pick(g.T, literalForms[k]...), 0)
}

const kindLetters = "SNBLMOV"

func letterOf(k kind) string { return kindLetters[slices.Index(kinds, k):][:1] }

// expand fills in a form.
func (g *generator) expand(form string, depth int) string {
	var b strings.Builder
	for i := 0; i < len(form); i++ {
		switch {
		case form[i] == '_':
			b.WriteString(g.gap(true))
		case form[i] == '^':
			b.WriteString(g.gap(false))
		case form[i] != '@':
			b.WriteByte(form[i])
		case form[i+1] == '(':
			b.WriteString(g.openLoop(form[i+2] == 'k', kinds[strings.IndexByte(kindLetters, form[i+4])], depth))
			i += len("(k@L")
		default:
			i++
			b.WriteString(g.placeholder(form[i], depth))
		}
	}
	return b.String()
}

func (g *generator) placeholder(letter byte, depth int) string {
	switch letter {
	case 'k':
		return g.loops[len(g.loops)-1].key
	case 'v':
		return g.loops[len(g.loops)-1].value
	case ')':
		g.scope, g.loops = g.loops[len(g.loops)-1].outer, g.loops[:len(g.loops)-1]
		return ""
	case '*':
		return g.expr(hcltest.Pick(g.T, kinds...), depth)
	case 'T':
		return quotedText(hcltest.Text().Draw(g.T, "text"))
	}
	term := g.expr(kinds[strings.IndexByte(kindLetters, letter)], depth)
	if strings.Contains(term, "*") && !strings.HasPrefix(term, "(") || strings.Contains(term, ".0") || g.sloppy && term[0] >= '0' && term[0] <= '9' {
		return "(" + term + ")" // or a step after it would be read otherwise
	}
	return term
}

func quotedText(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) && !strings.ContainsRune(`"\{`, r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return b.String()
}

// openLoop returns "k, v in collection". The variables may shadow anything.
func (g *generator) openLoop(withKey bool, over kind, depth int) string {
	collection := g.expr(over, depth)
	names := append([]string{"v", "v", "k", "x", "var", "local", "each", "count", "module", "path"}, awkwardNames...)
	l := openLoop{key: hcltest.Pick(g.T, names...), value: hcltest.Pick(g.T, names...), outer: g.scope}
	if l.key == l.value {
		l.key += "2"
	}
	g.loops = append(g.loops, l)
	keyKind, valueKind := elementKinds(over)
	if g.bind(l.value, reference{l.value, valueKind}); !withKey {
		return l.value + " in " + collection
	}
	g.bind(l.key, reference{l.key, keyKind})
	return l.key + ", " + l.value + " in " + collection
}

func elementKinds(collection kind) (key, value kind) {
	switch collection {
	case aMap:
		return aString, aString
	case aServers:
		return aNumber, aServer
	}
	return aNumber, aString
}

// bind hides the references that start with a name, and adds new ones.
func (g *generator) bind(name string, references ...reference) {
	hidden := func(r reference) bool { return strings.HasPrefix(r.text+".", name+".") }
	g.scope = append(slices.DeleteFunc(slices.Clone(g.scope), hidden), references...)
}

// gap returns white space and comments.
func (g *generator) gap(mayBreak bool) string {
	text := " "
	for g.oneIn(7) {
		comment := hcltest.Comment().Draw(g.T, "comment")
		switch {
		case mayBreak && g.oneIn(2):
			text += "\n"
		case strings.HasPrefix(comment, "/*"):
			text += comment + " "
		case mayBreak:
			text += comment + "\n"
		}
	}
	return text
}
