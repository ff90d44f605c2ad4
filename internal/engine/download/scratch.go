// Package download has an engine fetch providers and modules, in a scratch
// folder, so that the user's mirrors and credentials apply.
package download

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/engine"
)

// label names what is to be downloaded, in the scratch folder's configuration.
const label = "wanted"

// prepare writes a configuration to the folder scratch, and returns the engine's driver for it.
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
	for _, setting := range engine.Environ(scratch) {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	delete(env, "TF_DATA_DIR")
	return driver, driver.SetEnv(tfexec.CleanEnv(env))
}

// require adds a provider to a configuration, under a local name.
func require(file *hclwrite.File, name, source, constraint string) {
	requirement := map[string]cty.Value{"source": cty.StringVal(source)}
	if constraint != "" {
		requirement["version"] = cty.StringVal(constraint)
	}
	body := file.Body()
	for _, blockType := range []string{"terraform", "required_providers"} {
		block := body.FirstMatchingBlock(blockType, nil)
		if block == nil {
			block = body.AppendNewBlock(blockType, nil)
		}
		body = block.Body()
	}
	body.SetAttributeValue(name, cty.ObjectVal(requirement))
}
