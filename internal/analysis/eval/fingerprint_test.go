package eval_test

import (
	"fmt"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

// A fingerprint is kept on its value, which must not hide that any one reference has a new name.
func TestAFingerprintFollowsEachName(t *testing.T) {
	const references = 40
	sum := func() cty.Value {
		value := cty.Zero
		for n := range references {
			read := eval.Pending(cty.Number, eval.Reference{Instance: fmt.Sprint("a.r", n)}, "a cause")
			value = eval.Derive(cty.UnknownVal(cty.Number), "+", value, read)
		}
		return value
	}
	used := sum()
	for n := range references {
		rename := func(r eval.Reference) string {
			if r.Instance == fmt.Sprint("a.r", n) {
				return "a.renamed"
			}
			return r.String()
		}
		before := eval.Fingerprint(used, eval.Reference.String)
		after := eval.Fingerprint(used, rename)
		if after == before || after != eval.Fingerprint(sum(), rename) {
			t.Errorf("with a.r%d renamed, the fingerprint is not that of a new value", n)
		}
	}
}
