package schema

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestParseAddress(t *testing.T) {
	for source, want := range map[string]string{
		"aws":                                 "hashicorp/aws",
		"registry.terraform.io/-/aws":         "hashicorp/aws",
		"registry.opentofu.org/Azure/AzAPI":   "azure/azapi",
		"example.com:8443/acme/google-beta":   "example.com:8443/acme/google-beta",
		"Registry.Terraform.io:443/acme/aws":  "acme/aws",
		"acme/terraform-provider-aws":         "",
		"a//b":                                "",
		"terraform":                           "terraform.io/builtin/terraform",
		"terraform.io/builtin/terraform":      "terraform.io/builtin/terraform",
		"terraform-aws-modules/vpc/aws":       "",
		"../aws":                              "",
		"":                                    "",
		"hashicorp/aws\"\nprovider \"other\"": "",
	} {
		address, err := ParseAddress(source)
		if (err != nil) != (want == "") || err == nil && address.Short().String() != want {
			t.Errorf("%q: got %v, %v; want %q", source, address, err, want)
		}
	}
}

func withResource(block string) string {
	return `{"format_version": "1.0", "provider_schemas": {"a/b": {"resource_schemas": {"b_c": {"block": ` + block + `}}}}}`
}

func TestBadSchemas(t *testing.T) {
	for src, want := range map[string]string{
		"":                                "s.json:1: the schema is cut short or is not JSON (unexpected end of JSON input); make it with",
		"{\n\"format_version\": \"1.0\",": "s.json:2: the schema is cut short",
		strings.Repeat("[", 2_000_000):    "exceeded max depth",
		`{"format_version": "2.0", "provider_schemas": []}`: `s.json: the schema has format "2.0", and this tfgo reads 1.x; upgrade tfgo`,
		`{"resource": {}}`: "s.json: this is not a provider schema (it has no format_version)",
		withResource(`{"attributes": {"x": {"type": "blob"}}}`):                "s.json: this is not a provider schema",
		withResource(`{"attributes": {"x": {"type": ["object", {}, ["y"]]}}}`): "s.json: this is not a provider schema",
		withResource(`{"attributes": {"x": {"type": ["list", null]}}}`):        "s.json: this is not a provider schema",
	} {
		if _, err := Decode([]byte(src), "s.json"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", src, err, want)
		}
	}
}

func TestEncodingsGiveTheSameSchema(t *testing.T) {
	clean := withResource(`{"description": "é", "attributes": {"x": null, "y": {}}, "block_types": {"z": null}}` + "\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	digests := map[string]bool{}
	for _, src := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), utf16} {
		all, err := Decode([]byte(src), "s.json")
		if err != nil {
			t.Fatal(err)
		}
		digests[all[Address{"", "a", "b"}].Digest] = true
	}
	if len(digests) != 1 {
		t.Errorf("got the digests %v", digests)
	}
}

func TestCredentialsOfAProviderAreSensitive(t *testing.T) {
	const text = `{"type": "string", "optional": true}`
	const block = `{"block": {"attributes": {"secret_key": ` + text + `, "client_secret": ` + text + `, "token_file": ` + text +
		`, "use_token": {"type": "bool", "optional": true}, "untyped_token": {}}}}`
	all, err := Decode([]byte(`{"format_version": "1.0", "provider_schemas": {"a/b": {"provider": `+block+`, "resource_schemas": {"b_c": `+block+`}}}}`), "s.json")
	if err != nil {
		t.Fatal(err)
	}
	p := all[Address{"", "a", "b"}]
	for body, want := range map[BodyID]string{p.Config: "client_secret secret_key", p.Blocks[0].Body: ""} {
		var names []string
		for _, f := range p.Bodies[body] {
			if f.Is(Sensitive) {
				names = append(names, f.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
