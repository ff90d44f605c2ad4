package importer

import (
	"fmt"
	"strings"
	"testing"
)

func TestAReportOfManyNotesIsShort(t *testing.T) {
	report := &Report{Project: "tfgo", Directories: 100}
	for i := range 100 {
		file := fmt.Sprintf("d%d/main.tf", i)
		report.Notes = append(report.Notes,
			Note{Kind: NoSchema, File: file, Text: "no schema for acme/acme"},
			Note{Kind: Untyped, File: file, Text: "there are no bindings for acme_widget", followsFromNoSchema: true},
			Note{Kind: Mismatch, File: file, Text: fmt.Sprint("mistake ", i%20)},
			Note{Kind: Secret, File: file, Text: "it holds a literal"},
		)
	}
	text := report.String()
	if lines := strings.Count(text, "\n"); lines > 30 || strings.Contains(text, "acme_widget") {
		t.Errorf("the report has %d lines:\n%s", lines, text)
	}
	rest := text
	for _, part := range []string{
		"Imported 100 directories",
		"d9/main.tf: it holds a literal\n  and 90 more; search the Go for Plaintext\n",
		"d4/main.tf: mistake 4 (and 4 more like it)\n  and 75 more; search the Go for Unchecked\n",
		"d0/main.tf: no schema for acme/acme (and 99 more like it)\n",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}
