package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project"
)

// trimBindings limits the large providers of a new project to the types that it
// uses, and notes in the report how to get the others.
func (t *tree) trimBindings(spec *project.Spec, report *Report, schemas string) error {
	spec.Bindings = slices.Clone(spec.Bindings)
	for i, whole := range spec.Bindings {
		trimmed, err := t.resolver.Trimmed(whole)
		if err != nil {
			return err
		}
		spec.Bindings[i] = trimmed
		if trimmed != whole {
			report.Limited = append(report.Limited, trimmed.Package)
		}
	}
	report.get = "tfgo get"
	if schemas != "" {
		report.get += " --schemas " + quotedPath(schemas)
	}
	return nil
}

// quotedPath spells a path for a command that a report suggests.
func quotedPath(name string) string {
	if strings.ContainsAny(name, " '") {
		return strconv.Quote(name)
	}
	return name
}
