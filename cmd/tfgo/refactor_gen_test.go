package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A design is some families of resources, and one way to lay them out. A
// refactoring changes the layout and leaves the resources as they are.
type design struct {
	random   *rand.Rand
	families []*family
	boxes    []*box // the first is the root module
	lastName int
}

// A family is a few resources of one type.
type family struct {
	id       string
	typ      string
	members  []member
	parent   *family // each member refers to one of its members
	observed string  // how outputs show it: "map", "each", "joined" or ""

	box       *box
	name      string
	form      string // "loop", "count" or "for_each"
	keyPrefix string
	innerName string // if set, each member is a module that holds one resource of this name
}

type member struct {
	label, parent string
	size          int
}

// A box is a module that holds families and other boxes. It has one instance.
type box struct {
	dir, name string
	form      string
	key       string
	parent    *box
}

// A tableBlock is one block for refactorProgram, with its arguments as HCL.
type tableBlock struct {
	Dir, Kind string
	Labels    []string
	Arguments map[string]string
}

var forms = []string{"loop", "count", "for_each"}

func oneOf[T any](d *design, choices ...T) T { return choices[d.random.IntN(len(choices))] }

func (d *design) newName() string {
	d.lastName++
	return fmt.Sprintf("%c%d", 'a'+d.random.IntN(26), d.lastName)
}

func newDesign(seed int) *design {
	d := &design{random: rand.New(rand.NewPCG(uint64(seed), 14)), boxes: []*box{{dir: "."}}}
	for i := range 3 {
		d.boxes = append(d.boxes, &box{
			dir: fmt.Sprint("modules/box", i), name: d.newName(), form: oneOf(d, forms...), key: d.newName(), parent: oneOf(d, d.boxes...),
		})
	}
	for i := range 3 + d.random.IntN(4) {
		d.families = append(d.families, d.newFamily(fmt.Sprint("f", i)))
	}
	return d
}

func (d *design) newFamily(id string) *family {
	f := &family{
		id: id, typ: oneOf(d, "random_string", "random_string", "random_id", "local_file"), observed: oneOf(d, "map", "each", "joined", ""),
		box: oneOf(d, d.boxes[0], oneOf(d, d.boxes...)), name: d.newName(), form: oneOf(d, forms...), innerName: oneOf(d, "", "", "", "this"),
	}
	if len(d.families) > 0 && d.random.IntN(2) == 0 {
		f.parent = oneOf(d, d.families...)
	}
	looksAlike := d.random.IntN(3) > 0
	for i, label := range []string{"staging", "prod", "dev"}[:1+d.random.IntN(3)] {
		m := member{label: label, size: 12}
		if !looksAlike {
			m.size += i
		}
		if f.parent != nil {
			m.parent = oneOf(d, f.parent.members...).label
		}
		f.members = append(f.members, m)
	}
	return f
}

// refactor changes the layout in one way, and says how.
func (d *design) refactor() string {
	f, b := oneOf(d, d.families...), oneOf(d, d.boxes[1:]...)
	if f.box.parent != nil {
		b = f.box
	}
	switch d.random.IntN(8) {
	case 0:
		f.name = d.newName()
		d.random.Shuffle(len(f.members), func(i, j int) { f.members[i], f.members[j] = f.members[j], f.members[i] })
		return "rename and reorder " + f.id
	case 1, 2:
		f.form = forms[(slices.Index(forms, f.form)+1+d.random.IntN(2))%len(forms)]
		return "write " + f.id + " with " + f.form
	case 3:
		f.form, f.keyPrefix = "for_each", d.newName()
		return "change the keys of " + f.id
	case 4:
		f.box = oneOf(d, d.boxes...)
		return "move " + f.id + " to " + f.box.dir
	case 5:
		f.innerName = oneOf(d, "", d.newName())
		return "put each of " + f.id + " in a module, or not: " + f.innerName
	case 6:
		b.name = d.newName()
		return "rename the call of " + b.dir
	default:
		b.form, b.key, b.parent = oneOf(d, forms...), d.newName(), oneOf(d, d.boxes[:slices.Index(d.boxes, b)]...)
		return "call " + b.dir + " from " + b.parent.dir + " with " + b.form
	}
}

// drop deletes the last family, which nothing refers to.
func (d *design) drop() { d.families = d.families[:len(d.families)-1] }

// blocks returns the configuration. In each module, local.ID maps the labels of a family to its values.
func (d *design) blocks() []tableBlock {
	var t table
	d.addBox(&t, d.boxes[0])
	for _, f := range d.families {
		var values []string
		for _, label := range f.labels() {
			values = append(values, fmt.Sprintf("${local.%s.%s}", f.id, label))
			if f.observed == "each" {
				t.add(".", "output", f.id+"_"+label).Arguments["value"] = "local." + f.id + "." + label
			}
		}
		switch f.observed {
		case "map":
			t.add(".", "output", f.id).Arguments["value"] = "local." + f.id
		case "joined":
			t.add(".", "output", f.id).Arguments["value"] = `"<` + strings.Join(values, ",") + `>"`
		}
	}
	return t
}

func (f *family) labels() []string {
	var labels []string
	for _, m := range f.members {
		labels = append(labels, m.label)
	}
	slices.Sort(labels)
	return labels
}

type table []tableBlock

