package download

import (
	"context"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfgo-dev/tfgo/internal/engine"
)

// Provider installs the newest version of a provider that the constraint allows.
// It returns its schema, and leaves the engine's lock file in the folder scratch.
// An error is one line, which the caller starts with the provider's name.
func Provider(ctx context.Context, e *engine.Engine, scratch, source, constraint string) (*tfjson.ProviderSchemas, error) {
	driver, err := install(ctx, e, scratch, source, constraint)
	if err != nil {
		return nil, fmt.Errorf("%w; check its namespace, name and version, or give the schema with --schemas", err)
	}
	schemas, err := driver.ProvidersSchema(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s could not read its schema (%s); give the schema with --schemas", e.Name, reason(err))
	}
	return schemas, nil
}

// Install is Provider without the schema. The program is then in scratch/.terraform.
func Install(ctx context.Context, e *engine.Engine, scratch, source, constraint string) error {
	_, err := install(ctx, e, scratch, source, constraint)
	return err
}

func install(ctx context.Context, e *engine.Engine, scratch, source, constraint string) (*tfexec.Terraform, error) {
	file := hclwrite.NewFile()
	require(file, label, source, constraint)
	driver, err := prepare(e, scratch, file)
	if err != nil {
		return nil, err
	}
	if err := driver.Init(ctx, tfexec.Backend(false)); err != nil {
		return nil, fmt.Errorf("%s could not install it (%s)", e.Name, reason(err))
	}
	return driver, nil
}
