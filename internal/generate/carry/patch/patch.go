// Package patch changes a project's Go in the way that its HCL has changed.
//
// The importer sketches the Go for the HCL as it was and as it is to be. What
// differs between the two sketches is then merged into the project's own Go, node
// by node, so that everything else stays as its owners wrote it.
//
// Nothing here proves that the result is right. Where there are several ways to
// make a change, an Attempt takes the most careful one and says so, and the caller
// can ask for an attempt without that choice.
package patch

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
)

// A Patch is the difference between two sketches of a program's HCL.
type Patch struct {
	*Program
	before, after *sketch
}

// New compares two sketches. Renamed has the old slash-separated path of each
// file and directory that has a new one, by the new. The unfolded files, which
// Parting finds, leave the function that they share and get Go of their own.
func New(program *Program, before, after []importer.SketchDir, renamed map[string]string, unfolded []string) (*Patch, error) {
	p := &Patch{Program: program}
	var err error
	if p.before, err = readSketch(program.Go, before); err != nil {
		return nil, err
	}
	if p.after, err = readSketch(program.Go, after); err != nil {
		return nil, err
	}
	for _, d := range p.before.dirs {
		p.locate(d)
	}
	p.pair(renamed, unfolded)
	return p, nil
}

// A Choice is one way to make a change for which there is another.
type Choice struct {
	// Clue is a word that a compiler's complaint about this choice would have: a
	// Go name or the name of a Go file.
	Clue string

	// OnlyCompiles is set for a choice that cannot be wrong if the Go compiles.
	OnlyCompiles bool

	kind string
	at   token.Pos
}

// An Attempt is one set of edits that may have the wanted effect.
type Attempt struct {
	Files   map[string][]byte // by slash-separated path in the project; nil for a file to remove
	Choices []Choice

	parsed map[string]*gosrc.File // those of Files that Blame has read
}

// Try returns the most careful edits that make none of the avoided choices.
func (p *Patch) Try(avoided map[Choice]bool) (Attempt, error) {
	a := p.newAttempt(avoided)
	a.carry()
	files, err := a.edits.Apply()
	return Attempt{Files: files, Choices: a.choices, parsed: map[string]*gosrc.File{}}, err
}

// An attempt has all that differs from one try to the next.
type attempt struct {
	*Patch
	edits   *gosrc.Edits
	avoided map[Choice]bool
	choices []Choice
	asIs    bool   // the new Go is only to be shown, so it has to do with the names that there are
	shown   *shown // nil but for a snippet

	fingerprints map[ast.Node]string
	arrivals     map[*block]*arrival
	retyped      map[*block]bool     // the answers of isOnlyRetyped
	named        map[ast.Expr]string // the names given to values that had none
	borrowed     map[*block]string   // the Go for a block that a shared function declares for a new link
	homes        map[*directory]*home
	files        map[*sketchFile]*fileHome
	newFiles     map[fileInStack]bool
	newSettings  map[settingPlace]*newSetting

	typeWas   map[*declared]*declared // the old type that a new one is a version of
	typeInGo  map[*declared]types.Object
	typeAdded map[*declared]addedType

	hasTwinTypes bool // some type of the old sketch stands for several of the project

	sharedAdded map[string]string // the names of the types added to packages of shared types, by package and definition
}

func (p *Patch) newAttempt(avoided map[Choice]bool) *attempt {
	a := &attempt{
		Patch: p, edits: p.Go.NewEdits(), avoided: avoided,
		fingerprints: map[ast.Node]string{}, arrivals: map[*block]*arrival{}, named: map[ast.Expr]string{},
		homes: map[*directory]*home{}, files: map[*sketchFile]*fileHome{}, newFiles: map[fileInStack]bool{},
		retyped: map[*block]bool{}, borrowed: map[*block]string{}, sharedAdded: map[string]string{}, newSettings: map[settingPlace]*newSetting{},
		typeWas: map[*declared]*declared{}, typeInGo: map[*declared]types.Object{}, typeAdded: map[*declared]addedType{},
	}
	a.pairTypes()
	return a
}

// choose reports whether the attempt may make a choice about a node, and if so records it.
func (a *attempt) choose(kind string, n ast.Node) bool {
	return a.take(Choice{kind: kind, at: n.Pos(), Clue: a.Go.FileAt(n.Pos()).Name})
}

func (a *attempt) take(c Choice) bool {
	if a.avoided[c] {
		return false
	}
	if !slices.Contains(a.choices, c) {
		a.choices = append(a.choices, c)
	}
	return true
}

// carry makes all the edits. Everything new gets its place and its name first,
// so that any Go can refer to it.
func (a *attempt) carry() {
	var layouts []*fileLayout
	for _, d := range a.after.dirs {
		a.settleStack(d)
		for _, f := range d.files {
			if f.was == nil && !a.borrow(f) || f.was != nil && f.was.generated {
				layouts = append(layouts, a.layOut(f))
			}
		}
	}
	for _, d := range a.after.dirs {
		a.carryStack(d)
		a.carryTypes(d)
	}
	for _, layout := range layouts {
		a.carryFile(layout)
	}
	for _, layout := range layouts {
		a.finishFile(layout.file)
	}
	for _, d := range a.after.dirs {
		a.followRenames(d)
	}
	for _, d := range a.before.dirs {
		a.removeWhatIsGone(d)
	}
	a.finishSettings()
	a.updateMain()
}
