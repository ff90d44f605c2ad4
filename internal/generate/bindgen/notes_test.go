package bindgen

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/generate/probe"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// twins is a resource whose two blocks share a struct.
var twins = &schema.Provider{
	Config: 2,
	Blocks: []schema.Block{{Kind: schema.Resource, Type: "demo_pair", Body: 1}},
	Bodies: []schema.Body{
		{
			{Name: "mode", Type: schema.Type{Leaf: schema.String}, Flags: schema.Optional | schema.Deprecated},
			{Name: "size", Type: schema.Type{Leaf: schema.Number}, Flags: schema.Optional},
		},
		{
			{Name: "left", Type: schema.Type{Leaf: schema.Object}, Flags: schema.Optional | schema.Nested},
			{Name: "right", Type: schema.Type{Leaf: schema.Object}, Flags: schema.Optional | schema.Nested},
			{Name: "vpc_id", Type: schema.Type{Leaf: schema.String}, Flags: schema.Optional},
		},
		{},
	},
}

func generateTwins(known knowledge) []byte {
	t := target{Package: "demo", Address: schema.Address{Namespace: "example", Name: "demo"}}
	return generate(twins, t, known)[FileName]
}

func knowing(facts probe.Facts) knowledge {
	return knowledge{Facts: map[plugin.Name]probe.Facts{{Kind: schema.Resource, Type: "demo_pair"}: facts}}
}

func TestNotes(t *testing.T) {
	size := probe.Allowed{Values: []string{"0"}, Ranges: []probe.Range{{Min: "5", Max: "9"}}, Conflicts: []string{"vpc_id"}}
	code := generateTwins(knowing(probe.Facts{
		"left":       {ExactlyOne: []string{"left", "right"}},
		"right":      {AtLeastOne: []string{"gone", "right"}},
		"vpc_id":     {Values: []string{"default"}, Open: true, Conflicts: []string{"left.size", "right.size"}},
		"left.mode":  {Values: []string{"a", "b"}},
		"right.mode": {Values: []string{"c"}, AnyCase: true},
		"left.size":  size,
		"right.size": size,
	}))
	got := notes{}
	got.read(string(code))
	want := notes{
		"PairArgs.Left":  "Set exactly one of Left and Right.",
		"PairArgs.VPCID": `Allowed values include: "default". Conflicts with Left.Size and Right.Size.`,
		"PairLeft.Mode":  `In Left: Allowed values: "a", "b". In Right: Allowed values, in any case: "c".`,
		"PairLeft.Size":  "Allowed range: 0 or 5 to 9. Conflicts with PairArgs.VPCID.",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Whatever a provider lists stays a comment, shows as it is, and survives being kept.
func TestAnyValueStaysText(t *testing.T) {
	awkward := rapid.StringOf(rapid.SampledFrom([]rune("a '`\"\\\n*/é\x00\u00a0")))
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(awkward, 1, 30).Draw(t, "values")
		code := generateTwins(knowing(probe.Facts{"vpc_id": {Values: values}}))
		checkFormatted(t, code)
		kept := notes{}
		kept.read(string(code))
		if again := generateTwins(knowledge{Kept: kept}); !bytes.Equal(again, code) {
			t.Fatalf("kept notes give\n%s\nand not\n%s", again, code)
		}
		var shown []string
		for rest := strings.TrimPrefix(kept["PairArgs.VPCID"], "Allowed values: "); rest != "."; {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				t.Fatalf("%s: %v", rest, err)
			}
			value, _ := strconv.Unquote(quoted)
			shown = append(shown, value)
			rest = strings.TrimPrefix(rest[len(quoted):], ", ")
		}
		if !slices.Equal(shown, values) {
			t.Fatalf("the comment shows %q", shown)
		}
	})
}

func TestBundledFactsAreWhatTheProvidersSay(t *testing.T) {
	e := enginetest.Require(t, "")
	r := newTestResolver(t, Options{Engine: e.Name})
	for address := range schema.BundledVersions {
		if address == schema.Builtin {
			continue
		}
		said, err := r.AskBundled(t.Context(), address)
		if err != nil {
			t.Fatal(err)
		}
		if stored, _ := bundledFacts.ReadFile("facts/" + address.Name + ".json"); !bytes.Equal(stored, said) {
			t.Errorf("facts/%s.json is stale; run `go run ../bundle -ask` in that folder", address.Name)
		}
	}
}

func TestPageURL(t *testing.T) {
	const start = "https://registry.terraform.io/providers/"
	for _, test := range []struct{ source, kind, typ, want string }{
		{"aws", schema.Resource, "aws_vpc", start + "hashicorp/aws/latest/docs/resources/vpc"},
		{"http", schema.Data, "http", start + "hashicorp/http/latest/docs/data-sources/http"},
		{"google-beta", schema.Resource, "google_pubsub_topic_iam_member", start + "hashicorp/google-beta/latest/docs/resources/pubsub_topic_iam"},
		{"example.com/acme/x", schema.Resource, "x_y", ""},
	} {
		address, _ := schema.ParseAddress(test.source)
		if got := pageURL(address, schema.Block{Kind: test.kind, Type: test.typ}); got != test.want {
			t.Errorf("%s: got %q, want %q", test.typ, got, test.want)
		}
	}
}
