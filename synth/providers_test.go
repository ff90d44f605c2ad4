package synth_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/providers/terraform"
	"github.com/tfgo-dev/tfgo/providers/time"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

const requiresRandom = `
terraform {
  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "~> 3.9"
    }
  }
}
`

func withPet(options ...synth.StackOption) (*synth.Stack, *synth.File) {
	stack := synth.NewStack(".", options...)
	file := stack.File("main.tf")
	random.NewPet(file, "a", random.PetArgs{})
	return stack, file
}

func TestRequiredProvidersAreAdded(t *testing.T) {
	stack, file := withPet()
	terraform.NewData(file, "a", terraform.DataArgs{})
	expectFile(t, stack, "versions.tf", requiresRandom)
	expectFile(t, stack, "versions.tf", requiresRandom) // the first synthesis changed nothing
}

func TestRequiredProvidersJoinTheDeclaredOnes(t *testing.T) {
	stack, file := withPet()
	synth.Local(file, "a", terraform.FuncEncodeExpr(time.FuncUnixTimestampParse(0).Year))
	synth.Terraform(stack.File("settings.tf"), synth.TerraformArgs{
		RequiredProviders: map[string]synth.Requirement{
			"random": {Source: "hashicorp/random", Version: "3.6.0"},
		},
	})
	expectFile(t, stack, "versions.tf", "")
	expectFile(t, stack, "settings.tf", `
terraform {
  required_providers {
    random    = { source = "hashicorp/random", version = "3.6.0" }
    terraform = { source = "terraform.io/builtin/terraform" }
    time = {
      source  = "hashicorp/time"
      version = "~> 0.14"
    }
  }
}
`)
}

func TestRequirementGetsTheSourceOfItsBindings(t *testing.T) {
	stack, _ := withPet()
	synth.Terraform(stack.File("settings.tf"), synth.TerraformArgs{
		RequiredProviders: map[string]synth.Requirement{
			"random": {
				Version: "3.6.0",
			},
		},
	})
	expectFile(t, stack, "settings.tf", `
terraform {
  required_providers {
    random = {
      version = "3.6.0"
      source  = "hashicorp/random"
    }
  }
}
`)
}

func TestExactProviders(t *testing.T) {
	stack, _ := withPet(synth.ExactProviders)
	expectFile(t, stack, "versions.tf", "")
}

// besideFile moves the test into a project whose output root has a file.
func besideFile(t *testing.T, name, content string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"tfgo/tfgo.hcl": {}, name: {Data: []byte(content)}}); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestHandWrittenRequiredProviders(t *testing.T) {
	besideFile(t, "providers.tf", requiresRandom)
	stack, _ := withPet()
	expectFile(t, stack, "versions.tf", "")
}

func TestHandWrittenVersionsFile(t *testing.T) {
	besideFile(t, "versions.tf", "terraform {}\n")
	stack, _ := withPet()
	expectFile(t, stack, "tfgo_versions.tf", requiresRandom)
}

const handWritten = "variable \"size\" {}\nprovider \"random\" { alias = \"west\" }\n"

func referToHandWritten() *synth.Stack {
	stack := synth.NewStack(".")
	random.NewPet(stack.File("main.tf"), "a", random.PetArgs{
		Provider: tf.Ref[tf.Provider]("random.west"),
		Length:   tf.Ref[tf.Number]("var.size"),
	})
	return stack
}

func TestRefToHandWrittenFile(t *testing.T) {
	for name, content := range map[string]string{
		"legacy.tf":      handWritten,
		"windows.tf":     "\ufeff" + strings.ReplaceAll(handWritten, "\n", "\r\n"),
		"legacy.tf.json": `{"variable": {"size": {}}, "provider": {"random": {"alias": "west"}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			besideFile(t, name, content)
			expectFile(t, referToHandWritten(), "main.tf", `
resource "random_pet" "a" {
  provider = random.west
  length   = var.size
}
`)
		})
	}
}

func TestRefToFileThatSynthesisRemovesOrReplaces(t *testing.T) {
	for name, content := range map[string]string{"old.tf": bundle.Header + handWritten, "main.tf": handWritten} {
		t.Run(name, func(t *testing.T) {
			besideFile(t, name, content)
			if _, err := synth.Render(referToHandWritten()); err == nil || !strings.Contains(err.Error(), "var.size is not declared") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestNameThatAHandWrittenFileDeclares(t *testing.T) {
	besideFile(t, "legacy.tf", "resource \"random_pet\" \"a\" {}\n")
	stack, _ := withPet()
	if _, err := synth.Render(stack); err == nil || !strings.Contains(err.Error(), "random_pet.a: it is already declared") {
		t.Errorf("got %v", err)
	}
}

func TestBrokenHandWrittenFile(t *testing.T) {
	besideFile(t, "legacy.tf", "variable {\n")
	stack, _ := withPet()
	if _, err := synth.Render(stack); err == nil || !strings.Contains(err.Error(), "legacy.tf:1:") {
		t.Errorf("got %v", err)
	}
}
