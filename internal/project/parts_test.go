package project

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// divided returns bindings with a file for each service.
func divided(packageName string, services ...string) *bindgen.Bindings {
	files := map[string][]byte{bindgen.FileName: nil}
	for _, service := range services {
		files["bindings-"+service+".go"] = []byte("package " + packageName)
	}
	return &bindgen.Bindings{Package: packageName, Source: "acme/" + packageName, Files: func() map[string][]byte { return files }}
}

func TestUpgradeRemovesStaleFiles(t *testing.T) {
	dir := create(t, divided("cloud", "disk", "vm"), divided("other", "disk"))
	settings, err := config.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	changes, err := Update(settings, []*bindgen.Bindings{divided("cloud", "net", "vm")}, nil)
	if err != nil || changes.Library || !slices.Equal(changes.Packages, []string{libraryModule + "/providers/cloud"}) {
		t.Fatalf("got %+v, %v", changes, err)
	}
	for name, want := range map[string]bool{
		"cloud/bindings-disk.go": false, "cloud/bindings-net.go": true, "cloud/bindings-vm.go": true, "other/bindings-disk.go": true,
	} {
		if _, err := os.Stat(filepath.Join(dir, providersDir, name)); (err == nil) != want {
			t.Errorf("%s exists: want %v", name, want)
		}
	}
}

func TestBindingsThatLostAFileAreMissing(t *testing.T) {
	b := divided("cloud", "disk", "vm")
	dir := create(t, b)
	if !HasProvider(dir, entry(b)) {
		t.Error("whole bindings count as missing")
	}
	if err := os.Remove(filepath.Join(dir, providersDir, "cloud", "bindings-vm.go")); err != nil {
		t.Fatal(err)
	}
	if HasProvider(dir, entry(b)) {
		t.Error("the loss is not noticed")
	}
}

func TestUnusedBindings(t *testing.T) {
	const imports = "package p\n\nimport (\n\t\"" + libraryModule + "/providers/cloud\"\n\to \"" + libraryModule + "/providers/other\"\n)\n"
	dir := filepath.Join(t.TempDir(), "tfgo")
	err := Create(dir, Spec{
		Module:   "infra",
		Bindings: []*bindgen.Bindings{divided("cloud", "datasync", "disk", "net-route", "sql", "vm"), divided("other", "disk", "vm")},
		Files: map[string][]byte{
			"main.go":      []byte(imports + "var a = cloud.NewDataVM(o.DiskArgs{}).Disk // not cloud.NewDisk"),
			"net/net.go":   []byte(imports + "var b *cloud.NetRoute_Hop\nvar c = cloud.NewDataSyncTask\nfunc unfinished("),
			"main_test.go": []byte(imports + "var d cloud.SQL"),
			"empty.go":     nil,
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{providersDir + "/cloud/bindings-disk.go", providersDir + "/cloud/bindings-sql.go", providersDir + "/other/bindings-vm.go"}
	if got := UnusedBindings(dir, outline.Read(dir), nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