func (t *table) add(dir, kind string, labels ...string) tableBlock {
	*t = append(*t, tableBlock{dir, kind, labels, map[string]string{}})
	return (*t)[len(*t)-1]
}

// addBox returns the families that a box makes, and those of others that it needs.
func (d *design) addBox(t *table, b *box) (made, needed []string) {
	for _, f := range d.families {
		if f.box == b {
			t.addFamily(f)
			made = append(made, f.id)
			if f.parent != nil {
				needed = append(needed, f.parent.id)
			}
		}
	}
	for _, inner := range d.boxes {
		if inner.parent == b {
			innerMade, innerNeeded := d.addBox(t, inner)
			t.addCall(inner, innerMade, innerNeeded)
			made, needed = append(made, innerMade...), append(needed, innerNeeded...)
		}
	}
	slices.Sort(needed)
	needed = slices.DeleteFunc(slices.Compact(needed), func(id string) bool { return slices.Contains(made, id) })
	if b.parent != nil {
		for _, id := range needed {
			t.add(b.dir, "variable", id)
			t.add(b.dir, "local", id).Arguments["value"] = "var." + id
		}
		for _, id := range made {
			t.add(b.dir, "output", id).Arguments["value"] = "local." + id
		}
	}
	return made, needed
}

func sourceFrom(dir, module string) string {
	if dir == "." {
		return `"./` + module + `"`
	}
	return `"../../` + module + `"`
}

func (t *table) addCall(b *box, made, needed []string) {
	if len(made) == 0 {
		return
	}
	call, instance := t.add(b.parent.dir, "module", b.name), "module."+b.name
	call.Arguments["source"] = sourceFrom(b.parent.dir, b.dir)
	switch b.form {
	case "count":
		call.Arguments["count"] = "1"
		instance += "[0]"
	case "for_each":
		call.Arguments["for_each"] = fmt.Sprintf("toset([%q])", b.key)
		instance += fmt.Sprintf("[%q]", b.key)
	}
	for _, id := range needed {
		call.Arguments[id] = "local." + id
	}
	for _, id := range made {
		t.add(b.parent.dir, "local", id).Arguments["value"] = instance + "." + id
	}
}

func (t *table) addFamily(f *family) {
	dir := f.box.dir
	var objects, entries, values []string
	for _, m := range f.members {
		object := fmt.Sprintf("{ label = %q, parent = %q, size = %d }", m.label, m.parent, m.size)
		objects = append(objects, object)
		entries = append(entries, fmt.Sprintf("%q = %s", f.keyPrefix+m.label, object))
		if f.form == "loop" {
			name := f.name + "_" + m.label
			if len(f.members) == 1 {
				name = f.name
			}
			_, address, attribute := t.addMember(f, name, object)
			values = append(values, m.label+" = "+address+"."+attribute)
		}
	}
	value := "{ " + strings.Join(values, ", ") + " }"
	members := "local." + f.id + "_members"
	switch f.form {
	case "count":
		t.add(dir, "local", f.id+"_members").Arguments["value"] = "[" + strings.Join(objects, ", ") + "]"
		block, address, attribute := t.addMember(f, f.name, members+"[count.index]")
		block.Arguments["count"] = "length(" + members + ")"
		value = fmt.Sprintf("zipmap(%s[*].label, %s[*].%s)", members, address, attribute)
	case "for_each":
		t.add(dir, "local", f.id+"_members").Arguments["value"] = "{ " + strings.Join(entries, ", ") + " }"
		block, address, attribute := t.addMember(f, f.name, "each.value")
		block.Arguments["for_each"] = members
		value = fmt.Sprintf("{ for key, made in %s : %s[key].label => made.%s }", address, members, attribute)
	}
	t.add(dir, "local", f.id).Arguments["value"] = value
	if f.innerName != "" {
		inner := "modules/" + f.id
		t.add(inner, "variable", "member")
		t.add(inner, "variable", "parent")
		t.addResource(f, inner, f.innerName, "var.member", "var.parent")
		t.add(inner, "output", "value").Arguments["value"] = f.typ + "." + f.innerName + ".id"
	}
}

// addMember adds a resource, or a call of the module that holds it.
func (t *table) addMember(f *family, name, member string) (block tableBlock, address, attribute string) {
	parent := `"none"`
	if f.parent != nil {
		parent = "local." + f.parent.id + "[" + member + ".parent]"
	}
	if f.innerName == "" {
		return t.addResource(f, f.box.dir, name, member, parent), f.typ + "." + name, "id"
	}
	call := t.add(f.box.dir, "module", name)
	call.Arguments["source"] = sourceFrom(f.box.dir, "modules/"+f.id)
	call.Arguments["member"] = member
	call.Arguments["parent"] = parent
	return call, "module." + name, "value"
}

func (t *table) addResource(f *family, dir, name, member, parent string) tableBlock {
	block := t.add(dir, "resource", f.typ, name)
	switch f.typ {
	case "local_file":
		block.Arguments["filename"] = `"out/` + f.id + "-${" + member + `.label}"`
		block.Arguments["content"] = `"from ${` + parent + `}"`
	case "random_id":
		block.Arguments["byte_length"] = member + ".size"
		block.Arguments["keepers"] = "{ parent = " + parent + " }"
	default:
		block.Arguments["length"] = member + ".size"
		block.Arguments["keepers"] = "{ parent = " + parent + " }"
	}
	return block
}
