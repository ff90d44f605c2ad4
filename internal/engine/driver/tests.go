package driver

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// defaultTestFolder is where the engines look for tests, beside the stack's own directory.
const defaultTestFolder = "tests"

var testFileName = regexp.MustCompile(`\.(tf|tofu)test\.(hcl|json)$`)

// tests is what init installs for the test files of a stack.
type tests struct {
	facts   []string // each changes when init has to run again
	sources []string // of the modules that they run
}

func readTests(folder, testFolder string) tests {
	var found tests
	for _, dir := range []string{folder, filepath.Join(folder, testFolder)} {
		entries, _ := os.ReadDir(dir) // most stacks have no tests
		for _, entry := range entries {
			if testFileName.MatchString(entry.Name()) {
				found.addFile(filepath.Join(dir, entry.Name()))
			}
		}
	}
	return found
}

func (t *tests) addFile(name string) {
	src, _ := hclfile.Read(name) // the engine reports a file that cannot be read
	body, err := hclwrite.Parse(src, name)
	if err != nil { // JSON, for one
		t.facts = append(t.facts, name+string(src))
		return
	}
	for _, item := range body.Items {
		label := strings.Join(item.Labels, ".")
		if item.Name == "provider" || item.Name == "mock_provider" {
			t.facts = append(t.facts, "test provider "+label)
		}
		for _, module := range syntax.Blocks(item.Body, "module") {
			// A module is installed under the names of its file and its run.
			t.facts = append(t.facts, name+" "+label+" "+printed(module))
			source, _ := syntax.Text(syntax.Argument(module.Body, "source"))
			t.sources = append(t.sources, source)
		}
	}
}

// localModules returns the directories of the modules that the tests of a stack run.
func (t tests) localModules(stack string) []string {
	var dirs []string
	for _, source := range t.sources {
		if relative, isLocal := language.LocalSource(source); isLocal {
			dirs = append(dirs, path.Join(stack, relative))
		}
	}
	return dirs
}

// printed returns a block as HCL, without the comments above it.
func printed(item *hclwrite.Item) string {
	bare := hclwrite.Item{Name: item.Name, Labels: item.Labels, Body: item.Body}
	return string(hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{bare}}))
}
