package patch

import (
	"go/constant"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// followRenames changes the addresses in a stack's calls of tf.Ref as its blocks
// are renamed. A sketch has a variable there, so it shows no difference.
func (a *attempt) followRenames(d *directory) {
	renamed := map[string]string{}
	for _, b := range d.blocks() {
		if b.was != nil && b.was.Address != b.Address {
			renamed[strings.TrimPrefix(b.was.Address, "provider.")] = strings.TrimPrefix(b.Address, "provider.")
		}
	}
	if len(renamed) == 0 {
		return
	}
	packages := map[*gosrc.Package]bool{}
	for _, code := range a.goFiles(d.was.Dir) {
		if packages[code.Package] {
			continue
		}
		packages[code.Package] = true
		for _, call := range a.Go.Calls(code.Package, "Ref") {
			importPath, _ := a.Go.Callee(call)
			if importPath != gotype.TFPath || len(call.Args) != 1 || !isString(a.literal(call.Args[0])) {
				continue
			}
			address := call.Args[0]
			if now := withNewName(constant.StringVal(a.literal(address)), renamed); now != "" && a.choose("rename", address) {
				a.edits.Replace(address.Pos(), address.End(), gosrc.Plain(strconv.Quote(now)))
			}
		}
	}
}

// withNewName returns a reference with the new address of its block, or "" if that has none.
func withNewName(reference string, renamed map[string]string) string {
	for end := len(reference); end > 0; end = strings.LastIndexAny(reference[:end], ".[") {
		if address := renamed[reference[:end]]; address != "" {
			return address + reference[end:]
		}
	}
	return ""
}
