package download

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// Module installs a module below the folder scratch, and returns its folder and,
// if it comes from a registry, its version.
func Module(ctx context.Context, e *engine.Engine, scratch, source, constraint string) (dir, version string, err error) {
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
	if err = get(); err != nil && completeCall(file, call, err.Error()) {
		err = get()
	}
	if err != nil {
		return "", "", fmt.Errorf("%s could not download %s (%s); check the source and the version", e.Name, source, reason(err))
	}
	if dir, version, err = installed(scratch, label); err != nil {
		return "", "", fmt.Errorf("%s did not say where it put %s: %w", e.Name, source, err)
	}
	return dir, version, nil
}

var (
	missingInput    = regexp.MustCompile(`The argument "([^"]+)" is required`)
	missingProvider = regexp.MustCompile(`configuration for provider (\S+), with the local name "(([^".]+)[^"]*)"`)
)

// completeCall adds the inputs and providers that an error asks for, and reports
// whether there were any. Terraform installs no module whose call lacks one, and
// its error is the only place that names them.
func completeCall(file *hclwrite.File, call *hclwrite.Body, complaint string) bool {
	complaint = oneLine(complaint)
	inputs := missingInput.FindAllStringSubmatch(complaint, -1)
	for _, input := range inputs {
		call.SetAttributeValue(input[1], cty.NullVal(cty.DynamicPseudoType))
	}
	var providers []hclwrite.ObjectAttrTokens
	for _, provider := range missingProvider.FindAllStringSubmatch(complaint, -1) {
		source, alias, name := provider[1], provider[2], provider[3]
		require(file, name, source, "")
		providers = append(providers, hclwrite.ObjectAttrTokens{Name: hclwrite.TokensForIdentifier(alias), Value: hclwrite.TokensForIdentifier(name)})
	}
	if len(providers) > 0 {
		call.SetAttributeRaw("providers", hclwrite.TokensForObject(providers))
	}
	return len(inputs)+len(providers) > 0
}

// installed returns the folder and the version of the module that the engine has
// installed for a call in the directory caller.
func installed(caller, call string) (dir, version string, err error) {
	installations, err := (&load.Loader{Root: caller}).Installations(".")
	if err != nil {
		return "", "", err
	}
	module, found := installations[call]
	if !found {
		return "", "", errors.New("modules.json lacks it")
	}
	return filepath.Join(caller, module.Dir), module.Version, nil
}
