package bindgen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

// schemaOf returns a schema file for a provider with one resource.
func schemaOf(source, resource string) string {
	return `{"format_version":"1.0","provider_schemas":{"registry.terraform.io/` + source + `":{"resource_schemas":{"` + resource + `":{}}}}}`
}

// pretendDownloaded puts versions of a provider into the cache, as an engine would.
func pretendDownloaded(t *testing.T, r *Resolver, source string, versions ...string) {
	t.Helper()
	all, err := schema.Decode([]byte(schemaOf(source, "x_y")), source)
	if err != nil {
		t.Fatal(err)
	}
	for address, s := range all {
		r.storeSchema(s)
		for _, version := range versions {
			r.cache.Store(path.Join(downloads(address), "tofu_"+version), s.Digest)
		}
	}
}

func TestResolveSharesWithinAMajorVersion(t *testing.T) {
	r := newTestResolver(t, Options{Engine: "none"})
	pretendDownloaded(t, r, "hashicorp/aws", "5.9.0", "5.100.0", "6.46.0", "7.0.0-beta1")
	pretendDownloaded(t, r, "other/aws", "1.0.0", "2.0.0")
	pretendDownloaded(t, r, "other/random", "3.0.0")
	pretendDownloaded(t, r, "hashicorp/random", "2.3.1")
	for _, c := range []struct{ source, constraint, want string }{
		{"aws", "", "aws 6.46.0"},
		{"registry.opentofu.org/HashiCorp/AWS", "6.1.0", "aws 6.46.0"},
		{"registry.terraform.io:443/hashicorp/aws", "", "aws 6.46.0"},
		{"aws", "~> 5", "aws5 5.100.0"},
		{"aws", "> 5.1, < 5.2", "aws5 5.100.0"},
		{"aws", ">= 4.0", "aws 6.46.0"},
		{"other/aws", "", "otheraws 2.0.0"},
		{"other/aws", "< 2", "otheraws1 1.0.0"},
		{"other/random", "", "otherrandom 3.0.0"},
		{"random", "~> 2.0", "random2 2.3.1"},
		{"random", "3.1.0", "random 3.9.0"},
		{"terraform", "", "terraform "},
	} {
		if b := resolve(t, r, c.source, c.constraint); b.Package+" "+b.Version != c.want {
			t.Errorf("%s %s: got %s %s, want %s", c.source, c.constraint, b.Package, b.Version, c.want)
		}
	}
	if _, err := r.Resolve(t.Context(), Requirement{Source: "aws", Locked: "3.0.0"}); !errors.Is(err, ErrNoSchema) {
		t.Errorf("got %v, want ErrNoSchema", err)
	}
}

func TestBundledStandInIsAnnouncedOnce(t *testing.T) {
	var progress strings.Builder
	r := newTestResolver(t, Options{Engine: "none", Progress: &progress})
	for range 2 {
		if b := resolve(t, r, "tls", "~> 1.0"); b.Package != "tls" || b.Version != "4.3.0" {
			t.Errorf("got %s %s", b.Package, b.Version)
		}
	}
	const want = "hashicorp/tls ~> 1.0 is not at hand, so its Go has the types of the bundled 4.3.0. The reason: cannot run the engine"
	if got := progress.String(); !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 1 {
		t.Errorf("got %q", got)
	}
}

func TestResolveConcurrently(t *testing.T) {
	r := newTestResolver(t, Options{})
	var group sync.WaitGroup
	var pets [4]*Block
	for i := range pets {
		group.Go(func() {
			if b, err := r.Resolve(t.Context(), Requirement{Source: "random"}); err == nil {
				pets[i] = b.Block("resource", "random_pet")
			}
		})
	}
	group.Wait()
	if pets[0] == nil || pets != [4]*Block{pets[0], pets[0], pets[0], pets[0]} {
		t.Errorf("got %v, want one block", pets)
	}
}

func TestSchemasFolder(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "all.json", schemaOf("acme/cloud", "cloud_vm"))
	writeFile(t, dir, "null.json", schemaOf("hashicorp/null", "null_newer"))
	writeFile(t, dir, "broken.json", `{"format_version":`)
	r := newTestResolver(t, Options{Schemas: dir})

	if resolve(t, r, "acme/cloud", "= 99.0.0").Block("resource", "cloud_vm") == nil {
		t.Error("a file with another name was not searched")
	}
	if b := resolve(t, r, "null"); b.Package != "null" || b.Block("resource", "null_newer") == nil {
		t.Error("the folder does not replace a bundled schema")
	}
	if resolve(t, r, "tls").Version == "" {
		t.Error("the bundled schema does not fill a gap")
	}
	if _, err := r.Resolve(t.Context(), Requirement{Source: "aws"}); !errors.Is(err, ErrNoSchema) {
		t.Errorf("got %v, want ErrNoSchema", err)
	}
	if _, err := r.Resolve(t.Context(), Requirement{Source: "broken"}); err == nil || errors.Is(err, ErrNoSchema) {
		t.Errorf("got %v, want the damage reported", err)
	}

	writeFile(t, dir, "all.json", schemaOf("acme/cloud", "cloud_network"))
	if resolve(t, NewResolver(Options{Schemas: dir}), "acme/cloud").Block("resource", "cloud_network") == nil {
		t.Error("the cache hides a change to the file")
	}
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	want := demo(t).Files()[FileName]
	for name, damage := range map[string]func([]byte) []byte{
		"intact":  func(data []byte) []byte { return data },
		"empty":   func([]byte) []byte { return nil },
		"cut":     func(data []byte) []byte { return data[:len(data)/2] },
		"changed": func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("erver"), []byte("ervez")) },
	} {
		entries := 0
		err := filepath.WalkDir(os.Getenv(cache.Env), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			entries++
			data, err := os.ReadFile(file)
			return errors.Join(err, os.WriteFile(file, damage(data), 0o666))
		})
		if err != nil || entries != 4 {
			t.Fatalf("%d entries, %v", entries, err)
		}
		if got := resolve(t, NewResolver(Options{Schemas: "testdata/demo.json"}), "example/demo"); !bytes.Equal(got.Files()[FileName], want) {
			t.Errorf("%s: the bindings differ", name)
		}
	}
}

