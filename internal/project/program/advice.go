package program

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/config"
)

var (
	missingPackage = regexp.MustCompile(`no required module provides package github\.com/tfgo-dev/tfgo/(\S+); to add it:\n\tgo get \S+`)
	missingModule  = regexp.MustCompile(`(?m)no required module provides package (\S+); to add it:\n\tgo get \S+$`)
	unknownName    = regexp.MustCompile(`(?m): undefined: (\w+)\.[A-Z]\w*$`)
	wrongType      = regexp.MustCompile(`(?m): cannot use (.+) \((?:untyped (\w+) (?:constant|value).*|[^()]* of (?:\w+ )?type (\S+))\) as (tf\.\S+) value in .*$`)
)

// advise makes the compiler's errors say how they are fixed in a tfgo project.
func (p *program) advise(output string) string {
	output = missingPackage.ReplaceAllStringFunc(output, func(text string) string {
		return p.explainMissing(missingPackage.FindStringSubmatch(text)[1])
	})
	output = missingModule.ReplaceAllString(output,
		"no required module provides package $1; add its module with `go get`, or with `tfgo get --library` if it is a library of components")
	output = unknownName.ReplaceAllStringFunc(output, func(text string) string {
		if name := unknownName.FindStringSubmatch(text)[1]; p.limits(name) {
			return fmt.Sprintf("%s; package %s has only the types that %s lists, and `tfgo get` adds those that the program uses", text, name, config.FileName)
		}
		return text
	})
	output = adviseOnBlocks(adviseOnOperators(output))
	return wrongType.ReplaceAllStringFunc(output, func(text string) string {
		match := wrongType.FindStringSubmatch(text)
		if fixed := convert(match[1], match[2]+match[3], match[4]); fixed != "" {
			return text + "; write " + fixed
		}
		return text
	})
}

// explainMissing replaces Go's advice to download a folder of the library, which
// is published nowhere.
func (p *program) explainMissing(folder string) string {
	kind, name, _ := strings.Cut(folder, "/")
	lacks := "the project has no bindings in " + folder
	switch {
	case kind != "providers" && kind != "modules":
		return "the project's copy of the library has no package " + folder + "; correct the import, or run `tfgo get` to refresh the copy"
	case p.lists(kind, name):
		return lacks + "; run `tfgo get`"
	case kind == "modules":
		return fmt.Sprintf("%s; run `tfgo get SOURCE --package %s` with the module's source", lacks, name)
	}
	return fmt.Sprintf("%s; run `tfgo get %s`, or `tfgo get NAMESPACE/%[2]s` if the provider is not HashiCorp's", lacks, name)
}

// lists reports whether tfgo.hcl describes a package of "providers" or "modules".
func (p *program) lists(kind, name string) bool {
	project, err := config.Find(p.dir)
	if err != nil {
		return false
	}
	if kind == "modules" {
		return slices.ContainsFunc(project.Modules, func(m config.Module) bool { return m.Package == name })
	}
	return slices.ContainsFunc(project.Providers, func(p config.Provider) bool { return p.Package == name })
}

// limits reports whether tfgo.hcl limits a package of provider bindings to some types.
func (p *program) limits(name string) bool {
	project, err := config.Find(p.dir)
	return err == nil && slices.ContainsFunc(project.Providers, func(p config.Provider) bool { return p.Package == name && len(p.Resources) > 0 })
}

var goNumber = regexp.MustCompile(`^(u?int|float)\d*$`)

// convert returns the Go that turns code of one type into a type of package tf, or "".
func convert(code, from, to string) string {
	switch {
	case to == "tf.String" && from == "string":
		return "tf.Str(" + code + ")"
	case to == "tf.String" && (goNumber.MatchString(from) || slices.Contains([]string{"bool", "tf.Number", "tf.Bool"}, from)):
		return "tf.AsString(" + code + ")"
	case to == "tf.Number" && goNumber.MatchString(from):
		return "tf.Num(" + code + ")"
	case to == "tf.Bool" && code == "true":
		return "tf.True"
	case to == "tf.Bool" && code == "false":
		return "tf.False"
	case to == "tf.Bool" && from == "bool":
		return "tf.BoolOf(" + code + ")"
	case to == "tf.Any":
		return "tf.Val(" + code + ")"
	case from == "tf.Any":
		return "tf.As[" + to + "](" + code + ")"
	case to == "tf.List[tf.String]" && from == "[]string":
		return "tf.Strs(" + elements(code, from) + ")"
	case to == "tf.List["+strings.TrimPrefix(from, "[]")+"]" && strings.HasPrefix(from, "[]"):
		return "tf.ListOf(" + elements(code, from) + ")"
	case to == "tf.Map["+strings.TrimPrefix(from, "map[string]")+"]" && strings.HasPrefix(from, "map["):
		return "tf.MapOf(" + code + ")"
	case to == "tf.Map[tf.String]" && from == "map[string]string":
		return "tf.StringMap(" + code + ")"
	}
	return ""
}

// elements returns a slice as the arguments of a call. The compiler leaves out
// those of a literal.
func elements(code, sliceType string) string {
	if strings.HasPrefix(code, sliceType+"{") {
		return "…"
	}
	return code + "..."
}
