package preview_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/preview"
	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// The expansion has the instances of the engine's plan, no value that differs
// from it, and nearly all of its values.
func TestPlanAgreesWithTheEngines(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata/site")); err != nil {
			t.Fatal(err)
		}
		t.Setenv("TF_VAR_stage", "hidden by the file")
		t.Setenv("TF_VAR_ports", `["443", 80]`)
		enginetest.Run(t, e, dir, "init")
		enginetest.Run(t, e, dir, "plan", "-out=plan", "-var", "replicas=2")
		theirs := valuesOf(t, []byte(enginetest.Run(t, e, dir, "show", "-json", "plan")))
		ours := valuesOf(t, expandAsPlan(t, dir, e, expand.Flag{Var: "replicas=2"}))

		if got, want := slices.Sorted(maps.Keys(ours)), slices.Sorted(maps.Keys(theirs)); !slices.Equal(got, want) {
			t.Fatalf("the instances are\n%s\nbut the engine has\n%s", got, want)
		}
		known, total := 0, 0
		for address, values := range ours {
			known += len(values)
			total += len(theirs[address])
			for path, value := range values {
				if value != theirs[address][path] {
					t.Errorf("%s%s is %v, but the engine has %v", address, path, value, theirs[address][path])
				}
			}
		}
		if known*10 < total*9 {
			t.Errorf("only %d of %d values are known", known, total)
		}
	})
}

func expandAsPlan(t *testing.T, dir string, e *engine.Engine, flags ...expand.Flag) []byte {
	shapes := bindgen.Shapes{Find: bindgen.NewResolver(bindgen.Options{}).AtHand}
	loader := load.Loader{Root: dir, Schemas: shapes.Of}
	if e.Name == engine.Terraform {
		loader.Engine = model.Terraform
	}
	root, disk := loader.Tree("."), eval.Disk{Dir: dir}
	inputs, problems := expand.ReadInputs(root.Module, disk, os.Environ(), flags)
	x := expand.New(root, expand.Options{Variables: inputs, Disk: disk, Workspace: "default"})
	if err := slices.Concat(root.Problems, problems, x.Problems()).Err(); err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(preview.Plan(x))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// valuesOf returns the known values of a plan, by instance and path.
func valuesOf(t *testing.T, text []byte) map[string]map[string]any {
	var plan tfjson.Plan
	if err := json.Unmarshal(text, &plan); err != nil {
		t.Fatal(err)
	}
	all := map[string]map[string]any{}
	for _, c := range plan.ResourceChanges {
		id := fmt.Sprint(c.Address, " ", c.ModuleAddress, " ", c.Index, " ", c.ProviderName)
		all[id] = map[string]any{}
		addLeaves(all[id], "", c.Change.After)
	}
	for name, change := range plan.OutputChanges {
		all["output."+name] = map[string]any{}
		addLeaves(all["output."+name], "", change.After)
	}
	return all
}

func addLeaves(leaves map[string]any, path string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for name, element := range value {
			addLeaves(leaves, path+"."+name, element)
		}
	case []any:
		for i, element := range value {
			addLeaves(leaves, fmt.Sprintf("%s[%d]", path, i), element)
		}
	default:
		leaves[path] = value
	}
}
