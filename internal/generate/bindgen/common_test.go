package bindgen

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/generate/probe"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// Two of three resources have a large block in common, and each fills a file.
func TestLargeEqualBlocksAreOneType(t *testing.T) {
	nested := func(name string, body schema.BodyID) schema.Field {
		return schema.Field{Name: name, Type: schema.Type{Leaf: schema.Object, Body: body}, Flags: schema.Optional | schema.Nested}
	}
	small := schema.Body{{Name: "mode", Type: schema.Type{Leaf: schema.String}, Flags: schema.Optional}}
	large := schema.Body{nested("env", 1)}
	for n := range leastCommonFields {
		large = append(large, schema.Field{Name: fmt.Sprint("f", n), Type: schema.Type{Leaf: schema.String}, Flags: schema.Optional})
	}
	long := strings.Repeat("word ", largestFile/8)
	s := &schema.Provider{
		Bodies: []schema.Body{nil, small, large, {nested("container", 2)}, {nested("env", 1)}},
		Blocks: []schema.Block{
			{Kind: schema.Resource, Type: "demo_app_daemon", Body: 3, Description: long},
			{Kind: schema.Resource, Type: "demo_app_job", Body: 3, Description: long},
			{Kind: schema.Resource, Type: "demo_other", Body: 4, Description: long},
		},
	}
	facts := map[plugin.Name]probe.Facts{
		{Kind: schema.Resource, Type: "demo_app_daemon"}: {"container.env.mode": {Values: []string{"always"}}},
		{Kind: schema.Resource, Type: "demo_app_job"}:    {"container.env.mode": {Values: []string{"once"}}},
	}
	demo := target{Package: "demo", Address: schema.Address{Namespace: "example", Name: "demo"}}
	files := generate(s, demo, knowledge{Facts: facts})
	for name, parts := range map[string][]string{
		"bindings-app.go": {
			"type AppJobContainer struct", "type AppJobContainerEnv struct", "\nimport \"",
			`In AppJobArgs: Allowed values: "once". In AppDaemonArgs: Allowed values: "always".`,
		},
		"bindings-app-daemon.go": {"type AppDaemonContainer = AppJobContainer\n", "type AppDaemonContainerEnv = AppJobContainerEnv\n"},
		"bindings-other.go":      {"type OtherEnv struct"},
	} {
		for _, part := range parts {
			if !strings.Contains(string(files[name]), part) {
				t.Errorf("%s lacks %q", name, part)
			}
		}
	}
	kept := notes{}
	for _, code := range files {
		checkFormatted(t, code)
		kept.read(string(code))
	}
	if again := generate(s, demo, knowledge{Kept: kept}); string(again["bindings-app.go"]) != string(files["bindings-app.go"]) {
		t.Error("the notes of a common type are not kept")
	}
}
