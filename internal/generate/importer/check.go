package importer

import (
	"github.com/tfgo-dev/tfgo/internal/model/check"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
)

// check runs the checks of synthesis. What those let through on request is marked,
// so that the Go asks for it. Anything else refuses the directory.
func (d *directory) check() {
	for _, finding := range check.Directory(d.Model) {
		if !finding.Waivable {
			d.errs = append(d.errs, finding.Problem)
			continue
		}
		d.Unchecked[finding.Block] = true
		d.note(Mismatch, finding.Address, finding.Position(), finding.Summary)
	}
	for _, literal := range secret.Literals(d.Model) {
		d.MarkSecret(literal.Slot)
		d.note(Secret, literal.Block.Address, literal.Block.Origins(literal.Item)[0], literal.Reaches.Name+" is sensitive and holds a literal")
	}
}