func TestLimit(t *testing.T) {
	r := newTestResolver(t, Options{Schemas: "testdata/demo.json"})
	b, err := r.Get(t.Context(), Requirement{Source: "example/demo"}, "demo", []string{"demo_server", "data.demo_image"})
	if err != nil {
		t.Fatal(err)
	}
	if b.Block("resource", "demo_chart") != nil || bytes.Contains(b.Files()[FileName], []byte("NewChart")) || b.Block("data", "demo_image") == nil {
		t.Error("the limit is not applied")
	}
	if !bytes.Contains(b.Files()[FileName], []byte("type Server_Tag struct")) {
		t.Error("names differ from those without a limit")
	}
}

func TestMistakeInALimit(t *testing.T) {
	r := newTestResolver(t, Options{})
	for name, fix := range map[string]string{
		"tls_privatekey":       `did you mean "tls_private_key"?`,
		"private_key":          `did you mean "tls_private_key"?`,
		"data.tls_private_key": `did you mean "tls_private_key"?`,
		"data.tls_certificat":  `did you mean "data.tls_certificate"?`,
		"aws_vpc":              "remove it from the list of resources",
	} {
		_, err := r.Get(t.Context(), Requirement{Source: "tls"}, "tls", []string{name})
		if want := `hashicorp/tls has no resource or data source "` + name + `"; ` + fix; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestProgressCountsWhatIsGenerated(t *testing.T) {
	var progress strings.Builder
	r := newTestResolver(t, Options{Progress: &progress})
	s := &schema.Provider{Bodies: []schema.Body{nil}, Blocks: []schema.Block{{Kind: schema.Action, Type: "x_run"}}}
	for i := range manyBlocks + 1 {
		s.Blocks = append(s.Blocks, schema.Block{Kind: schema.Resource, Type: fmt.Sprint("x_r", i)})
	}
	for _, limit := range [][]string{nil, {"x_r1"}} {
		before := progress.Len()
		b, err := r.bindings(s, target{Package: "x", Address: schema.Address{Namespace: "acme", Name: "x"}, Resources: limit}, knowledge{})
		if err != nil {
			t.Fatal(err)
		}
		if progress.Len() > before {
			t.Error("the source was generated before it was asked for")
		}
		b.Files()
	}
	if want := "Generating bindings for 501 resources and data sources of acme/x...\n"; progress.String() != want {
		t.Errorf("got %q, want %q", &progress, want)
	}
}

func TestLockedVersions(t *testing.T) {
	dir := t.TempDir()
	if got, err := LockedVersions(dir); got != nil || err != nil {
		t.Errorf("with no file: got %v, %v", got, err)
	}
	writeFile(t, dir, LockFileName, `provider "registry.opentofu.org/hashicorp/aws" { version = "6.1.0" }
provider "example.com/acme/cloud" { version = "1.0.0-beta" }`)
	got, err := LockedVersions(dir)
	if want := map[string]string{"hashicorp/aws": "6.1.0", "example.com/acme/cloud": "1.0.0-beta"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	writeFile(t, dir, LockFileName, "\nprovider \"a/b\" { version = \"../x\" }")
	if _, err := LockedVersions(dir); err == nil || !strings.Contains(err.Error(), LockFileName+":2: this entry needs") {
		t.Errorf("got %v", err)
	}
}

func TestEngineIsAskedOnce(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		var progress strings.Builder
		options := Options{Engine: e.Name, Progress: &progress}
		first := resolve(t, newTestResolver(t, options), "hashicorp/http", "~> 3.0")
		second := resolve(t, NewResolver(options), "http")
		if first.Block("data", "http") == nil || !strings.HasPrefix(first.Version, "3.") || !bytes.Equal(first.Files()[FileName], second.Files()[FileName]) {
			t.Errorf("got versions %q and %q", first.Version, second.Version)
		}
		if want := "Getting the schema of hashicorp/http ~> 3.0 from " + e.Name + "...\n"; progress.String() != want {
			t.Errorf("progress is %q, want %q", &progress, want)
		}
	})
}
