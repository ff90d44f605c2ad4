package bundle

import (
	"encoding/json"
	"fmt"
	"os"
)

// VariablesEnv names the environment variable that, beside EmitEnv, tells the
// checks of rules what the engine's command line gives to variables. It holds
// VariablesLater, or the path of a file that Variables.Save wrote.
const VariablesEnv = "TFGO_VARIABLES"

// VariablesLater says that the command needs the Bundle to tell which stacks
// get the variables. The program leaves its checks for a second run.
const VariablesLater = "later"

// Variables has the flags that the engine will get in each stack, by directory.
type Variables map[string][]VariableFlag

// A VariableFlag is one -var or -var-file. Exactly one of Var and File is set.
type VariableFlag struct {
	Var  string // NAME=VALUE
	File string // a path from the root module, or an absolute one

	// IsStream says that File can be read only once, as a pipe, and is left for the engine.
	IsStream bool
}

// Save writes the flags to a file that only its owner can read, since they may hold secrets.
func (v Variables) Save(path string) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// LoadVariables reads the file that Save wrote.
func LoadVariables(path string) (Variables, error) {
	var variables Variables
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &variables)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the variables that %s names: %w; leave that setting to the tfgo command", VariablesEnv, err)
	}
	return variables, nil
}
