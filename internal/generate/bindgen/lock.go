package bindgen

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// LockFileName is the file in which the engines record the versions they chose.
const LockFileName = ".terraform.lock.hcl"

// ShortSource returns the form in which provider sources are compared: lower
// case, with a namespace, and without the host of either engine's registry.
func ShortSource(source string) (string, error) {
	address, err := schema.ParseAddress(source)
	if err != nil {
		return "", err
	}
	return address.Short().String(), nil
}

// LockedVersions returns the versions in a directory's lock file, by
// [ShortSource]. It returns none if there is no lock file.
func LockedVersions(dir string) (map[string]string, error) {
	path := filepath.Join(dir, LockFileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	src, err := hclfile.Read(path)
	if err != nil {
		return nil, err
	}
	body, err := hclfile.ParseBody(src, path)
	if err != nil {
		return nil, err
	}
	versions := map[string]string{}
	for _, block := range body.Blocks {
		if block.Type != "provider" {
			continue
		}
		source, locked, ok := lockEntry(block)
		if !ok {
			return nil, fmt.Errorf("%s:%d: this entry needs a provider's source and an exact version; remove it and run the engine's init",
				path, block.TypeRange.Start.Line)
		}
		versions[source] = locked
	}
	return versions, nil
}

func lockEntry(block *hclsyntax.Block) (source, locked string, ok bool) {
	attr := block.Body.Attributes["version"]
	if len(block.Labels) != 1 || attr == nil {
		return "", "", false
	}
	value, diags := attr.Expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String || value.IsNull() {
		return "", "", false
	}
	source, sourceErr := ShortSource(block.Labels[0])
	_, versionErr := version.NewVersion(value.AsString())
	return source, value.AsString(), sourceErr == nil && versionErr == nil
}
