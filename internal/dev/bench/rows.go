package main

import (
	"fmt"
	"slices"
	"strings"
)

// A row is one subject, which reports one or more lines of the table.
type row struct {
	name    string
	measure func(*bench) error
}

var rows = []row{
	{"synth", synthRow},
	{"scale", scaleRow},
	{"rules", rulesRow},
	{"edit", editRow},
	{"vet", vetRow},
	{"ask", askRow},
	{"generate", generateRow},
	{"compile", compileRow},
	{"import", importRow},
	{"tree", treeRow},
	{"init", initRow},
	{"get", getRow},
	{"huge-file", shape{"nested blocks", 10_000, hugeFile}.measure},
	{"declarations", shape{"declarations", 5_000, declarations}.measure},
	{"map", shape{"entries", 50_000, largeMap}.measure},
	{"chain", shape{"references", 10_000, chain}.measure},
	{"reuse", shape{"uses", 4_000, reuse}.measure},
	{"loops", loopsRow},
	{"gopls", goplsRow},
}

// skipped is the error of a row that lacks its input. It says what is needed.
type skipped string

func (s skipped) Error() string { return "Skipped: needs " + string(s) }

func rowNames() string {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	return strings.Join(names, ", ")
}

// chooseRows returns the rows in a comma-separated list, or all if it is empty.
func chooseRows(list string) ([]row, error) {
	if list == "" {
		return rows, nil
	}
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.name == name }) {
			return nil, fmt.Errorf("-rows: there is no row %q; choose from %s", name, rowNames())
		}
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !slices.Contains(names, r.name) }), nil
}
