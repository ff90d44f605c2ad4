package patch

import "testing"

func TestRespell(t *testing.T) {
	for _, c := range []struct{ piece, old, now, want string }{
		{"a", "a", "b", "b"},
		{"eu-west-1", "eu-west-1a", "eu-west-2a", "eu-west-2"},
		{"web/%s.tfstate", "web/prod.tfstate", "site/prod.tfstate", "site/%s.tfstate"},
		{"web/%s.tfstate", "web/prod.tfstate", "web/prod.state", "web/%s.state"},
		{"é-%d", "é-1", "è-1", "è-%d"},
		{"web/%s.tfstate", "web/prod.tfstate", "web/live.tfstate", ""},
		{"b", "eu-west-1a", "eu-west-2a", ""},
	} {
		if got, matched := respell(c.piece, c.old, c.now); got != c.want || (matched < 0) != (c.want == "") {
			t.Errorf("%q in %q -> %q: got %q (%d), want %q", c.piece, c.old, c.now, got, matched, c.want)
		}
	}
}
