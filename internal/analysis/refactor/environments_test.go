package refactor

import (
	"slices"
	"strings"
	"testing"
)

func TestEnvironmentsThatAreSplitAlike(t *testing.T) {
	for _, c := range []struct{ old, current, want string }{
		{"dev/data prod/data", "prod/cache dev/cache", "dev/data to dev/cache, prod/data to prod/cache"},
		{"data-dev data-prod", "cache/dev cache/prod", "data-dev to cache/dev, data-prod to cache/prod"},
		{"dev/data prod/data", "blue/cache green/cache", ""},
		{"dev/data prod/data", "dev/cache dev/queue", ""},
	} {
		var before, after []string
		for dir := range strings.FieldsSeq(c.old) {
			before = append(before, dir+":: resource t a {}")
			after = append(after, dir+":: locals {}")
		}
		for dir := range strings.FieldsSeq(c.current) {
			after = append(after, dir+":: resource t a {}")
		}
		result := compare(t, strings.Join(before, "|||"), strings.Join(after, "|||"))
		var got []string
		for _, transfer := range result.Transfers {
			got = append(got, transfer.From+" to "+transfer.To)
		}
		slices.Sort(got)
		if strings.Join(got, ", ") != c.want || (len(result.Questions) > 0) != (c.want == "") {
			t.Errorf("%s to %s: got %q and the questions %v, want %q", c.old, c.current, got, result.Questions, c.want)
		}
	}
}
