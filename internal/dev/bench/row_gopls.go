package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"path"
	"path/filepath"
	"time"
)

// unfinished is a program whose author has just typed "aws.", at the cursor.
const unfinished = "package main\n\nimport \"github.com/tfgo-dev/tfgo/providers/aws\"\n\nfunc main() {\n\taws.\n}\n"

var cursor = object{"line": 5, "character": len("\taws.")}

func goplsRow(b *bench) error {
	gopls, err := exec.LookPath(cmp.Or(b.gopls, "gopls"))
	if err != nil {
		return skipped("gopls, on PATH or in `-gopls`")
	}
	root, cache := b.path("gopls"), b.path("gopls-cache")
	if err := steps(b.newProject(root, "aws"), write(filepath.Join(projectOf(root), "main.go"), unfinished))(); err != nil {
		return err
	}
	server := b.command(projectOf(root), gopls).with("GOPLSCACHE", cache)
	costs, err := interleave(b.runs, after(remove(cache), completion(server, 0)), completion(server, 3))
	if err != nil {
		return err
	}
	b.report(line{work: "Start gopls with an empty cache, and complete `aws.`", cost: costs[0]})
	b.report(line{work: "Edit, and complete `aws.` again", cost: costs[1]})
	return nil
}

// completion returns a job that starts gopls, and asks for a completion at once
// and after each of some edits. Its time is that of the last one.
func completion(server command, edits int) job {
	return func() (sample, error) {
		ctx, cancel := context.WithTimeout(server.bench.ctx, server.bench.timeout)
		defer cancel()
		cmd := server.process(ctx)
		to, inErr := cmd.StdinPipe()
		from, outErr := cmd.StdoutPipe()
		if err := errors.Join(inErr, outErr); err != nil {
			return sample{}, err
		}
		start := time.Now()
		if err := cmd.Start(); err != nil {
			return sample{}, err
		}
		e := &editor{lspClient: lspClient{to: to, from: bufio.NewReader(from)}, dir: server.dir}
		err := steps(e.open, e.complete)()
		for i := 0; i < edits && err == nil; i++ {
			start = time.Now()
			err = steps(e.edit, e.complete)()
		}
		elapsed := time.Since(start)
		cancel()
		_ = cmd.Wait() // it reports only that we ended the server
		return sample{elapsed, peakMemory(cmd.ProcessState)}, err
	}
}

// An editor has the main.go of a folder open in gopls.
type editor struct {
	lspClient
	dir     string
	version int
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(e.dir), name)}).String()
}

func (e *editor) open() error {
	if _, err := e.call("initialize", object{"rootUri": e.uri("."), "capabilities": object{}}); err != nil {
		return err
	}
	if err := e.notify("initialized", object{}); err != nil {
		return err
	}
	document := object{"uri": e.uri("main.go"), "languageId": "go", "version": e.version, "text": unfinished}
	return e.notify("textDocument/didOpen", object{"textDocument": document})
}

func (e *editor) edit() error {
	e.version++
	return e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri("main.go"), "version": e.version},
		"contentChanges": []object{{"text": fmt.Sprintf("%s\nconst edit = %d\n", unfinished, e.version)}},
	})
}

func (e *editor) complete() error {
	items, err := e.call("textDocument/completion", object{"textDocument": object{"uri": e.uri("main.go")}, "position": cursor})
	if err == nil && !bytes.Contains(items, []byte(`"NewVPC"`)) {
		return fmt.Errorf("gopls does not offer NewVPC: %.500s", items)
	}
	return err
}
