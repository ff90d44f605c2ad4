package bundle

import (
	"encoding/json"
	"os"
)

// Save writes the bundle to a file, for the tfgo command to read.
func (b *Bundle) Save(path string) error {
	data, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
