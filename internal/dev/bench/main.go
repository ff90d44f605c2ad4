// Command bench measures whole processes side by side, and prints a Markdown
// table that shows each target as met or missed. It downloads nothing: a row
// whose input or tool is missing is shown as skipped.
//
//	go run ./internal/dev/bench -rows synth,edit -runs 11 -keep /tmp/bench
//
// It exits with 1 if a row failed to run, and with 0 if a target is only missed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"time"
)

type options struct {
	rows    string
	runs    int
	keep    string
	timeout time.Duration
	verbose bool

	// These are absolute, or empty.
	schemas, vpc, azure, cdktf, gopls string
}

func main() {
	log.SetFlags(0)
	run := func() error { return runRows(parseFlags()) }
	if os.Getenv(toolLogEnv) != "" {
		run = runTool
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func parseFlags() *options {
	o := new(options)
	flag.StringVar(&o.rows, "rows", "", "measure only the comma-separated `names`, of: "+rowNames())
	flag.IntVar(&o.runs, "runs", 5, "take the median of `n` runs")
	flag.StringVar(&o.keep, "keep", "", "keep the projects and binaries in the new folder `dir`")
	flag.DurationVar(&o.timeout, "timeout", 3*time.Minute, "give up on a process after this long")
	flag.BoolVar(&o.verbose, "v", false, "show each command, with its time")
	pathFlag(&o.schemas, "schemas", "SCHEMAS", "a folder with aws.json, azurerm.json and google.json")
	pathFlag(&o.vpc, "vpc", "BENCH_VPC", "a checkout of terraform-aws-modules/terraform-aws-vpc")
	pathFlag(&o.azure, "azure", "BENCH_AZURE", "a checkout of Azure/terraform")
	pathFlag(&o.cdktf, "cdktf", "BENCH_CDKTF", "a folder in which npm installed cdktf, constructs, @cdktf/hcl2cdk and jsii-pacmak")
	pathFlag(&o.gopls, "gopls", "BENCH_GOPLS", "the gopls binary, if it is not on PATH")
	flag.Parse()
	if flag.NArg() > 0 || o.runs < 1 {
		log.Fatal("bench takes only flags, and -runs is at least 1; see -help")
	}
	return o
}

// pathFlag defines a flag whose default is in an environment variable.
func pathFlag(target *string, name, variable, usage string) {
	set := func(value string) (err error) {
		*target, err = filepath.Abs(value)
		return err
	}
	if value := os.Getenv(variable); value != "" {
		if err := set(value); err != nil {
			log.Fatal(err)
		}
	}
	flag.Func(name, fmt.Sprintf("the `path` of %s (default $%s)", usage, variable), set)
}

func runRows(o *options) error {
	chosen, err := chooseRows(o.rows)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b, err := newBench(ctx, o)
	if err != nil {
		return err
	}
	if o.keep == "" {
		defer func() { _ = os.RemoveAll(b.dir) }()
	}
	if err := b.goCommand("", "build", "-o", b.binary("tfgo"), "github.com/tfgo-dev/tfgo/cmd/tfgo").run(); err != nil {
		return err
	}

	fmt.Printf("%s\n\nMedians of %d interleaved runs. Memory is the peak of the largest process.\n\n%s\n", hardware(), o.runs, header)
	var failures []error
	for _, r := range chosen {
		b.report = func(l line) { fmt.Println(l.markdown(r.name)) }
		err := r.measure(b)
		var reason skipped
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.As(err, &reason):
			b.report(line{work: reason.Error()})
		case err != nil:
			b.report(line{work: "**Failed**; the cause follows the table"})
			failures = append(failures, fmt.Errorf("\n%s: %w", r.name, err))
		}
	}
	return errors.Join(failures...)
}
