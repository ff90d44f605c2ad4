package state

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// IsComputed reports whether a setting takes more than constants to work out.
func (s State) IsComputed() bool {
	for _, text := range s.Settings {
		if !IsKnown(text) {
			return true
		}
	}
	return s.Settings == nil
}

// Evaluated returns the state with the settings in an object, which has no marks.
// Where a value is unknown, what the files tell of it stays.
func (s State) Evaluated(settings cty.Value) State {
	if !settings.IsKnown() {
		return s
	}
	written := s.Settings
	s.Settings = map[string]string{}
	var add func(prefix string, object cty.Value)
	add = func(prefix string, object cty.Value) {
		for key, value := range object.AsValueMap() {
			name := prefix + key
			switch {
			case isObject(value):
				add(name+".", value)
			case !value.IsKnown():
				s.Settings[name] = cmp.Or(written[name], Unknown)
			case !value.IsNull():
				s.Settings[name] = TextOf(value)
			}
		}
	}
	if isObject(settings) {
		add("", settings)
	}
	return s
}

func isObject(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && (value.Type().IsObjectType() || value.Type().IsMapType())
}

// TextOf returns a value that has no marks as text: "" for null, and Unknown for
// what is unknown or is no text.
func TextOf(value cty.Value) string {
	if value.IsNull() {
		return ""
	}
	text, err := convert.Convert(value, cty.String)
	if err != nil || !text.IsKnown() {
		return Unknown
	}
	return text.AsString()
}
