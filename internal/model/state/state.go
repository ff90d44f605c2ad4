// Package state says where a root module keeps its state, and which states a
// module reads. Synthesis, the writer and the driver all ask it whether two
// such places are one.
package state

import (
	"maps"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// DefaultWorkspace is the workspace that is selected unless another is.
const DefaultWorkspace = "default"

// The types of the data sources that read a state: on any backend, and in HCP Terraform.
const (
	ReaderType      = "terraform_remote_state"
	CloudReaderType = "tfe_outputs"
)

// A State is one workspace of one backend. Any of its texts may hold Unknown.
type State struct {
	Backend string // the type of the backend, such as s3, or else cloud
	// Settings has the texts that are set, under dotted names such as workspaces.name.
	// It is nil if not even their names are known.
	Settings  map[string]string
	Workspace string
	Folder    string // where the engine runs; the paths of the local backend start there

	// Partial says that init may still be given the settings that are left out.
	Partial bool
}

// A Run is what the engine knows besides the files.
type Run struct {
	Folder    string // where it runs
	Workspace string // or Unknown
}

// Of returns the state that a root module writes.
func Of(root *model.Module, run Run) State {
	s := State{Backend: "local", Settings: map[string]string{}, Workspace: run.Workspace, Folder: run.Folder}
	declared := root.Settings().Backend
	if declared == nil {
		return s
	}
	s.Backend = typeOf(declared)
	s.Partial = true
	f := &folder{module: root, run: run, path: "."}
	f.addBody(s.Settings, "", declared.Body)
	return s
}

// With returns the state with more settings, which replace those of the same names.
func (s State) With(settings map[string]string) State {
	merged := map[string]string{}
	maps.Copy(merged, s.Settings)
	maps.Copy(merged, settings)
	s.Settings = merged
	return s
}

// SettingsIn returns the settings in a file for init's -backend-config.
func SettingsIn(body *hclwrite.Body) map[string]string {
	settings := map[string]string{}
	f := &folder{module: model.NewDirectory("", nil).For(model.OpenTofu)}
	f.addBody(settings, "", body)
	return settings
}

// typeOf returns the type of a backend block, or "cloud" for a cloud block.
func typeOf(backend *hclwrite.Item) string {
	if len(backend.Labels) == 0 {
		return backend.Name
	}
	return backend.Labels[0]
}

// IsReader reports whether a block is a data source that reads a state.
func IsReader(b *model.Block) bool {
	return b.Kind == "data" && (b.Labels[0] == ReaderType || b.Labels[0] == CloudReaderType)
}

// InCloud returns the state that tfe_outputs reads. Its provider chooses the host, and may choose the organization.
func InCloud(organization, workspace string) State {
	settings := map[string]string{"hostname": Unknown, "organization": organization, "workspaces.name": workspace}
	return State{Backend: "remote", Settings: settings, Workspace: DefaultWorkspace}
}

// Readers returns the data sources of a module that read a state.
func Readers(m *model.Module) []*model.Block {
	var readers []*model.Block
	for _, b := range m.OfKind("data") {
		if IsReader(b) {
			readers = append(readers, b)
		}
	}
	return readers
}

// ReadBy returns the state that one of the Readers of a module reads. The
// module lies in moduleFolder, and is the root or is called by it.
func ReadBy(m *model.Module, reader *model.Block, moduleFolder string, run Run) State {
	f := &folder{module: m, run: run, path: Unknown}
	if relative, err := filepath.Rel(run.Folder, moduleFolder); err == nil {
		f.path = filepath.ToSlash(relative)
	}
	if reader.Labels[0] == CloudReaderType {
		organization := ""
		if given := reader.Argument("organization"); isSet(given) {
			organization = f.text(given)
		}
		return InCloud(organization, f.text(reader.Argument("workspace")))
	}
	s := State{Backend: f.text(reader.Argument("backend")), Settings: map[string]string{}, Workspace: DefaultWorkspace, Folder: run.Folder}
	if workspace := reader.Argument("workspace"); isSet(workspace) {
		s.Workspace = f.text(workspace)
	}
	if config := reader.Argument("config"); isSet(config) && !f.addObject(s.Settings, "", config) {
		s.Settings = nil
	}
	return s
}

func isSet(x hclwrite.Expr) bool { return x != nil && syntax.Word(syntax.Bare(x)) != "null" }

// setting returns the text of a setting, or else the fallback.
func (s State) setting(name, fallback string) string {
	if text := s.Settings[name]; text != "" {
		return text
	}
	outer, _, isNested := strings.Cut(name, ".")
	if s.Settings == nil || isNested && s.Settings[outer] != "" {
		return Unknown
	}
	return fallback
}

// identifier is like setting, for one that tells stacks apart and so is often given at init.
func (s State) identifier(name, fallback string) string {
	if s.Partial {
		fallback = Unknown
	}
	return s.setting(name, fallback)
}
