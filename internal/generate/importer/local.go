package importer

import (
	"regexp"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

var tagsName = regexp.MustCompile(`(?i)(^|[_-])(tags|labels)$|^tags_`)

// localType returns the Go type of a local value. Providers take tags as a map of
// strings, so a bool among them is converted once here, and not at each use.
func (d *directory) localType(dl *decl) *gotype.Type {
	value := hclwrite.Unwrap(dl.item.Value)
	if tagsName.MatchString(dl.item.Name) && d.isFlatMap(value) {
		return mapOf(stringType)
	}
	d.markRecords(value, dl, dl.item.Name)
	return complete(d.typeOf(value, nil))
}

// isFlatMap reports whether an expression is an object, or a merge, with no value
// that is known to be a collection or an object.
func (d *directory) isFlatMap(x hclwrite.Expr) bool {
	switch x := x.(type) {
	case *hclwrite.Object:
		return every(x.Entries, func(e hclwrite.Entry) bool { return d.mayBeScalar(e.Value) })
	case *hclwrite.Call:
		return x.Name == "merge" && !x.Expand && every(x.Elements, func(e hclwrite.Element) bool {
			if _, isObject := e.X.(*hclwrite.Object); isObject {
				return d.isFlatMap(e.X)
			}
			return isScalar(elemOf(d.typeOf(e.X, nil)))
		})
	}
	return false
}

func (d *directory) mayBeScalar(x hclwrite.Expr) bool {
	switch withoutParens(x).(type) {
	case *hclwrite.Object, *hclwrite.Tuple, *hclwrite.For:
		return false // their types depend on markRecords, which has not run
	}
	return isScalar(complete(d.typeOf(x, nil)))
}
