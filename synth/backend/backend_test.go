package backend

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// body returns HCL that sets every field of a struct.
func body(t *testing.T, structure reflect.Type) string {
	var text strings.Builder
	for field := range structure.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("tf"), ",")
		switch {
		case field.Name == "Extra":
		case field.Name != naming.Exported(name):
			t.Errorf("%s.%s should be named %s", structure, field.Name, naming.Exported(name))
		case field.Type.Kind() == reflect.Pointer:
			fmt.Fprintf(&text, "%s {\n%s}\n", name, body(t, field.Type.Elem()))
		case field.Type.PkgPath() == structure.PkgPath():
			fmt.Fprintf(&text, "%s = {\n%s}\n", name, body(t, field.Type))
		default:
			fmt.Fprintf(&text, "%s = null\n", name)
		}
	}
	return text.String()
}

func TestFieldNamesFollowTheRule(t *testing.T) {
	for _, settings := range All() {
		if body(t, reflect.TypeOf(settings)) == "" {
			t.Errorf("%s has no arguments", settings.BackendType())
		}
	}
}

// A made-up argument makes init stop as it decodes the block, before it would
// contact anything, and list every name that it does not know.
func TestEnginesKnowTheArguments(t *testing.T) {
	lacking := map[string]string{
		"tofu azurerm":      "ado_pipeline_service_connection_id ado_service_connection_id customer_provided_key encryption_scope lookup_blob_endpoint",
		"tofu kubernetes":   "proxy_url",
		"terraform azurerm": "ado_service_connection_id customer_provided_key encryption_scope timeout_seconds",
		"terraform gcs":     "universe_domain",
		"terraform http":    "headers",
		"terraform pg":      "index_name table_name",
		"terraform s3": "assume_role_duration_seconds assume_role_policy assume_role_policy_arns assume_role_tags " +
			"assume_role_transitive_tag_keys external_id lock_tags role_arn session_name state_tags",
	}
	unexpected := regexp.MustCompile(`(?:argument\s+named|Blocks\s+of\s+type)\s+"(\w+)"`)
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		for _, settings := range All() {
			dir := t.TempDir()
			config := fmt.Sprintf("terraform {\nbackend %q {\nzzz = 1\n%s}\n}\n", settings.BackendType(), body(t, reflect.TypeOf(settings)))
			if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600); err != nil {
				t.Fatal(err)
			}
			cmd := exec.CommandContext(t.Context(), e.Path, "-chdir="+dir, "init", "-input=false", "-no-color")
			cmd.Env = append(cmd.Environ(), "CHECKPOINT_DISABLE=1")
			output, _ := cmd.CombinedOutput() // it must fail, as the output shows
			var got []string
			for _, match := range unexpected.FindAllSubmatch(output, -1) {
				got = append(got, string(match[1]))
			}
			slices.Sort(got)
			if want := strings.Fields(lacking[e.Name+" "+settings.BackendType()] + " zzz"); !slices.Equal(slices.Compact(got), want) {
				t.Errorf("%s: unknown arguments are %v, want %v", settings.BackendType(), got, want)
			}
		}
	})
}
