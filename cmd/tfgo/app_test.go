package main

import (
	"strings"
	"testing"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range commands() {
		if _, examples, _ := strings.Cut(command.Description, "Example"); !strings.Contains(examples, "tfgo "+command.Name) {
			t.Errorf("the help of %s has no example", command.Name)
		}
	}
}

func TestFlagsFirst(t *testing.T) {
	for line, want := range map[string]string{
		"synth dir --out x --force":        "synth --out x --force -- dir",
		"synth dir --out=x":                "synth --out=x -- dir",
		"synth --check -- --odd-dir":       "synth --check -- --odd-dir",
		"synth dir -h":                     "synth -h",
		"plan -var a=b prod --engine tofu": "plan --engine tofu -- -var a=b prod",
		"plan prod -- --all":               "plan -- prod -- --all",
	} {
		if got := strings.Join(flagsFirst(newApp(), strings.Fields("tfgo "+line))[1:], " "); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
