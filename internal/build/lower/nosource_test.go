package lower_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func TestDefaultLayout(t *testing.T) {
	stack, file := newStack()
	declareWithoutSource(file)
	expectHCL(t, stack, `
resource "random_shuffle" "a" {
  count = 2

  provider = random

  input = [
    "a name that takes up a good part of a line",
    "another name that takes up a good part of a line",
    "a third",
  ]
  keepers = {
    a = "2"
    m = "3"
    z = "1"
  }
  seed = <<-EOT
    one
    two
  EOT

  lifecycle {
    prevent_destroy = true
  }

  depends_on = [data.demo_thing.b]
}

locals {
  ids = [for item in random_shuffle.a : item.id]
  ordered = {
    b = 1
    a = 2
  }
}

data "demo_thing" "b" {}
`)
}

// The directive makes the rest of this file seem to come from one that is missing.
//
//line /missing/main_test.go:1
func declareWithoutSource(file *synth.File) {
	// This comment is lost.
	shuffles := tf.Count(2, func(tf.Number) *random.Shuffle {
		return random.NewShuffle(file, "a", random.ShuffleArgs{
			DependsOn: []any{tf.Ref[tf.Any]("data.demo_thing.b")},
			Lifecycle: &synth.Lifecycle{PreventDestroy: tf.True},
			Seed:      tf.Str("one\ntwo\n"),
			Keepers:   tf.MapOf(map[string]tf.String{"z": tf.Str("1"), "a": tf.Str("2"), "m": tf.Str("3")}),
			Input:     tf.Strs("a name that takes up a good part of a line", "another name that takes up a good part of a line", "a third"),
			Provider:  tf.Ref[tf.Provider]("random"),
		})
	})
	synth.Local(file, "ids", tf.For(shuffles, func(shuffle *random.Shuffle) tf.String { return shuffle.ID }))
	synth.Local(file, "ordered", tf.Pairs[tf.Number](tf.Pair("b", 1), tf.Pair("a", 2)))
	synth.Data(file, "demo_thing", "b", synth.ResourceArgs{})
}
