package vet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// OtherMajors warns once of each provider whose bindings a stack uses, if the
// project has them only for another major version than the stack's.
func (in *Installed) OtherMajors(x *expand.Expansion, project *config.Config, b *bundle.Bundle) []Finding {
	typed := map[[2]string]bool{} // by directory and address
	for _, stack := range b.Stacks {
		for _, block := range stack.Blocks {
			typed[[2]string{stack.Dir, block.Address}] = block.Typed
		}
	}
	var findings []Finding
	seen := map[string]bool{}
	for _, i := range x.Instances() {
		required, _ := i.Scope.Module.ProviderOf(i.Block)
		release, isInstalled := in.Release(required.Source)
		if !isInstalled || seen[release.Source] || !typed[[2]string{i.Scope.Node.Dir, i.Block.Address}] {
			continue
		}
		seen[release.Source] = true
		versions := bindingsVersions(project, release.Source)
		suits := func(version string) bool { return version == "" || major(version) == major(release.Version) }
		if len(versions) > 0 && !slices.ContainsFunc(versions, suits) {
			message := fmt.Sprintf("the stack uses %s, and the bindings are for %s, so they may offer arguments that it lacks; run `tfgo get %s@%s`, or upgrade the stack",
				release, strings.Join(versions, " and "), release.Source, release.Version)
			warning := problem.New(i.Address, message, i.Block.Origins(nil)...)
			warning.Severity = problem.Warning
			findings = append(findings, Finding{Problem: warning})
		}
	}
	return findings
}

// bindingsVersions returns the version of each package that a project has for a provider.
func bindingsVersions(project *config.Config, source string) []string {
	var versions []string
	for _, entry := range project.Providers {
		if language.ProviderSource(entry.Source) == source {
			versions = append(versions, entry.Version)
		}
	}
	address, _ := schema.ParseAddress(source) // it comes from a lock file
	if bundled, isBundled := schema.BundledVersions[address]; isBundled && len(versions) == 0 {
		return []string{bundled}
	}
	return versions
}

func major(version string) string {
	number, _, _ := strings.Cut(version, ".")
	return number
}
