package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const remake = "make it with `tofu providers schema -json` or `terraform providers schema -json`"

// Decode reads the output of `providers schema -json`, in UTF-8 or, as
// PowerShell redirects it, in UTF-16. The keys of the result are short addresses.
func Decode(src []byte, filename string) (map[Address]*Provider, error) {
	src, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filename, err)
	}
	all, err := unmarshal(src)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(src[:min(int(syntax.Offset), len(src))], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: the schema is cut short or is not JSON (%w); %s", filename, line, err, remake)
	}
	if all.FormatVersion != "" && all.Validate() != nil {
		return nil, fmt.Errorf("%s: the schema has format %q, and this tfgo reads 1.x; upgrade tfgo", filename, all.FormatVersion)
	}
	if err == nil && all.FormatVersion == "" {
		err = errors.New("it has no format_version")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: this is not a provider schema (%w); %s", filename, err, remake)
	}
	return Compact(all), nil
}

func unmarshal(src []byte) (all *tfjson.ProviderSchemas, err error) {
	// Without its UnmarshalJSON method, the type is read in half as many passes.
	type plain tfjson.ProviderSchemas
	all = new(tfjson.ProviderSchemas)
	defer func() {
		if cause := recover(); cause != nil { // cty panics on some malformed types
			err = fmt.Errorf("%v", cause)
		}
	}()
	return all, json.Unmarshal(src, (*plain)(all))
}
