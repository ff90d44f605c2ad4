package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// DataFolder returns the folder in which init keeps what it makes for a root module.
func DataFolder(folder string) string {
	name := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// Selected returns the workspace that an engine would use in a folder.
func Selected(folder string) string {
	chosen, _ := os.ReadFile(filepath.Join(DataFolder(folder), "environment")) // there is none for the default
	return cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(chosen)), DefaultWorkspace)
}

// Initialized returns the state with the settings that the last init in its
// folder was given, where the files leave them out.
func (s State) Initialized() State {
	if !s.Partial || filepath.IsAbs(os.Getenv("TF_DATA_DIR")) { // then the last init may be another stack's
		return s
	}
	var record struct {
		Backend struct {
			Type   string
			Config map[string]any
		}
	}
	data, _ := os.ReadFile(filepath.Join(DataFolder(s.Folder), "terraform.tfstate"))
	if json.Unmarshal(data, &record) != nil || record.Backend.Type != s.Backend {
		return s
	}
	s.Partial = false
	s.Settings = maps.Clone(s.Settings)
	s.fill("", record.Backend.Config)
	return s
}

func (s State) fill(prefix string, given map[string]any) {
	for name, value := range given {
		switch value := value.(type) {
		case map[string]any:
			s.fill(prefix+name+".", value)
		case string:
			if written := s.Settings[prefix+name]; written == "" || !IsKnown(written) && fits(value, written) {
				s.Settings[prefix+name] = value
			}
		}
	}
}

// OnDisk reports whether the state is in files on this machine whose names are known.
func (s State) OnDisk() bool {
	return s.Backend == "local" && IsKnown(localKey(s.In(DefaultWorkspace))) && IsKnown(localKey(s.In(someWorkspace)))
}

// File returns the file of a state that is OnDisk.
func (s State) File() string { return filepath.FromSlash(localKey(s)) }

// Workspaces returns the workspaces of a state that is OnDisk.
func (s State) Workspaces() []string {
	workspaces := []string{DefaultWorkspace}
	entries, _ := os.ReadDir(filepath.Dir(filepath.Dir(s.In(someWorkspace).File()))) // there may be none
	for _, entry := range entries {
		if entry.IsDir() {
			workspaces = append(workspaces, entry.Name())
		}
	}
	return workspaces
}

// Contents say what a state holds. One that is damaged or encrypted may hold anything.
type Contents struct {
	Resources bool // objects that the engine manages
	Anything  bool // those, data sources or outputs
}

// ReadContents reads a state that is OnDisk.
func (s State) ReadContents() Contents {
	data, err := os.ReadFile(s.File())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Contents{Resources: true, Anything: true}
	}
	return ContentsOf(data)
}

// ContentsOf reads the JSON of a state, which is empty if there is none yet.
func ContentsOf(data []byte) Contents {
	if len(bytes.TrimSpace(data)) == 0 {
		return Contents{}
	}
	const currentVersion = 4
	var file struct {
		Version   int
		Outputs   map[string]json.RawMessage
		Resources []struct {
			Mode      string
			Instances []json.RawMessage
		}
	}
	if json.Unmarshal(data, &file) != nil || file.Version != currentVersion {
		return Contents{Resources: true, Anything: true}
	}
	contents := Contents{Anything: len(file.Outputs) > 0}
	for _, resource := range file.Resources {
		if len(resource.Instances) > 0 {
			contents.Anything = true
			contents.Resources = contents.Resources || resource.Mode != "data"
		}
	}
	return contents
}
