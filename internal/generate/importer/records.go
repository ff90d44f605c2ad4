package importer

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A record is an object literal that may get a struct type, because it is part
// of a local's value and its keys are names.
type record struct {
	owner *decl
	name  string
	// alike lists the records of one list or map that share a struct with this one.
	alike []*hclwrite.Object
}

// markRecords finds the records in the value of a local.
func (d *directory) markRecords(x hclwrite.Expr, owner *decl, name string) {
	switch x := withoutParens(x).(type) {
	case *hclwrite.Object:
		if len(x.Entries) > 0 && hasDistinctKeys(x) && every(x.Entries, func(e hclwrite.Entry) bool { return word(e.Key) != "" }) {
			d.records[x] = record{owner: owner, name: name, alike: []*hclwrite.Object{x}}
		}
		values := make([]hclwrite.Expr, len(x.Entries))
		for i, entry := range x.Entries {
			d.markRecords(entry.Value, owner, name+"_"+word(entry.Key))
			values[i] = entry.Value
		}
		d.groupRecords(values, singular(name))
	case *hclwrite.Tuple:
		values, _ := elements(x)
		for _, value := range values {
			d.markRecords(value, owner, singular(name))
		}
		d.groupRecords(values, singular(name))
	case *hclwrite.For:
		d.markRecords(x.Value, owner, singular(name))
	case *hclwrite.Call:
		if slices.Contains([]string{"flatten", "distinct", "tolist", "toset"}, x.Name) && len(x.Elements) == 1 {
			d.markRecords(x.Elements[0].X, owner, name)
		}
	}
}

// groupRecords gives one struct to the values of a list or map if all are records
// with a key in common. Each leaves the fields that it lacks unset.
func (d *directory) groupRecords(values []hclwrite.Expr, name string) {
	var group []*hclwrite.Object
	uses, shared := map[string]int{}, false
	for _, value := range values {
		object, _ := value.(*hclwrite.Object)
		if _, isRecord := d.records[object]; !isRecord {
			return
		}
		for _, entry := range object.Entries {
			uses[word(entry.Key)]++
			shared = shared || uses[word(entry.Key)] == len(values)
		}
		group = append(group, object)
	}
	for i := 0; shared && len(group) > 1 && i < len(group); i++ {
		d.records[group[i]] = record{owner: d.records[group[i]].owner, name: name, alike: group}
	}
}

// typeOfObject returns a map if the values have one type. Otherwise a record gets a struct.
func (d *directory) typeOfObject(x *hclwrite.Object, in *scope) *gotype.Type {
	origin, isRecord := d.records[x]
	if !isRecord {
		origin.alike = []*hclwrite.Object{x}
	}
	var elem *gotype.Type
	var fields []*gotype.Field
	byName := map[string]*gotype.Field{}
	for _, object := range origin.alike {
		for _, entry := range object.Entries {
			t, name := d.typeOf(entry.Value, in), word(entry.Key)
			if byName[name] == nil {
				byName[name] = &gotype.Field{Name: name}
				fields = append(fields, byName[name])
			}
			elem, byName[name].Type = common(elem, t), common(byName[name].Type, t)
		}
	}
	t := anyType
	switch {
	case !is(elem, gotype.Any):
		t = mapOf(elem)
	case isRecord && slices.ContainsFunc(fields, func(f *gotype.Field) bool { return isKnown(f.Type) }):
		t = d.recordType(origin, fields)
	}
	for _, object := range origin.alike {
		d.inferred[object] = t
	}
	return t
}

// recordType returns the struct with some fields, which records share.
func (d *directory) recordType(origin record, fields []*gotype.Field) *gotype.Type {
	keys := make([]string, len(fields))
	for i, f := range fields {
		f.Type = complete(f.Type)
		keys[i] = f.Name + " " + f.Type.Go(func(importPath string) string { return importPath })
	}
	slices.Sort(keys)
	signature := strings.Join(keys, ";")
	if d.types.records[signature] == nil {
		s := d.newStruct(origin.owner, origin.name)
		nameFields(fields)
		s.Fields, d.types.records[signature] = fields, s.asType()
	}
	return d.types.records[signature]
}
