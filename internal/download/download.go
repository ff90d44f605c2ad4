// Package download has an engine fetch providers and modules, in a scratch
// folder, so that the user's mirrors and credentials apply.
package download

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/engine"
)

// Provider installs the newest version of a provider that the constraint allows.
// It returns its schema, and leaves the engine's lock file in the folder scratch.
func Provider(ctx context.Context, e *engine.Engine, scratch, source, constraint string) (*tfjson.ProviderSchemas, error) {
	requirement := map[string]cty.Value{"source": cty.StringVal(source)}
	if constraint != "" {
		requirement["version"] = cty.StringVal(constraint)
	}
	file := hclwrite.NewFile()
	settings := file.Body().AppendNewBlock("terraform", nil).Body()
	settings.AppendNewBlock("required_providers", nil).Body().SetAttributeValue("wanted", cty.ObjectVal(requirement))

	driver, err := prepare(e, scratch, file)
	if err != nil {
		return nil, err
	}
	if err := driver.Init(ctx, tfexec.Backend(false)); err != nil {
		return nil, failure(e, "install "+source, err)
	}
	schemas, err := driver.ProvidersSchema(ctx)
	if err != nil {
		return nil, failure(e, "read the schema of "+source, err)
	}
	return schemas, nil
}

var missingInput = regexp.MustCompile(`The argument\s+"([^"]+)"\s+is\s+required`)

// Module installs a module below the folder scratch, and returns its folder and,
// if it comes from a registry, its version.
func Module(ctx context.Context, e *engine.Engine, scratch, source, constraint string) (dir, version string, err error) {
	const label = "wanted"
	file := hclwrite.NewFile()
	call := file.Body().AppendNewBlock("module", []string{label}).Body()
	call.SetAttributeValue("source", cty.StringVal(source))
	if constraint != "" {
		call.SetAttributeValue("version", cty.StringVal(constraint))
	}

	get := func() error {
		driver, err := prepare(e, scratch, file)
		if err != nil {
			return err
		}
		return driver.Get(ctx)
	}
	// Terraform installs no module whose call lacks a required input, and its
	// error is the only place that names them.
	if err = get(); err != nil && missingInput.MatchString(err.Error()) {
		for _, input := range missingInput.FindAllStringSubmatch(err.Error(), -1) {
			call.SetAttributeValue(input[1], cty.NullVal(cty.DynamicPseudoType))
		}
		err = get()
	}
	if err != nil {
		return "", "", failure(e, "download "+source, err)
	}
	data, err := os.ReadFile(filepath.Join(scratch, ".terraform", "modules", "modules.json"))
	if err != nil {
		return "", "", failure(e, "download "+source, err)
	}
	var manifest struct {
		Modules []struct{ Key, Dir, Version string }
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		return "", "", failure(e, "download "+source, err)
	}
	for _, module := range manifest.Modules {
		if module.Key == label {
			return filepath.Join(scratch, module.Dir), module.Version, nil
		}
	}
	return "", "", fmt.Errorf("%s did not say where it put %s", e.Name, source)
}

func prepare(e *engine.Engine, scratch string, file *hclwrite.File) (*tfexec.Terraform, error) {
	if err := os.WriteFile(filepath.Join(scratch, "main.tf"), file.Bytes(), 0o666); err != nil {
		return nil, err
	}
	driver, err := tfexec.NewTerraform(scratch, e.Path)
	if err != nil {
		return nil, err
	}
	// Extra arguments and a data folder are meant for the user's own directories.
	env := map[string]string{}
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	delete(env, "TF_DATA_DIR")
	return driver, driver.SetEnv(tfexec.CleanEnv(env))
}

func failure(e *engine.Engine, task string, err error) error {
	return fmt.Errorf("%s could not %s: %s", e.Name, task, strings.TrimSpace(err.Error()))
}
