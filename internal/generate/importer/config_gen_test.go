package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

// A configuration is the files of a root module and of the module that it calls, by path.
type configuration map[string]string

func (c configuration) String() string {
	var b strings.Builder
	for name, text := range c {
		fmt.Fprintf(&b, "-- %s --\n%s", name, text)
	}
	return b.String()
}

// configurations generates configurations. A pure one is valid and has only
// variables, locals and outputs, so that it can be evaluated as it is.
func configurations(pure bool) *rapid.Generator[configuration] {
	return rapid.Custom(func(t *rapid.T) configuration {
		files := configuration{}
		root := &moduleGenerator{generator: generator{T: t}, pure: pure}
		root.sloppy = !pure && root.oneIn(2)
		if !pure && root.oneIn(2) {
			root.child = &moduleGenerator{generator: generator{T: t}}
			root.child.dir = hcltest.Pick(t, "child", "internal", "main", "type", "tf", "a b", "_x")
			root.child.write(files)
		}
		root.write(files)
		return files
	})
}

// A moduleGenerator writes the blocks of one directory.
type moduleGenerator struct {
	generator
	dir             string
	pure            bool
	child           *moduleGenerator
	taken           []string
	inputs, outputs []reference
	resources       []string
}

func (m *moduleGenerator) write(files configuration) {
	blocks := []func() string{m.variable, m.locals, m.output, m.locals}
	if !m.pure {
		blocks = append(blocks, m.typedResource, m.untypedResource, m.call, m.typedResource, m.other)
	}
	for range rapid.IntRange(1, 10).Draw(m.T, "blocks") {
		name := path.Join(m.dir, hcltest.Pick(m.T, "main.tf", "main.tf", "_a.tf", "vm_windows.tf", "stack.tf"))
		block := hcltest.Pick(m.T, blocks...)()
		if m.oneIn(2) { // a block may come before what it refers to
			files[name] = m.lines(block) + files[name]
		} else {
			files[name] += m.lines(block)
		}
	}
}

// lines puts each item on a line of its own, with gaps around it.
func (m *moduleGenerator) lines(items ...string) string {
	text := ""
	for _, item := range items {
		if item != "" {
			text += m.gap(true) + item + m.gap(true) + hcltest.Pick(m.T, "\n", "\n", "\n\n")
		}
	}
	return text
}

func (m *moduleGenerator) block(header string, items ...string) string {
	if len(items) == 1 && !strings.ContainsAny(items[0], "{<") && m.oneIn(3) {
		return header + " { " + items[0] + " }"
	}
	if m.oneIn(3) {
		items = rapid.Permutation(items).Draw(m.T, "order")
	}
	return header + m.gap(false) + "{" + m.gap(true) + "\n" + m.lines(items...) + m.gap(true) + "}"
}

func (m *moduleGenerator) set(name string, k kind) string {
	value := m.expr(k, hcltest.Pick(m.T, 0, 1, 1, 2, 3))
	if inner, ok := strings.CutPrefix(value, "(<<"); ok && strings.HasSuffix(inner, "\n)") && strings.Count(inner, "<<") == 0 {
		value = "<<" + strings.TrimSuffix(inner, ")")
	}
	return name + m.gap(false) + "=" + m.gap(false) + value
}

func (m *moduleGenerator) maybe(item func() string) string {
	if m.oneIn(3) {
		return item()
	}
	return ""
}

func (m *moduleGenerator) name(namespace string) string {
	name := hcltest.Pick(m.T, awkwardNames...)
	for name == "_" && namespace == "var" || slices.Contains(m.taken, namespace+"."+name) {
		name += "2"
	}
	m.taken = append(m.taken, namespace+"."+name)
	return name
}

func (m *moduleGenerator) condition(keyword, subject string) string {
	return m.block(keyword, "condition = "+m.expr(aBool, 1)+" || "+subject+" != null", `error_message = "No."`)
}

func (m *moduleGenerator) variable() string {
	name, k := m.name("var"), hcltest.Pick(m.T, kinds...)
	items := []string{"default = " + m.expand(hcltest.Pick(m.T, literalForms[k]...), 0)}
	if !m.oneIn(5) {
		typ := strings.NewReplacer("({ ", "({_", ", p", ",_p", ", t", "_\nt", " })", "_})").Replace(string(k))
		items = append(items, "type = "+hcltest.Pick(m.T, string(k), m.expand(typ, 0), "any"))
	}
	if m.oneIn(3) {
		items = append(items, m.expand(`description = "@T"`, 0))
	}
	if m.oneIn(4) {
		items = append(items, m.block("validation", "condition = var."+name+" != null", `error_message = "No."`))
	}
	m.scope, m.inputs = append(m.scope, reference{"var." + name, k}), append(m.inputs, reference{name, k})
	return m.block(fmt.Sprintf("variable %q", name), items...)
}

func (m *moduleGenerator) locals() string {
	var items []string
	for range hcltest.Pick(m.T, 1, 2, 3) {
		name, k := m.name("local"), hcltest.Pick(m.T, kinds...)
		items = append(items, m.set(name, k))
		m.scope = append(m.scope, reference{"local." + name, k})
	}
	return "locals {\n" + m.lines(items...) + "}"
}

func (m *moduleGenerator) output() string {
	name, k := m.name("output"), hcltest.Pick(m.T, kinds...)
	m.outputs = append(m.outputs, reference{name, k})
	return m.block(fmt.Sprintf("output %q", name), m.set("value", k), m.maybe(m.dependsOn))
}

