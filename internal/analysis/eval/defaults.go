package eval

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
)

// awaitDefaults marks each unknown part of a value that defaults may still fill in,
// so that it is not taken for the same part under other defaults.
func awaitDefaults(value cty.Value, defaults *typeexpr.Defaults) cty.Value {
	if value.IsWhollyKnown() {
		return value
	}
	marked, _ := cty.Transform(value, func(path cty.Path, part cty.Value) (cty.Value, error) {
		if pending := defaultsAt(defaults, path); pending != nil && !part.IsKnown() {
			return Derive(Plain(part), "defaults", part, cty.StringVal(digestOf(pending))), nil
		}
		return part, nil
	})
	return marked
}

// defaultsAt returns the defaults for a part of a value, or nil.
func defaultsAt(defaults *typeexpr.Defaults, path cty.Path) *typeexpr.Defaults {
	for _, step := range path {
		if defaults == nil {
			break
		}
		key := ""
		switch step := step.(type) {
		case cty.GetAttrStep:
			key = step.Name
		case cty.IndexStep:
			if index := Plain(step.Key); index.IsKnown() && index.Type() == cty.String {
				key = index.AsString()
			} else if index.IsKnown() && index.Type() == cty.Number {
				key = index.AsBigFloat().String()
			}
		}
		if defaults.Type.IsCollectionType() {
			key = "" // one entry stands for every element
		}
		defaults = defaults.Children[key]
	}
	return defaults
}

// digestOf tells some defaults from others without showing them, since they may be secrets.
func digestOf(defaults *typeexpr.Defaults) string {
	text := Fingerprint(cty.ObjectVal(defaults.DefaultValues), Reference.String)
	for _, key := range slices.Sorted(maps.Keys(defaults.Children)) {
		text += strconv.Quote(key) + digestOf(defaults.Children[key])
	}
	digest := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", digest[:6])
}
