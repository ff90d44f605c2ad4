package schema

import (
	"embed"
	"fmt"
)

// bundledFiles holds the output of `terraform providers schema -json`, as
// NAME_VERSION.json.
//
//go:embed bundled/*.json
var bundledFiles embed.FS

// BundledVersions lists the providers whose schemas are part of tfgo, by short
// address. The built-in provider has no version.
var BundledVersions = map[Address]string{
	Builtin:                      "",
	{"", "hashicorp", "archive"}: "2.8.0",
	{"", "hashicorp", "local"}:   "2.9.0",
	{"", "hashicorp", "null"}:    "3.3.0",
	{"", "hashicorp", "random"}:  "3.9.0",
	{"", "hashicorp", "time"}:    "0.14.0",
	{"", "hashicorp", "tls"}:     "4.3.0",
}

// Bundled returns the schema of a provider in BundledVersions.
func Bundled(address Address) (*Provider, error) {
	name := address.Name
	if version := BundledVersions[address]; version != "" {
		name += "_" + version
	}
	path := fmt.Sprintf("bundled/%s.json", name)
	src, err := bundledFiles.ReadFile(path)
	if err != nil {
		return nil, err
	}
	all, err := Decode(src, path)
	return all[address], err
}
