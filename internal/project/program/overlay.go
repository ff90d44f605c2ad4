package program

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// setOverlay writes the file for go's -overlay flag that hides some files from
// a build. A program uses a few of a cloud's hundreds of services, and compiling
// and linking the others would be most of its cost.
func (p *program) setOverlay(scratch string, hidden []string) error {
	p.overlay = ""
	if len(hidden)+len(p.replaced) == 0 {
		return nil
	}
	p.overlay = filepath.Join(scratch, "overlay.json")
	replace := map[string]string{}
	maps.Copy(replace, p.replaced)
	for _, file := range hidden {
		replace[file] = ""
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return err
	}
	return os.WriteFile(p.overlay, data, 0o666)
}

// lacksName reports whether the output of a failed go run is that of a build
// which missed a declaration, so that the program has not started.
func lacksName(output string) bool {
	return strings.Contains(output, "undefined: ") && !exitLine.MatchString(output)
}
