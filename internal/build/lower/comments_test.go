package lower_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/archive"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func source(name string) archive.FileSource {
	return archive.FileSource{Filename: tf.Str(name), Content: tf.Str("")}
}

func swap(sources []archive.FileSource) { sources[0], sources[1] = sources[1], sources[0] }

var sharedTags = map[string]tf.String{
	"a": tf.Str("first"), // misplaced
	"b": tf.Str("kept"),  // stays
}

// In each case, the comment "misplaced" was written for another value than the
// one in its place, and the comment "stays" for the one that is there.
var changedLiterals = map[string]func(file *synth.File){
	"a reordered slice": func(file *synth.File) {
		sources := []archive.FileSource{
			source("a"), // misplaced
			// misplaced
			source("b"),
		}
		slices.Reverse(sources)
		archive.NewFile(file, "a", archive.FileArgs{
			Type:       tf.Str("zip"), // stays
			OutputPath: tf.Str("a"),
			Source:     sources,
		})
	},
	"a helper that changes its argument": func(file *synth.File) {
		args := archive.FileArgs{
			Type:       tf.Str("zip"), // stays
			OutputPath: tf.Str("a"),
			Source: []archive.FileSource{
				source("a"), // misplaced
				source("b"),
			},
		}
		swap(args.Source)
		archive.NewFile(file, "a", args)
	},
	"an assigned field": func(file *synth.File) {
		args := random.PetArgs{
			// misplaced
			Prefix: tf.Str("first"),
			Length: tf.Num(1), // stays
		}
		args.Prefix = tf.Str("second")
		random.NewPet(file, "a", args)
		args.Length = tf.Num(2)
	},
	"a later turn of a loop": func(file *synth.File) {
		args := random.PetArgs{
			Prefix: tf.Str("first"), // misplaced
			Length: tf.Num(1),       // stays
		}
		for _, name := range []string{"a", "b"} {
			random.NewPet(file, name, args)
			args.Prefix = tf.Str("second")
		}
	},
	"another name for a map": func(file *synth.File) {
		tags := map[string]tf.String{
			"a": tf.Str("first"), // misplaced
			"b": tf.Str("kept"),  // stays
		}
		same := tags
		same["a"] = tf.Str("second")
		random.NewPet(file, "a", random.PetArgs{Keepers: tf.MapOf(tags)})
	},
	"a variable of the package": func(file *synth.File) {
		sharedTags["a"] = tf.Str("second")
		random.NewPet(file, "a", random.PetArgs{Keepers: tf.MapOf(sharedTags)})
	},
	"constants as keys": func(file *synth.File) {
		const a, b = "b", "a"
		random.NewPet(file, "a", random.PetArgs{Keepers: tf.MapOf(map[string]tf.String{
			a:   tf.Str("1"), // misplaced
			b:   tf.Str("2"),
			"c": tf.Str("3"), // stays
		})})
	},
}

func TestACommentNeverMovesToAnotherValue(t *testing.T) {
	for name, declare := range changedLiterals {
		stack, file := newStack()
		declare(file)
		got := string(render(t, stack)["main.tf"])
		if strings.Contains(got, "misplaced") || !strings.Contains(got, "# stays") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}
