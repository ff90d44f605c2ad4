package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/dev/moody"
	"github.com/tfgo-dev/tfgo/internal/engine"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tfgo": main, moody.Program: moody.Main})
}

// TestScript runs the stories in testdata/script. Its name says what a story needs:
//
//	engine_*.txtar   runs once with each engine, whose name is in $TFGO_ENGINE
//	schemas_*.txtar  reads the provider schemas in $SCHEMAS
//	newgo_*.txtar    builds with the Go toolchain that $NEWEST_GO names
//
// Beside testscript's own commands there are:
//
//	status N PROGRAM ARGS...  run a program, and expect that exit status
//	replace FILE OLD NEW      edit a file, which must contain OLD
//	await FILE TEXT           wait until a file contains TEXT
//	states                    serve the http backend at $STATES
//	project DIR               make DIR a project that builds on this repository
//	unzip ARCHIVE DIR         unpack a zip file
//
// $REPO is the root of this repository.
func TestScript(t *testing.T) {
	env := sharedEnv(t)
	scripts, err := filepath.Glob("testdata/script/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	byNeed := map[string][]string{}
	for _, script := range scripts {
		need, _, _ := strings.Cut(filepath.Base(script), "_")
		if need != "engine" && need != "schemas" && need != "newgo" {
			need = "go"
		}
		byNeed[need] = append(byNeed[need], script)
	}
	runScripts(t, byNeed["go"], env)
	t.Run("schemas", func(t *testing.T) {
		runScripts(t, byNeed["schemas"], append(env, "SCHEMAS="+enginetest.Schemas(t)))
	})
	t.Run("newgo", func(t *testing.T) {
		toolchain := os.Getenv("NEWEST_GO")
		if toolchain == "" {
			t.Skip("set NEWEST_GO as .ci/run does")
		}
		runScripts(t, byNeed["newgo"], append(env, "GOTOOLCHAIN="+toolchain))
	})
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		runScripts(t, byNeed["engine"], append(env, "TFGO_ENGINE="+e.Name))
	})
}

func runScripts(t *testing.T, scripts, env []string) {
	if len(scripts) == 0 {
		return
	}
	testscript.Run(t, testscript.Params{
		Files:         scripts,
		UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":  cmdStatus,
			"replace": cmdReplace,
			"await":   cmdAwait,
			"project": cmdProject,
			"states":  cmdStateServer,
			"unzip":   cmdUnzip,
		},
		Setup: func(e *testscript.Env) error {
			home := filepath.Join(e.WorkDir, ".home")
			e.Vars = append(e.Vars, env...)
			e.Vars = append(e.Vars, "HOME="+home, "LocalAppData="+home, "GIT_CEILING_DIRECTORIES="+filepath.Dir(e.WorkDir))
			return os.Mkdir(home, 0o777)
		},
	})
}

// sharedEnv gives scripts the real Go caches, which keeps them quick, and a git
// that ignores the settings of the machine.
func sharedEnv(t *testing.T) []string {
	output, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GONOSUMDB").Output()
	if err != nil {
		t.Fatal(err)
	}
	var settings map[string]string
	if err := json.Unmarshal(output, &settings); err != nil {
		t.Fatal(err)
	}
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	env := []string{
		"REPO=" + repo,
		"TF_CLI_CONFIG_FILE=" + os.Getenv("TF_CLI_CONFIG_FILE"),
		"CHECKPOINT_DISABLE=1",
		"TEST_TELEMETRY_DIR=" + os.DevNull, // or go would still be writing to $HOME when a script ends
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	for name, value := range settings {
		env = append(env, name+"="+value)
	}
	return env[:len(env):len(env)]
}

func cmdStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func cmdReplace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not contain %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}

func cmdAwait(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: await FILE TEXT")
	}
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if text, err := os.ReadFile(ts.MkAbs(args[0])); err == nil && strings.Contains(string(text), args[1]) {
			return
		}
	}
	ts.Fatalf("%s never came to contain %q", args[0], args[1])
}

func cmdProject(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: project DIR")
	}
	ts.Check(writeProject(ts.MkAbs(args[0]), ts.Getenv("REPO")))
}

// writeProject makes dir a project that builds on the library in repo.
func writeProject(dir, repo string) error {
	const library = "github.com/tfgo-dev/tfgo"
	goMod, modErr := os.ReadFile(filepath.Join(repo, "go.mod"))
	goSum, sumErr := os.ReadFile(filepath.Join(repo, "go.sum"))
	if err := errors.Join(modErr, sumErr); err != nil {
		return err
	}
	own := strings.Replace(string(goMod), library, "example.com/infra", 1) +
		fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", library, repo)
	return os.CopyFS(dir, fstest.MapFS{
		"go.mod":   {Data: []byte(own)},
		"go.sum":   {Data: goSum},
		"tfgo.hcl": {Data: []byte("format = 1\noutput = \"..\"\n")},
	})
}

func cmdUnzip(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: unzip ARCHIVE DIR")
	}
	archive, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	ts.Check(errors.Join(os.CopyFS(ts.MkAbs(args[1]), archive), archive.Close()))
}
