package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
)

// Contents say what a state holds.
type Contents struct {
	Resources  bool   // objects that the engine manages
	Anything   bool   // those, data sources or outputs
	WasApplied bool   // it holds something, or once did
	Reads      []Name // the states that it read when it was last applied
}

var errUnreadable = errors.New("the state is encrypted, damaged or of an old format")

// ReadContents reads a state that is OnDisk.
func (s State) ReadContents() (Contents, error) {
	data, err := os.ReadFile(s.File())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Contents{}, err
	}
	return ParseContents(data, s.Folder)
}

// ParseContents reads the JSON of the state of the root module in a folder. It
// is empty if there is no state yet.
func ParseContents(data []byte, folder string) (Contents, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return Contents{}, nil
	}
	const currentVersion = 4
	var file struct {
		Version   int
		Serial    int
		Outputs   map[string]json.RawMessage
		Resources []struct {
			Mode, Type string
			Instances  []json.RawMessage
		}
	}
	if json.Unmarshal(data, &file) != nil || file.Version != currentVersion {
		return Contents{}, errUnreadable
	}
	contents := Contents{Anything: len(file.Outputs) > 0}
	for _, resource := range file.Resources {
		for _, instance := range resource.Instances {
			contents.Anything = true
			if resource.Mode != "data" {
				contents.Resources = true
			} else if resource.Type == ReaderType || resource.Type == CloudReaderType {
				contents.Reads = append(contents.Reads, recordedRead(resource.Type, instance, folder).Name())
			}
		}
	}
	// Some backends write an empty state at init, which has the first serial.
	contents.WasApplied = contents.Anything || file.Serial > 1
	return contents, nil
}

// recordedRead returns the state that an instance of a data source has read.
func recordedRead(readerType string, instance json.RawMessage, folder string) State {
	var recorded struct {
		Attributes struct {
			Backend, Workspace, Organization string
			Config                           struct{ Value map[string]any }
		}
	}
	if json.Unmarshal(instance, &recorded) != nil {
		return State{Backend: Unknown}
	}
	read := recorded.Attributes
	if readerType == CloudReaderType {
		return InCloud(read.Organization, read.Workspace)
	}
	return State{Backend: read.Backend, Settings: flatten(read.Config.Value), Workspace: cmp.Or(read.Workspace, DefaultWorkspace), Folder: folder}
}
