package bindgen

import (
	"slices"
	"testing"
)

// Each answer is what both engines install from a mirror with these versions.
func TestConstraintsChooseAsTheEnginesDo(t *testing.T) {
	newestFirst := []string{"2.0.0-rc1", "1.2.0", "1.1.0", "1.1.0-beta", "1.0.5", "1.0.0", "0.9.0", "0.0.3"}
	for constraint, want := range map[string]string{
		"":                     "1.2.0",
		"~> 0":                 "0.9.0",
		"~> 1":                 "1.2.0",
		"~> 1.0.0":             "1.0.5",
		"1":                    "1.0.0",
		"<= 1":                 "1.0.0",
		"!= 1.2.0":             "1.1.0",
		"1.1.0-beta":           "1.1.0-beta",
		">= 1.0, = 1.1.0-beta": "1.1.0-beta",
		"~> 1.1.0-beta":        "1.1.0",
		"> 1.1.0-beta":         "1.2.0",
		">= 2.0.0-rc1":         "",
		"~> 2.0.0-rc1":         "",
	} {
		allowed, err := Requirement{Constraints: []string{constraint}}.versions()
		got := ""
		if i := slices.IndexFunc(newestFirst, allowed.allows); i >= 0 {
			got = newestFirst[i]
		}
		if err != nil || got != want {
			t.Errorf("%q: got %q, %v, want %q", constraint, got, err, want)
		}
	}
}
