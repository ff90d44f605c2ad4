package review

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

var update = flag.Bool("update", false, "rewrite unguessable.txt")

func TestEverySecretOfTheProvidersIsGuessedOrListed(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(enginetest.Schemas(t), "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		providers, err := schema.Decode(content, file)
		if err != nil {
			t.Fatal(err)
		}
		s := NewSchemas(nil)
		for _, provider := range providers {
			s.addProvider(strings.TrimSuffix(filepath.Base(file), ".json"), provider)
		}
		for typ, bodies := range s.bodies {
			for _, secret := range missedByName(s, bodies[0], nil) {
				lines = append(lines, typ.kind+" "+typ.name+" "+secret+"\n")
			}
		}
	}
	slices.Sort(lines)
	want := strings.Join(slices.Compact(lines), "")
	if *update {
		if err := os.WriteFile("unguessable.txt", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if got := strings.ReplaceAll(unguessable, "\r\n", "\n"); got != want {
		t.Errorf("unguessable.txt is stale; run this test with -update:\n%s", udiff.Unified("file", "schemas", got, want))
	}
}

// missedByName returns the settable secrets of a body that a guess would not mask.
func missedByName(s *Schemas, b body, outer []string) []string {
	var missed []string
	for _, field := range b.provider.Bodies[b.id] {
		names := append(slices.Clone(outer), field.Name)
		inner := body{b.provider, field.Type.Body}
		switch {
		case !field.Is(schema.Required | schema.Optional | schema.Nested):
		case field.Is(schema.Sensitive | schema.WriteOnly):
			guessed := slices.ContainsFunc(names, looksSecret) || slices.ContainsFunc(names, looksDoubtful)
			if !guessed || field.Type.Leaf == schema.Number || field.Type.Leaf == schema.Bool { // a guess masks only text
				missed = append(missed, strings.Join(names, "."))
			}
		case field.Type.Leaf == schema.Object && s.holdsSecret(inner):
			missed = append(missed, missedByName(s, inner, names)...)
		}
	}
	return missed
}
