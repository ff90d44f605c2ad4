package vet

import (
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// A Release is the version of a provider that a stack's lock file selects.
type Release struct {
	Source, Version string
	program         string
}

func (r Release) String() string { return r.Source + " " + r.Version }

// Installed is the providers that init has installed for a root module.
type Installed struct {
	folder   string
	releases map[string]Release // by source
}

// ReadInstalled reads the lock file in an absolute folder, and finds the programs.
func ReadInstalled(folder string) (*Installed, error) {
	locked, err := bindgen.LockedVersions(folder)
	installed := &Installed{folder: folder, releases: map[string]Release{}}
	for source, version := range locked {
		address, _ := schema.ParseAddress(source) // LockedVersions has parsed it
		if program := plugin.Find(state.DataFolder(folder), address, version); program != "" {
			installed.releases[source] = Release{source, version, program}
		}
	}
	return installed, err
}

// Release returns the release of a provider, if it is installed.
func (in *Installed) Release(source string) (Release, bool) {
	release, isInstalled := in.releases[source]
	return release, isInstalled
}

// Lacks returns one thing that an expansion needs and init would install, or "".
func (in *Installed) Lacks(x *expand.Expansion) string {
	for _, gap := range x.Gaps() {
		if needsInit(gap) {
			return gap.Instance.Address
		}
	}
	used := map[string]bool{}
	for _, i := range x.Instances() {
		required, ok := i.Scope.Module.ProviderOf(i.Block)
		if !ok || required.Source == language.BuiltinProvider {
			continue
		}
		if _, isInstalled := in.releases[required.Source]; !isInstalled {
			return required.Source
		}
		used[required.Source] = true
	}
	for _, module := range x.Modules() {
		for _, required := range module.Module.Settings().Requirements {
			wanted := bindgen.Requirement{Constraints: []string{required.Version}}
			if used[required.Source] && !wanted.Allows(in.releases[required.Source].Version) {
				return required.Source + " " + required.Version
			}
		}
	}
	return ""
}
