package importer_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// An editor makes random edits to a configuration. Not all leave it valid.
type editor struct {
	*rand.Rand
	files map[string]*hclwrite.Body
}

func pick[T any](e *editor, from []T) T { return from[e.IntN(len(from))] }

func (e *editor) names() []string { return slices.Sorted(maps.Keys(e.files)) }

func (e *editor) edit() {
	name := pick(e, e.names())
	file := e.files[name]
	if len(file.Items) == 0 {
		return
	}
	i := e.IntN(len(file.Items))
	body := e.bodyIn(file.Items[i].Body)
	switch e.IntN(12) {
	case 0:
		file.Items = slices.Delete(file.Items, i, i+1)
	case 1:
		j := e.IntN(len(file.Items))
		file.Items[i], file.Items[j] = file.Items[j], file.Items[i]
	case 2:
		other := path.Join(path.Dir(name), pick(e, []string{"main.tf", "other.tf"}))
		item := file.Items[i]
		file.Items = slices.Delete(file.Items, i, i+1)
		if e.files[other] == nil {
			e.files[other] = &hclwrite.Body{}
		}
		e.files[other].Items = append(e.files[other].Items, item)
	case 3:
		if other := path.Join(path.Dir(name), "renamed.tf"); e.files[other] == nil {
			e.files[other] = file
			delete(e.files, name)
		}
	case 4:
		e.rename(path.Dir(name), &file.Items[i])
	case 5:
		e.comment(pick(e, []*hclwrite.Body{file, body}))
	case 6:
		if len(body.Items) > 0 {
			j := e.IntN(len(body.Items))
			body.Items = slices.Delete(body.Items, j, j+1)
		}
	case 7:
		e.Shuffle(len(body.Items), func(i, j int) { body.Items[i], body.Items[j] = body.Items[j], body.Items[i] })
	default:
		if len(body.Items) > 0 {
			if item := &body.Items[e.IntN(len(body.Items))]; item.Body == nil && !slices.Contains(staticArguments, item.Name) {
				item.Value = e.change(item.Value)
			}
		}
	}
}

var staticArguments = []string{"source", "iterator", "depends_on", "from", "to", "ignore_changes", "on_failure", "required_version"}

// bodyIn returns a body, or one inside it.
func (e *editor) bodyIn(body *hclwrite.Body) *hclwrite.Body {
	if len(body.Items) > 0 {
		if inner := pick(e, body.Items).Body; inner != nil {
			return e.bodyIn(inner)
		}
	}
	return body
}

func (e *editor) comment(body *hclwrite.Body) {
	gap := &body.Close
	if i := e.IntN(len(body.Items) + 1); i < len(body.Items) {
		gap = &body.Items[i].Before
	}
	text := fmt.Sprint("# note ", e.IntN(1000))
	*gap = pick(e, []hclwrite.Gap{{"\n", text, "\n"}, {text, "\n"}, {"\n", "\n"}})
}

// rename gives a block another name, also where it is referred to.
func (e *editor) rename(dir string, block *hclwrite.Item) {
	if len(block.Labels) == 0 {
		return
	}
	root := strings.NewReplacer("variable", "var", "resource", block.Labels[0]).Replace(block.Name)
	old := block.Labels[len(block.Labels)-1]
	block.Labels[len(block.Labels)-1] += "_new"
	var inBody func(*hclwrite.Body)
	inBody = func(body *hclwrite.Body) {
		for _, item := range body.Items {
			if item.Body != nil {
				inBody(item.Body)
			}
			hclwrite.Walk(item.Value, func(x hclwrite.Expr) bool {
				if attr, ok := x.(*hclwrite.Attr); ok && attr.Name == old && syntax.Word(attr.X) == root {
					attr.Name += "_new"
				}
				return true
			})
		}
	}
	for name, body := range e.files {
		if path.Dir(name) == dir {
			inBody(body)
		}
	}
}

// change returns an expression with one part replaced, wrapped or removed.
func (e *editor) change(x hclwrite.Expr) hclwrite.Expr {
	var list *hclwrite.List
	switch x := x.(type) {
	case *hclwrite.Tuple:
		list = &x.List
	case *hclwrite.Call:
		list = &x.List
	case *hclwrite.Object:
		if len(x.Entries) > 0 {
			i := e.IntN(len(x.Entries))
			if e.IntN(2) == 0 {
				x.Entries = slices.Delete(x.Entries, i, i+1)
			} else {
				x.Entries[i].Value = e.change(x.Entries[i].Value)
			}
			return x
		}
	case *hclwrite.Conditional:
		part := pick(e, []*hclwrite.Expr{&x.Cond, &x.Then.X, &x.Else.X})
		*part = e.change(*part)
		return x
	case *hclwrite.For:
		part := pick(e, []*hclwrite.Expr{&x.Collection, &x.Value})
		*part = e.change(*part)
		return x
	case *hclwrite.Name:
		if other := map[string]string{"string": "number", "number": "string", "true": "false"}[x.Text]; other != "" {
			return &hclwrite.Name{Text: other}
		}
	case hclwrite.Text:
		if e.IntN(2) == 0 {
			return x + "-edited"
		}
	}
	if list != nil && len(list.Elements) > 0 && e.IntN(4) > 0 {
		i := e.IntN(len(list.Elements))
		if _, isTuple := x.(*hclwrite.Tuple); isTuple && e.IntN(2) == 0 {
			list.Elements = slices.Delete(list.Elements, i, i+1)
		} else {
			list.Elements[i].X = e.change(list.Elements[i].X)
		}
		return x
	}
	wrapped := &hclwrite.Call{Name: "try", List: hclwrite.List{Elements: []hclwrite.Element{{X: x}, {X: &hclwrite.Name{Text: "null"}}}}}
	return pick(e, []hclwrite.Expr{wrapped, wrapped, hclwrite.Text("other"), &hclwrite.Number{Text: "7"}, &hclwrite.Name{Text: "null"}})
}
