package hclmerge

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

const base = `resource "a" "b" {
  x = 1 # one
  y = 2

  tags = merge(var.tags, {
    k = "v"
  })

  rule {
    port = 80
    name = "web"
  }

  rule {
    port = 22
    name = "ssh"
  }
}

locals {
  l = 1
}
`

// An edit is pairs of old and new text.
type edit []string

func (e edit) apply(t *testing.T, text string) string {
	for pair := range slices.Chunk(e, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %q to edit", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func TestMergesBothEdits(t *testing.T) {
	for name, c := range map[string]struct{ ours, theirs edit }{
		"adjacent arguments":      {edit{"x = 1", "x = 5"}, edit{"y = 2", "y = 6"}},
		"a value and its comment": {edit{"x = 1", "x = 5"}, edit{"# one", "# five"}},
		"entries inside a call":   {edit{`k = "v"`, `k = "w"`}, edit{"  })", "    n = 1\n  })"}},
		"removal beside an edit":  {edit{"  y = 2\n", ""}, edit{"x = 1", "x = 5"}},
		"an insertion before an edited block of its kind": {
			edit{"  rule {", "  rule {\n    cidr = \"all\"\n  }\n\n  rule {"}, edit{"port = 80", "port = 81"},
		},
		"new locals": {edit{"  l = 1\n", "  k = 0\n  l = 1\n"}, edit{"  l = 1\n", "  l = 1\n  m = 2\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			ours, theirs := c.ours.apply(t, base), c.theirs.apply(t, base)
			want := c.theirs.apply(t, ours)
			for _, sides := range [][2]string{{ours, theirs}, {theirs, ours}} {
				got, conflicts, err := Merge("main.tf", []byte(base), []byte(sides[0]), []byte(sides[1]))
				if err != nil || len(conflicts) > 0 || string(got) != want {
					t.Errorf("got %v, %v and\n%s\nwant\n%s", err, conflicts, got, want)
				}
			}
		})
	}
}

func TestConflicts(t *testing.T) {
	for _, c := range []struct {
		ours, theirs edit
		want         Conflict
	}{
		{edit{"x = 1", "x = 5"}, edit{"x = 1", "x = 6"}, Conflict{"resource.a.b.x", Side{Line: 2}, Side{Line: 2}}},
		{edit{"# one", "# a"}, edit{"# one", "# b"}, Conflict{"resource.a.b.x", Side{Line: 2}, Side{Line: 2}}},
		{edit{`"v"`, `"a"`}, edit{`"v"`, `"b"`}, Conflict{"resource.a.b.tags.k", Side{Line: 5}, Side{Line: 5}}},
		{edit{"  y = 2\n", ""}, edit{"y = 2", "y = 3"}, Conflict{"resource.a.b.y", Side{1, true}, Side{Line: 3}}},
		{edit{"y = 2", "y = 2\nz = 1"}, edit{"y = 2", "y = 2\nz = 2"}, Conflict{"resource.a.b.z", Side{Line: 4}, Side{Line: 4}}},
		{edit{"port = 22", "port = 23"}, edit{"port = 22", "port = 24"}, Conflict{"resource.a.b.rule.port", Side{Line: 15}, Side{Line: 15}}},
	} {
		_, got, err := Merge("main.tf", []byte(base), []byte(c.ours.apply(t, base)), []byte(c.theirs.apply(t, base)))
		if err != nil || !slices.Equal(got, []Conflict{c.want}) {
			t.Errorf("%q against %q: got %v and %v, want %v", c.ours, c.theirs, got, err, c.want)
		}
	}
}

// FuzzMerge checks that a merge with no conflict is HCL.
func FuzzMerge(f *testing.F) {
	f.Add(base, strings.Replace(base, "x = 1", "x = 5", 1), strings.Replace(base, `k = "v"`, "k = 1, n = 2 # two", 1))
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		if base == ours || base == theirs || ours == theirs {
			return // one side comes back unread
		}
		merged, conflicts, err := Merge("main.tf", []byte(base), []byte(ours), []byte(theirs))
		if err != nil || len(conflicts) > 0 {
			return
		}
		if _, err := hclwrite.Parse(merged, "main.tf"); err != nil {
			t.Errorf("%v in\n%s", err, merged)
		}
	})
}
