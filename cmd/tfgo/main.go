// Tfgo writes Terraform and OpenTofu configurations from Go, and turns existing
// configurations into Go. Run "tfgo help" for its commands.
package main

import "os"

func main() { os.Exit(run(os.Args)) }
