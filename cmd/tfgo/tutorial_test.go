package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
)

// TestTutorial follows docs/tutorial.md from its first block to its last. The
// comment above a block says what a reader does with it:
//
//	write FILE  save the block
//	edit FILE   replace the block's - line with its + line
//	exits N     its command ends with that status
//
// In a console block, each command has to print the lines below it.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	story := filepath.Join(t.TempDir(), "tutorial.txtar")
	if err := os.WriteFile(story, []byte(storyOf(t, string(page))), 0o666); err != nil {
		t.Fatal(err)
	}
	env := sharedEnv(t)
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		runScripts(t, []string{story}, append(env, "TFGO_ENGINE="+e.Name, "NO_COLOR=1", "GOFLAGS=-trimpath"))
	})
}

var tutorialBlock = regexp.MustCompile("(?m)^(?:<!-- (\\w+) (.*) -->\n)?```(\\w*)\n((?s:.*?))^```$")

// storyOf turns a page into a script, followed by its files.
func storyOf(t *testing.T, page string) string {
	script, files := "[!unix] skip 'needs a shell'\n", ""
	for i, block := range tutorialBlock.FindAllStringSubmatch(page, -1) {
		verb, operand, language, body := block[1], block[2], block[3], block[4]
		switch {
		case verb == "write":
			files += fmt.Sprintf("-- block%d --\n%s", i, body)
			script += fmt.Sprintf("mkdir %s\ncp $WORK/block%d %s\n", filepath.Dir(operand), i, operand)
		case verb == "edit":
			before, after, _ := strings.Cut(strings.TrimSuffix(body, "\n"), "\n+")
			script += fmt.Sprintf("replace %s %s %s\n", operand, scriptWord(before[1:]), scriptWord(after))
		case language == "console":
			script += commandsOf(body, cmp.Or(operand, "0"))
		default:
			t.Fatalf("the test does not know what to do with this block:\n%s", body)
		}
	}
	return script + files
}

func commandsOf(console, status string) string {
	script := ""
	for _, step := range strings.Split("\n"+console, "\n$ ")[1:] {
		command, output, _ := strings.Cut(strings.TrimSuffix(step, "\n"), "\n")
		if strings.HasPrefix(command, "cd ") {
			script += command + "\n"
			continue
		}
		pattern := strings.NewReplacer("\n…\n", `\n.*`, "…\n", ".*", "…", ".*", "\n", `\n`).Replace(regexp.QuoteMeta(output))
		script += fmt.Sprintf("status %s sh -c %s\nstdout %s\n", status, scriptWord("exec 2>&1; "+command), scriptWord(`(?s)\A`+pattern+`\n?\z`))
	}
	return script
}

func scriptWord(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
