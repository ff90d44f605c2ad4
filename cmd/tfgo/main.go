// Tfgo writes Terraform and OpenTofu configurations from Go, and turns existing
// configurations into Go. Run "tfgo help" for its commands.
package main

import (
	"os"
	"runtime/debug"
)

func main() {
	debug.SetGCPercent(200) // a command is short, and keeps most of what it reads
	os.Exit(run(os.Args))
}
