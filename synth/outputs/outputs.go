// Package outputs reads the outputs of an applied stack into Go types, so that
// ordinary Go can run between two stages of a deployment.
//
// It runs OpenTofu or Terraform. A program that does not import it links no
// code that does.
package outputs

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Read returns the outputs in the state of a stack, sensitive ones included.
// stackDir is the directory that was given to synth.NewStack. The project and
// its engine are found from the working directory, as the tfgo command finds them.
//
// T is a struct or a map with string keys. At any depth, an exported field
// takes the value named by its `tf` tag, or else by its own name in snake case:
// SubnetIDs takes subnet_ids. The tag "-" skips a field. A missing value is an
// error, unless the field is a pointer or is tagged `tf:"name,optional"`; note
// that the engines leave out an output whose value is null. Other types are
// decoded by encoding/json, and a number in an interface is a [json.Number].
func Read[T any](ctx context.Context, stackDir string) (T, error) {
	var result, zero T
	values, err := query(ctx, stackDir)
	if err == nil {
		err = decode(values, reflect.ValueOf(&result).Elem(), "output")
	}
	if err != nil {
		return zero, fmt.Errorf("reading the outputs of stack %s: %w", stackDir, err)
	}
	return result, nil
}

// query returns a JSON object of each output's value.
func query(ctx context.Context, stackDir string) (json.RawMessage, error) {
	project, err := config.Find(".")
	if err != nil {
		return nil, err
	}
	e, err := engine.Find(engine.Choice(os.Getenv(engine.ChoiceEnv), project))
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, e.Path, "output", "-json", "-no-color")
	cmd.Dir = filepath.Join(project.Root(), stackDir)
	cmd.Env = engine.Environ(cmd.Dir)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s output: %w\n%s", e.Name, err, strings.TrimSpace(stderr.String()))
	}
	var described map[string]struct{ Value json.RawMessage }
	if err := json.Unmarshal(stdout, &described); err != nil {
		return nil, fmt.Errorf("%s output: %w", e.Name, err)
	}
	values := map[string]json.RawMessage{}
	for name, output := range described {
		values[name] = output.Value
	}
	return json.Marshal(values)
}
