package enginetest

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
)

var mirrorPath = regexp.MustCompile(`filesystem_mirror\s*{\s*path\s*=\s*"([^"]+)"`)

// Provider returns the program of one of HashiCorp's providers, from the mirror
// that the engines install them from.
func Provider(t testing.TB, name string) string {
	t.Helper()
	settings, _ := os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE"))
	mirror := mirrorPath.FindSubmatch(settings)
	if mirror == nil {
		missing(t, "TF_CLI_CONFIG_FILE names no configuration with a provider mirror")
	}
	platform := runtime.GOOS + "_" + runtime.GOARCH
	programs, _ := filepath.Glob(filepath.Join(string(mirror[1]), "*", "hashicorp", name, "*", platform, "terraform-provider-*"))
	if len(programs) == 0 {
		missing(t, "the provider mirror lacks "+name)
	}
	return programs[0]
}
