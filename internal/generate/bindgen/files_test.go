package bindgen

import (
	"bytes"
	"fmt"
	"go/build"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// largeFiles generates a provider in which three types are too much for one file.
func largeFiles(version string, types ...string) map[string][]byte {
	s := &schema.Provider{Bodies: []schema.Body{nil}}
	for _, typ := range types {
		s.Blocks = append(s.Blocks, schema.Block{Kind: schema.Resource, Type: typ, Description: strings.Repeat("word ", largestFile/14)})
	}
	return generate(s, target{Package: "demo", Address: schema.Address{Namespace: "example", Name: "demo"}, Version: version}, knowledge{})
}

func TestLargeProviderIsDivided(t *testing.T) {
	files := largeFiles("", "demo_a_test", "demo_a_windows", "demo_a", "demo_linux_vm", "demo_Linux", "demo_../x", "demo_名")
	want := []string{"bindings-a-test.go", "bindings-a-windows.go", "bindings-a.go", "bindings-linux.go", "bindings-x.go", FileName}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for name, code := range files {
		checkFormatted(t, code)
		mac := build.Context{GOOS: "darwin", GOARCH: "arm64", OpenFile: func(string) (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(code)), nil
		}}
		if built, err := mac.MatchFile(".", name); !built {
			t.Errorf("Go does not build %s: %v", name, err)
		}
	}
}

func TestUpgradeChangesOnlyTheFilesOfWhatChanged(t *testing.T) {
	before := largeFiles("1.0.0", "demo_disk", "demo_net", "demo_vm")
	var changed []string
	for name, code := range largeFiles("1.1.0", "demo_bucket", "demo_disk", "demo_net", "demo_net_route", "demo_vm") {
		if !bytes.Equal(code, before[name]) {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	if got, want := fmt.Sprint(changed), "[bindings-bucket.go bindings-net.go bindings.go]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNeedsFindsEveryNameOfTheClouds(t *testing.T) {
	declaration := regexp.MustCompile(`\n(?:func|type) (\w+)`)
	r := newTestResolver(t, Options{Schemas: enginetest.Schemas(t)})
	for _, cloud := range []string{"aws", "azurerm", "google"} {
		for file, code := range resolve(t, r, cloud).Files() {
			for _, match := range declaration.FindAllSubmatch(code, -1) {
				if name := string(match[1]); file != FileName && !Needs(name, file) {
					t.Errorf("%s.%s is in %s", cloud, name, file)
				}
			}
		}
	}
}
