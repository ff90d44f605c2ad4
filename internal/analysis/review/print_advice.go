package review

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
	"github.com/tfgo-dev/tfgo/internal/generate/moves"
)

const indent = "    "

// An adviser words advice.
type adviser struct {
	variables  map[string]string // the Go variables of stacks, by directory, where they are known
	afterMoves bool              // `tfgo moves` has done what it can
}

func (c *Comparison) adviser(advice refactor.Advice) adviser {
	if c.project == nil || len(advice.Moves)+len(advice.Transfers) == 0 {
		return adviser{}
	}
	return adviser{variables: moves.Variables(c.project)}
}

func (a adviser) variable(dir string) string { return cmp.Or(a.variables[dir], "stack") }

// paragraphs says how to keep what a change would lose.
func (a adviser) paragraphs(advice refactor.Advice) [][]string {
	paragraphs := a.moveParagraphs(advice.Moves)
	for _, t := range advice.Transfers {
		paragraphs = append(paragraphs, a.transferParagraphs(t)...)
	}
	for _, q := range advice.Questions {
		paragraphs = append(paragraphs, questionLines(q))
	}
	return paragraphs
}

func (a adviser) movedGo(move refactor.Move) string {
	return "var _ = " + moves.Declaration(a.variable(move.Dir), moves.FileName, move)
}

// moveParagraphs lists the moves of each directory, in Go or in HCL as it is
// written. Directories that need the same lines share a paragraph.
func (a adviser) moveParagraphs(all []refactor.Move) [][]string {
	linesOf := map[string][]string{} // by directory
	byHand := map[string]bool{}
	for _, move := range all {
		linesOf[move.Dir] = append(linesOf[move.Dir], a.moveLines(move)...)
		byHand[move.Dir] = move.ByHand
	}
	var texts []string
	dirsOf := map[string][]string{} // by text
	for _, dir := range keysOf(linesOf) {
		text := strings.Join(linesOf[dir], "\n")
		if dirsOf[text] == nil {
			texts = append(texts, text)
		}
		dirsOf[text] = append(dirsOf[text], dir)
	}
	var paragraphs [][]string
	for _, text := range texts {
		dirs := dirsOf[text]
		paragraphs = append(paragraphs, []string{a.moveHeading(dirs, byHand[dirs[0]])}, linesOf[dirs[0]])
	}
	return paragraphs
}

func (a adviser) moveLines(move refactor.Move) []string {
	if move.ByHand {
		return []string{indent + "moved {", indent + "  from = " + move.From, indent + "  to   = " + move.To, indent + "}"}
	}
	return []string{indent + a.movedGo(move)}
}

func (a adviser) moveHeading(dirs []string, byHand bool) string {
	const purpose = "To keep what only has a new address, "
	where := stackName(dirs[0])
	if len(dirs) > 1 {
		where = "each of " + strings.Join(dirs, ", ")
	}
	switch {
	case byHand && len(dirs) == 1 && dirs[0] == ".":
		return purpose + "add this to a .tf file:"
	case byHand:
		return purpose + "add this to a .tf file in " + where + ":"
	case a.afterMoves:
		return purpose + "add this to the Go of " + where + ":"
	default:
		return purpose + "run `tfgo moves`. It adds this to " + where + ":"
	}
}

func questionLines(q refactor.Question) []string {
	lines := []string{"No move is given for these: " + q.Reason + "."}
	for _, name := range names(q.Old) {
		lines = append(lines, indent+"old  "+name)
	}
	for _, name := range names(q.New) {
		lines = append(lines, indent+"new  "+name)
	}
	return lines
}

// The import does not compile until it has its ID, since OpenTofu takes an empty one for no import.
const (
	importGo  = `var _ = synth.Import(%s.File("imports.tf"), synth.ImportArgs{To: %s, ID: tf.Str(FILL_IN)}) // was %s`
	removedGo = `var _ = synth.Removed(%s.File("removed.tf"), synth.RemovedArgs{From: %s, Lifecycle: &synth.Lifecycle{Destroy: tf.False}})`
)

// transferParagraphs gives the steps that take instances to another stack, in their order.
func (a adviser) transferParagraphs(t refactor.Transfer) [][]string {
	paragraphs := [][]string{{fmt.Sprintf("Some instances go from %s to %s. To keep them:", stackName(t.From), stackName(t.To))}}
	if t.OldIsGone {
		paragraphs[0][0] = fmt.Sprintf("Instances go from %s, which is gone, to %s. If the stack has only been renamed, give it its old state. Otherwise:",
			stackName(t.From), stackName(t.To))
	}
	number := 0
	step := func(text string, lines ...string) {
		number++
		for i, line := range lines {
			lines[i] = indent + line
		}
		paragraphs = append(paragraphs, []string{fmt.Sprintf("%d. %s", number, text)}, lines)
	}

	if len(t.Imports) > 0 {
		var lines []string
		for _, i := range t.Imports {
			lines = append(lines, fmt.Sprintf(importGo, a.variable(t.To), moves.Quote(i.To), i.From))
		}
		step("Add this to "+stackName(t.To)+", and fill in each ID now, while `state show` in "+stackName(t.From)+" still has it. "+
			"The provider's page on the resource says which attributes make its ID.", lines...)
	}
	if len(t.Removed) > 0 {
		var lines []string
		for _, move := range t.Moves {
			lines = append(lines, a.movedGo(move))
		}
		for _, address := range t.Removed {
			lines = append(lines, fmt.Sprintf(removedGo, a.variable(t.From), moves.Quote(address)))
		}
		step("Add this to "+stackName(t.From)+", so that it forgets them and does not destroy them.", lines...)
	}
	applyOld := func() { step("Run `tfgo apply " + shellWord(t.From) + "`. Its plan must destroy nothing.") }
	if t.OldFirst && !t.OldIsGone {
		applyOld()
	}
	step("Run `tfgo apply " + shellWord(t.To) + "`. Its plan must import each of them, and replace none. " +
		"If a type cannot be imported, move it with `state mv`, as the manual's page on refactoring shows.")
	switch {
	case t.OldIsGone:
		step("Set aside the state of " + stackName(t.From) + ", which still lists them. Never destroy it.")
	case !t.OldFirst:
		applyOld()
	}
	return paragraphs
}

func shellWord(text string) string {
	isPlain := !strings.ContainsFunc(text, func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-", r)
	})
	if isPlain {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Remaining says what `tfgo moves` leaves to its user, or returns "".
func (c *Comparison) Remaining(r *refactor.Result, color bool) string {
	a := c.adviser(r.Advice)
	a.afterMoves = true
	paragraphs := append([][]string{instanceLines(r, losses...)}, a.paragraphs(r.Advice)...)
	if r.KeepsState() { // then only the outputs show that two names were exchanged
		paragraphs = append(paragraphs, outputLines(r))
	}
	return render(paragraphs, color)
}

// Added lists the moves that `tfgo moves` has declared.
func Added(all []refactor.Move) string {
	var lines []string
	for _, move := range all {
		lines = append(lines, "moved "+inStack(refactor.Name{Stack: move.Dir, Address: move.From + " to " + move.To}))
	}
	return render([][]string{lines}, false)
}
