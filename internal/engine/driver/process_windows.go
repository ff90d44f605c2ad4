package driver

import (
	"os"
	"os/exec"
)

// Windows sends Ctrl-C to every process on the console, so the engine has it already.

func isolate(*exec.Cmd) {}

func forward(*os.Process, os.Signal) {}
