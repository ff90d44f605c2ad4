package state

import (
	"cmp"
	"encoding/json"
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

// InitRecord returns the file in which init keeps the backend that it has set up in the state's folder.
func (s State) InitRecord() string { return filepath.Join(DataFolder(s.Folder), "terraform.tfstate") }

// IsInitialized reports whether init has set up a backend in the state's folder, if perhaps another one.
func (s State) IsInitialized() bool {
	_, err := os.Stat(s.InitRecord())
	return err == nil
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
	data, _ := os.ReadFile(s.InitRecord())
	if json.Unmarshal(data, &record) != nil || record.Backend.Type != s.Backend {
		return s
	}
	s.Partial = false
	given := flatten(record.Backend.Config)
	maps.DeleteFunc(given, func(name, text string) bool {
		return s.Settings[name] != "" && !mayEqual(text, s.Settings[name])
	})
	return s.With(given)
}

// flatten returns the texts in a JSON object, under dotted names.
func flatten(object map[string]any) map[string]string {
	settings := map[string]string{}
	for name, value := range object {
		switch value := value.(type) {
		case string:
			settings[name] = value
		case map[string]any:
			for inner, text := range flatten(value) {
				settings[name+"."+inner] = text
			}
		}
	}
	return settings
}

// OnDisk reports whether the state is in files on this machine whose names are known.
func (s State) OnDisk() bool {
	return s.Backend == "local" && IsKnown(localKey(s.In(DefaultWorkspace))) && IsKnown(localKey(s.In(someWorkspace)))
}

// File returns the file of a state that is OnDisk.
func (s State) File() string { return filepath.FromSlash(localKey(s)) }

// Workspaces returns the workspaces of a state that is OnDisk, and otherwise none.
func (s State) Workspaces() []string {
	if !s.OnDisk() {
		return nil
	}
	workspaces := []string{DefaultWorkspace}
	entries, _ := os.ReadDir(filepath.Dir(filepath.Dir(s.In(someWorkspace).File()))) // there may be none
	for _, entry := range entries {
		if entry.IsDir() {
			workspaces = append(workspaces, entry.Name())
		}
	}
	return workspaces
}
