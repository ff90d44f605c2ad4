package program

import (
	"strings"
	"testing"
)

func TestUnusedBindingsAreLeftOut(t *testing.T) {
	const library = "github.com/tfgo-dev/tfgo"
	service := func(name string) string {
		return "package cloud\n\nfunc init() { println(\"" + name + "\") }\n\ntype " + name + " struct{}\n"
	}
	for name, test := range map[string]struct{ importAs, use, want string }{
		"one service":      {"", "cloud.VM", "VM\na warning\n"},
		"an unseen use":    {".", "VM", "Disk\nVM\na warning\n"},
		"an undefined one": {"", "cloud.Net", "the program does not compile:\ntfgo/use.go:3:13: undefined: cloud.Net"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := inProject(t, map[string]string{
				"tfgo/go.mod":       "module infra\n\ngo 1.26\n\nrequire " + library + " v0.0.0\n\nreplace " + library + " => ./.tfgo\n",
				"tfgo/main.go":      emitter,
				"tfgo/use.go":       "package main\nimport " + test.importAs + " \"" + library + "/providers/cloud\"\nvar _ " + test.use,
				"tfgo/.tfgo/go.mod": "module " + library + "\n",

				"tfgo/.tfgo/providers/cloud/bindings.go":      "package cloud\n",
				"tfgo/.tfgo/providers/cloud/bindings-disk.go": service("Disk"),
				"tfgo/.tfgo/providers/cloud/bindings-vm.go":   service("VM"),
			})
			var output strings.Builder
			if _, err := Run(t.Context(), dir, &output); err != nil {
				output.WriteString(err.Error())
			}
			if got := strings.TrimPrefix(output.String(), "a remark\n"); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
