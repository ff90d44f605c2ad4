package project

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const stateIgnore = `# What OpenTofu and Terraform keep here. State and plans hold secrets in plain text.
.terraform/
*.tfstate
*.tfstate.*
*.plan
*.tfplan
`

// IgnoreState adds the engine's files to the .gitignore of an output root, unless
// that speaks of state already.
func IgnoreState(root string) error { return ignore(root, "tfstate", stateIgnore) }

// ignore adds some lines to the .gitignore of a folder, unless that has a word already.
func ignore(dir, word, addition string) error {
	name := filepath.Join(dir, ".gitignore")
	old, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if bytes.Contains(old, []byte(word)) {
		return nil
	}
	if len(old) > 0 {
		addition = "\n" + addition
	}
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(addition)
	return errors.Join(err, file.Close())
}
