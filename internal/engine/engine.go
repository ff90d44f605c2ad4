// Package engine finds OpenTofu or Terraform, and prepares its environment.
package engine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// ChoiceEnv names the environment variable that chooses the engine, over tfgo.hcl.
const ChoiceEnv = "TFGO_ENGINE"

// The names of the two engines, which are also the names of their programs.
const (
	OpenTofu  = "tofu"
	Terraform = "terraform"
)

// An Engine is an installed OpenTofu or Terraform.
type Engine struct {
	Name string // OpenTofu or Terraform
	Path string // absolute
}

// Find returns the engine that choice names: "tofu" or "opentofu", "terraform",
// or the path of a program. The empty choice takes whichever is on PATH,
// OpenTofu first.
func Find(choice string) (*Engine, error) {
	if choice == "" {
		for _, name := range []string{OpenTofu, Terraform} {
			if found, err := Find(name); err == nil {
				return found, nil
			}
		}
		return nil, errors.New("neither tofu nor terraform is on PATH; install OpenTofu or Terraform, or give its path with --engine")
	}
	if choice == "opentofu" {
		choice = OpenTofu
	}
	path, err := exec.LookPath(choice)
	if err != nil {
		return nil, fmt.Errorf("cannot run the engine %q: %w; install it, or choose tofu, terraform or a path with --engine or in tfgo.hcl", choice, errors.Unwrap(err))
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	return &Engine{Name: NameOf(path), Path: path}, nil
}

// NameOf returns which of the two engines a program is, by its name.
func NameOf(program string) string {
	if strings.Contains(strings.ToLower(filepath.Base(program)), OpenTofu) {
		return OpenTofu
	}
	return Terraform
}

// Choice returns override, or else a project's choice of engine, for Find.
// In tfgo.hcl, a path is relative to the project.
func Choice(override string, project *config.Config) string {
	if override != "" {
		return override
	}
	if strings.Contains(project.Engine, "/") && !filepath.IsAbs(project.Engine) {
		return filepath.Join(project.Dir, project.Engine)
	}
	return project.Engine
}

// Environ returns the environment for an engine that runs in dir. A relative
// path to its own settings keeps its meaning, as it does under -chdir; an engine
// that missed them would pass over the user's mirrors and credentials.
func Environ(dir string) []string {
	const settings = "TF_CLI_CONFIG_FILE"
	env := (&exec.Cmd{Dir: dir}).Environ()
	if path := os.Getenv(settings); path != "" {
		if absolute, err := filepath.Abs(path); err == nil {
			env = append(env, settings+"="+absolute)
		}
	}
	return env
}
