package tf_test

import (
	"io"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type endpoint struct {
	Host tf.String `tf:"host"`
	Port tf.Number `tf:"port"`
}

type service struct {
	Name    tf.String `tf:"name"`
	Primary endpoint  `tf:"primary"`
}

// A scope is a stack with a variable of each kind.
type scope struct {
	stack   *synth.Stack
	s       tf.String
	n       tf.Number
	b       tf.Bool
	x       tf.Any
	list    tf.List[endpoint]
	ports   tf.Map[tf.Number]
	service service
}

func newScope() scope {
	v := scope{stack: synth.NewStack(".")}
	file := v.stack.File("variables.tf")
	v.s = synth.Variable(file, "s", synth.VariableArgs[tf.String]{})
	v.n = synth.Variable(file, "n", synth.VariableArgs[tf.Number]{})
	v.b = synth.Variable(file, "b", synth.VariableArgs[tf.Bool]{})
	v.x = synth.Variable(file, "x", synth.VariableArgs[tf.Any]{})
	v.list = synth.Variable(file, "list", synth.VariableArgs[tf.List[endpoint]]{})
	v.ports = synth.Variable(file, "ports", synth.VariableArgs[tf.Map[tf.Number]]{})
	v.service = synth.Variable(file, "service", synth.VariableArgs[service]{})
	return v
}

// text returns the HCL of a value in the default layout.
func (v scope) text(value any) (string, error) {
	synth.Local(v.stack.File("main.tf"), "v", value)
	files, err := synth.Render(v.stack)
	_, text, _ := strings.Cut(string(files["main.tf"]), "  v = ")
	return strings.TrimSuffix(text, "\n}\n"), err
}

// oneLine spells lists and objects as they are when they fit on a line.
func oneLine(text string) string {
	text = regexp.MustCompile(`\n *`).ReplaceAllString(text, "\n")
	text = strings.NewReplacer("[\n", "[", ",\n]", "]", "{\n", "{ ", "\n}", " }", ",\n", ", ", "\n", ", ").Replace(text)
	return strings.Join(strings.Fields(text), " ")
}

// expect checks the HCL of values, but not where its lines break.
func expect(t *testing.T, values map[string]func(v scope) any) {
	t.Helper()
	for want, value := range values {
		v := newScope()
		got, err := v.text(value(v))
		if err != nil || oneLine(got) != want {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	expect(t, map[string]func(scope) any{
		`""`:                         func(scope) any { return tf.Str("") },
		`"$${a} %%{b} \"\\\u0007"`:   func(scope) any { return tf.Str("${a} %{b} \"\\\a") },
		`0`:                          func(scope) any { return tf.Num(0) },
		`18446744073709551615`:       func(scope) any { return tf.Num(uint64(math.MaxUint64)) },
		`0.1`:                        func(scope) any { return tf.Num(float32(0.1)) },
		`-1.500`:                     func(scope) any { return tf.Decimal("-1.500") },
		`[true, false]`:              func(scope) any { return tf.ListOf(tf.True, tf.As[tf.Bool](false)) },
		`null`:                       func(scope) any { return tf.Null[endpoint]() },
		`[]`:                         func(scope) any { return tf.Empty[tf.List[tf.Any]]() },
		`[{}, {}]`:                   func(scope) any { return []any{tf.Empty[tf.Map[tf.Any]](), tf.Empty[endpoint]()} },
		`["a", "b"]`:                 func(scope) any { return tf.Strs("a", "b") },
		`{ "a b" = 1, c = 2 }`:       func(scope) any { return tf.MapOf(map[string]int{"c": 2, "a b": 1}) },
		`{ "for" = 1 }`:              func(scope) any { return tf.Object{"for": 1} },
		`{ (var.s) = 1, a = 2 }`:     func(v scope) any { return tf.Pairs[tf.Number](tf.Pair(v.s, 1), tf.Pair("a", 2)) },
		`convert(null, set(string))`: func(scope) any { return tf.Call[tf.Any]("convert", nil, tf.TypeOf[tf.List[tf.String]](tf.Set)) },
	})
}

func TestOperators(t *testing.T) {
	expect(t, map[string]func(scope) any{
		`var.n + 1 + 2`:                  func(v scope) any { return tf.Add(v.n, 1, 2) },
		`var.n - (1 - var.n)`:            func(v scope) any { return tf.Sub(v.n, tf.Sub(1, v.n)) },
		`(var.n + 1) * 2`:                func(v scope) any { return tf.Mul(tf.Add(v.n, 1), 2) },
		`var.n / 2 + var.x % 3`:          func(v scope) any { return tf.Add(tf.Div(v.n, 2), tf.Mod(v.x, 3)) },
		`-(var.n + 1)`:                   func(v scope) any { return tf.Neg(tf.Add(v.n, 1)) },
		`var.n - -1`:                     func(v scope) any { return tf.Sub(v.n, -1) },
		`var.n < 1 || var.n >= 2`:        func(v scope) any { return tf.Or(tf.Lt(v.n, 1), tf.Ge(v.n, 2)) },
		`var.n <= 1 != var.n > 2`:        func(v scope) any { return tf.NotEq(tf.Le(v.n, 1), tf.Gt(v.n, 2)) },
		`!(var.s == null)`:               func(v scope) any { return tf.Not(tf.Eq(v.s, nil)) },
		`(var.b || var.x) && true`:       func(v scope) any { return tf.And(tf.Or(v.b, v.x), true) },
		`var.b ? var.s : ""`:             func(v scope) any { return tf.If(v.b, v.s, "") },
		`(var.b ? var.b : true) ? 1 : 2`: func(v scope) any { return tf.If(tf.If(v.b, v.b, true), tf.Num(1), 2) },
	})
}

func TestSteps(t *testing.T) {
	host := func(e endpoint) tf.String { return e.Host }
	expect(t, map[string]func(scope) any{
		`var.service.primary.port`:    func(v scope) any { return v.service.Primary.Port },
		`var.list[var.n].host`:        func(v scope) any { return tf.At(v.list, v.n).Host },
		`var.ports["a"]`:              func(v scope) any { return tf.Key(v.ports, "a") },
		`var.x.rules[0][var.s]`:       func(v scope) any { return tf.Get[tf.String](v.x, "rules", 0, v.s) },
		`var.x["a b"]`:                func(v scope) any { return tf.Get[tf.String](v.x, "a b") },
		`var.x.host`:                  func(v scope) any { return tf.As[*endpoint](v.x).Host },
		`var.list[*].host`:            func(v scope) any { return tf.Splat(v.list, host) },
		`(var.list[*].host)[0]`:       func(v scope) any { return tf.At(tf.Splat(v.list, host), 0) },
		`(var.b ? var.x : null).port`: func(v scope) any { return tf.Get[tf.Any](tf.If(v.b, v.x, nil), "port") },
		`var.list[0].host`:            func(scope) any { return tf.Ref[endpoint]("var.list[0]").Host },
		`upper(var.s)`:                func(scope) any { return tf.Raw("upper( var.s )") },
		`(var.n + 1) * 2`:             func(scope) any { return tf.Mul(tf.Raw("var.n + 1"), 2) },
		`[path.module, path.root, path.cwd, terraform.workspace, terraform.applying]`: func(scope) any {
			return []any{tf.PathModule, tf.PathRoot, tf.PathCwd, tf.Workspace, tf.Applying}
		},
	})
}

func TestTemplates(t *testing.T) {
	expect(t, map[string]func(scope) any{
		`"${var.s}:${var.n} 100%"`:              func(v scope) any { return tf.Sprintf("%s:%d 100%%", v.s, v.n) },
		`"a-007-$${b}-${var.s}"`:                func(v scope) any { return tf.Sprintf("%s-%03d-%v-%s", "a", 7, "${b}", v.s) },
		`"${"$"}${var.n}"`:                      func(v scope) any { return tf.Sprintf("$%d", v.n) },
		`"$${a}${var.s}"`:                       func(v scope) any { return tf.Sprintf("%s{a}%s", "$", v.s) },
		`"<a${var.s}>"`:                         func(v scope) any { return tf.Sprintf("<%s>", tf.Sprintf("a%s", v.s)) },
		`var.s`:                                 func(v scope) any { return tf.Sprintf("%s", v.s) },
		`"${var.s}/007/${var.s}/007"`:           func(v scope) any { return tf.Sprintf("%[2]s/%03[1]d/%s/%03[1]d", 7, v.s) },
		`"30s true"`:                            func(scope) any { return tf.Sprintf("%s %t", 30*time.Second, true) },
		`tostring(var.n)`:                       func(v scope) any { return tf.Sprintf("%d", v.n) },
		`["${var.n}"]`:                          func(v scope) any { return tf.ListOf(tf.Interp(v.n)) },
		`"%{if var.b}on%{endif}"`:               func(v scope) any { return tf.TemplateIf(v.b, "on") },
		`"%{if var.b}a%{else}${var.s}%{endif}"`: func(v scope) any { return tf.TemplateIfElse(v.b, "a", v.s) },
		`"%{for item in var.list}${item.host}%{endfor}"`: func(v scope) any {
			return tf.TemplateFor(v.list, func(e endpoint) tf.String { return e.Host })
		},
		`"%{for key, item in var.ports}${key}=${item}%{endfor}"`: func(v scope) any {
			return tf.TemplateFor2(v.ports, func(k tf.String, n tf.Number) tf.String { return tf.Sprintf("%s=%d", k, n) })
		},
	})
}

func TestEditedEmptyStruct(t *testing.T) {
	expect(t, map[string]func(scope) any{
		`{ name = var.s }`: func(v scope) any {
			s := tf.Empty[service]()
			s.Name = v.s
			return s
		},
		`{ primary = { port = var.n } }`: func(v scope) any {
			s := tf.Null[service]()
			s.Primary.Port = v.n
			return s
		},
	})
}

func TestSprintfOfGoValues(t *testing.T) {
	site := &url.URL{Scheme: "https", Host: "example.com"}
	expect(t, map[string]func(scope) any{
		`"https://example.com/${var.s}"`: func(v scope) any { return tf.Sprintf("%s/%s", site, v.s) },
		`"EOF"`:                          func(scope) any { return tf.Sprintf("%v", io.EOF) },
		`"ab 6162"`:                      func(scope) any { return tf.Sprintf("%s %x", []byte("ab"), []byte("ab")) },
		`"7 2"`:                          func(scope) any { return tf.Sprintf("%d %s", priority(7), 2) },
	})
}

func TestLoops(t *testing.T) {
	byHost := func(e endpoint) (tf.String, tf.Number) { return e.Host, e.Port }
	expect(t, map[string]func(scope) any{
		`[for item in var.list : item if item.port > 80]`: func(v scope) any {
			return tf.For(v.list, func(e endpoint) endpoint { return tf.Where(e, tf.Gt(e.Port, 80)) })
		},
		`[for key, item in var.list : key + item.port]`: func(v scope) any {
			return tf.For2(v.list, func(i tf.Number, e endpoint) tf.Number { return tf.Add(i, e.Port) })
		},
		`[for item in ["a"] : upper(item)]`:                 func(scope) any { return tf.For(tf.Strs("a"), fn.Upper[tf.String]) },
		`{ for item in var.list : item.host => item.port }`: func(v scope) any { return tf.ForMap(v.list, byHost) },
		`{ for item in var.x : item.host => item.port... }`: func(v scope) any { return tf.ForGroups(v.x, byHost) },
		`{ for key, item in var.ports : key => item if var.b }`: func(v scope) any {
			return tf.ForMap2(v.ports, func(k tf.String, n tf.Number) (tf.String, tf.Number) { return k, tf.Where(n, v.b) })
		},
		`{ for key, item in var.ports : tostring(item) => key... }`: func(v scope) any {
			return tf.ForGroups2(v.ports, func(k tf.String, n tf.Number) (tf.String, tf.String) { return fn.ToString(n), k })
		},
		`max(1, values(var.ports)...)`: func(v scope) any { return fn.Max(1, tf.Spread(fn.Values(v.ports))) },
		`core::upper(var.s)`:           func(v scope) any { return tf.Call[tf.String]("core::upper", v.s) },
	})
}

func TestGoValues(t *testing.T) {
	type Base struct{ Version string }
	type tagged struct {
		Name    string `json:"name"`
		Empty   string `json:"empty,omitempty"`
		Skipped string `json:"-"`
		Both    int    `tf:"by_tf" json:"by_json"`
	}
	type statement struct {
		Base
		Resource []tf.String
		Unset    tf.String
	}
	expect(t, map[string]func(scope) any{
		`jsonencode({ name = "", by_tf = 0 })`: func(scope) any { return fn.JSONEncode(tagged{Skipped: "a"}) },
		`jsonencode({ Version = "1", Resource = ["${var.s}/*"] })`: func(v scope) any {
			return fn.JSONEncode(&statement{Base: Base{"1"}, Resource: []tf.String{tf.Sprintf("%s/*", v.s)}})
		},
		`jsonencode({ "aws:Tag" = [var.n, null, 1.5], b = {} })`: func(v scope) any {
			return fn.JSONEncode(map[string]any{"b": map[string]int{}, "aws:Tag": []any{v.n, nil, 1.5}})
		},
		`{ "443" = "b", "80" = "a" }`:     func(scope) any { return map[int]string{80: "a", 443: "b"} },
		`{ Version = "1" }`:               func(scope) any { return struct{ *Base }{&Base{"1"}} },
		`"10.0.0.0/8"`:                    func(scope) any { return netip.MustParsePrefix("10.0.0.0/8") },
		`1267650600228229401496703205376`: func(scope) any { return new(big.Int).Lsh(big.NewInt(1), 100) },
		`[[1], [2]]`:                      func(scope) any { return [2][]int{{1}, {2}} },
		`[1]`:                             func(scope) any { return []*int{new(1)} },
	})
}

func TestStructReferences(t *testing.T) {
	expect(t, map[string]func(scope) any{
		`var.service`:         func(v scope) any { return v.service },
		`var.service.primary`: func(v scope) any { return new(v.service.Primary) },
		`{ name = "edited", primary = var.service.primary }`: func(v scope) any {
			v.service.Name = tf.Str("edited")
			return v.service
		},
		`{ name = var.service.name, primary = { host = var.service.primary.host, port = 1 } }`: func(v scope) any {
			v.service.Primary.Port = tf.Num(1)
			return v.service
		},
		`{ name = var.service.name, primary = var.list[0] }`: func(v scope) any {
			v.service.Primary = tf.At(v.list, 0)
			return v.service
		},
		`{ host = var.list[0].host, port = var.list[1].port }`: func(v scope) any {
			return endpoint{Host: tf.At(v.list, 0).Host, Port: tf.At(v.list, 1).Port}
		},
		`{ host = var.service.primary.host }`: func(v scope) any { return endpoint{Host: v.service.Primary.Host} },
		`[{ host = var.s, port = var.service.primary.port }, var.service.primary]`: func(v scope) any {
			edited := v.service.Primary
			edited.Host = v.s
			return tf.ListOf(edited, v.service.Primary)
		},
	})
}

func TestValueIsASnapshot(t *testing.T) {
	expect(t, map[string]func(scope) any{
		`{ a = ["b"] }`: func(scope) any {
			entries := map[string][]string{"a": {"b"}}
			value := tf.MapOf(entries)
			entries["a"][0], entries["later"] = "changed", nil
			return value
		},
	})
}
