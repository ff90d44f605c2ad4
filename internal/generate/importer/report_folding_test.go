package importer_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/generate/importer"
)

func TestFoldingIsOfferedFromOnePercent(t *testing.T) {
	for saved, want := range map[int]bool{9: false, 10: true} {
		folding := &importer.Folding{Functions: 1, Saved: importer.Share{Part: saved, Whole: 1000}}
		report := &importer.Report{Directories: 2, Folding: folding}
		if got := strings.Contains(report.String(), "--fold would"); got != want {
			t.Errorf("with %d of 1000 saved, the report is:\n%s", saved, report)
		}
	}
}