func (m *moduleGenerator) dependsOn() string {
	if len(m.resources) == 0 {
		return ""
	}
	return "depends_on = [" + m.gap(true) + hcltest.Pick(m.T, m.resources...) + m.gap(true) + "]"
}

// repeated writes a block that may have count or for_each, and brings its attributes into scope.
func (m *moduleGenerator) repeated(header, address string, body func() []string, attributes ...reference) string {
	outer, instance, first := m.scope, address, ""
	switch {
	case m.oneIn(4):
		first, instance = "count = "+m.expr(aBool, 1)+" ? 1 : 2", address+"[0]"
		m.bind("count", reference{"count.index", aNumber})
	case m.oneIn(3):
		first, instance = m.set("for_each", aMap), address+`["k"]`
		m.bind("each", reference{"each.key", aString}, reference{"each.value", aString})
	}
	text := m.block(header, append([]string{first}, append(body(), m.maybe(m.dependsOn))...)...)
	m.scope, m.resources = slices.Clip(outer), append(m.resources, address)
	for _, attribute := range attributes {
		m.scope = append(m.scope, reference{instance + "." + attribute.text, attribute.kind})
	}
	return text
}

func (m *moduleGenerator) resource(typ string, body func() []string, attributes ...reference) string {
	name := m.name(typ)
	return m.repeated(fmt.Sprintf("resource %q %q", typ, name), typ+"."+name, func() []string {
		return append(body(), m.maybe(m.lifecycle), m.maybe(m.provisioner))
	}, append(attributes, reference{"id", aString})...)
}

func (m *moduleGenerator) lifecycle() string {
	return m.block("lifecycle", hcltest.Pick(m.T, "create_before_destroy = true", "ignore_changes = all", "ignore_changes = [id]"),
		m.maybe(func() string { return m.condition("postcondition", "self.id") }))
}

func (m *moduleGenerator) provisioner() string {
	return m.block(`provisioner "local-exec"`, m.set("command", aString), m.maybe(func() string { return "on_failure = continue" }))
}

func (m *moduleGenerator) typedResource() string {
	switch hcltest.Pick(m.T, 0, 1, 2, 3) {
	case 1:
		return m.resource("random_shuffle", func() []string { return []string{m.set("input", aList)} }, reference{"result", aList})
	case 2:
		k := hcltest.Pick(m.T, kinds...)
		return m.resource("terraform_data", func() []string { return []string{m.set("input", k)} }, reference{"output", k})
	case 3:
		return m.resource("tls_cert_request", func() []string {
			subject := func() []string { return []string{m.set("common_name", aString), m.set("street_address", aList)} }
			return []string{m.set("private_key_pem", aString), m.nested("subject", subject)}
		}, reference{"subject[0].common_name", aString})
	}
	return m.resource("random_string", func() []string {
		return []string{m.set("length", aNumber), m.set("special", aBool), m.set("keepers", aMap)}
	}, reference{"length", aNumber}, reference{"keepers", aMap}, reference{"special", aBool})
}

// untypedResource is of a provider that has no schema.
func (m *moduleGenerator) untypedResource() string {
	k := hcltest.Pick(m.T, kinds...)
	leaf := func() []string { return []string{m.set("any", hcltest.Pick(m.T, kinds...))} }
	inner := func() []string { return append(leaf(), m.maybe(func() string { return m.nested("rule", leaf) })) }
	return m.resource("acme_thing", func() []string {
		return []string{m.set("setting", k), m.nested("rule", inner), m.maybe(func() string { return m.nested("rule", inner) })}
	}, reference{"setting", k})
}

// nested returns a static or a dynamic block.
func (m *moduleGenerator) nested(name string, body func() []string) string {
	if !m.oneIn(2) {
		return m.block(name, body()...)
	}
	over := hcltest.Pick(m.T, aList, aMap, aServers)
	outer, iterator, items := m.scope, name, []string{m.set("for_each", over)}
	if m.oneIn(2) {
		iterator = hcltest.Pick(m.T, append([]string{"each", "var", name}, awkwardNames...)...)
		items = append(items, "iterator = "+iterator)
	}
	key, value := elementKinds(over)
	m.bind(iterator, reference{iterator + ".key", key}, reference{iterator + ".value", value})
	items, m.scope = append(items, m.block("content", body()...)), outer
	return m.block(fmt.Sprintf("dynamic %q", name), items...)
}

func (m *moduleGenerator) call() string {
	if m.child == nil {
		return m.output()
	}
	name := m.name("module")
	return m.repeated(fmt.Sprintf("module %q", name), "module."+name, func() []string {
		items := []string{fmt.Sprintf("source = %q", "./"+m.child.dir)}
		for _, input := range m.child.inputs {
			items = append(items, m.set(input.text, input.kind))
		}
		return items
	}, m.child.outputs...)
}

func (m *moduleGenerator) other() string {
	switch hcltest.Pick(m.T, 0, 1, 2) {
	case 1:
		return m.block(fmt.Sprintf("check %q", m.name("check")), m.condition("assert", "path.module"))
	case 2:
		return m.block("moved", "from = random_pet."+m.name("random_pet"), "to = random_pet."+m.name("random_pet")+"[0]")
	}
	return m.block("terraform", `required_version = ">= 1.0"`)
}
