package lower

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

func (s *stack) report(b *block, format string, args ...any) {
	s.run.report(b.Site, 0, b.Name(), format, args...)
}

// checkDeclarations checks where and how the program declares the stack's files and blocks.
func (s *stack) checkDeclarations() {
	s.checkPaths()
	mistakes := s.Mistakes()
	s.run.reportMistakes(mistakes)
	hasMistake := map[string]bool{}
	for _, mistake := range mistakes {
		hasMistake[mistake.Address] = true
	}
	for _, b := range s.blocks {
		if !language.IsIdentifier(b.Type) {
			s.report(b, "%q is not a valid block type; %s", b.Type, language.NameRule)
		}
		if b.Address == "" || !hasMistake[b.Address] {
			s.checkRepeat(b)
		}
		if f := b.AssignedField(); f != nil {
			s.report(b, "the program assigns to the field %s of its result, which only refers to the attribute and sets nothing; "+
				"set %[1]s among the arguments where the block is declared", f.GoName)
		}
		if at := b.Site.Initializer; at != nil && isTestFile(at.File) && !s.isOfTest() {
			s.report(b, "it is declared at package level in a _test.go file, so tests would see it and synth would not; move it to another file")
		}
	}
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// isOfTest reports whether only tests have the stack.
func (s *stack) isOfTest() bool {
	return s.Site.Initializer == nil || isTestFile(s.Site.Initializer.File)
}

func (s *stack) checkPaths() {
	if !filepath.IsLocal(filepath.FromSlash(s.Dir)) || strings.Contains(s.Dir, `\`) {
		s.run.report(s.Site, 0, "", "the directory %q is not inside the output root; use a relative path with slashes and no \"..\"", s.Dir)
	}
	for _, f := range s.files {
		isNative := hclfile.IsConfig(f.name) && path.Ext(f.name) != ".json"
		if !isNative || strings.ContainsAny(f.name, "/\\\x00") {
			s.run.report(f.declared.Site(), 0, "", "the engines do not load a file named %q; use a plain name that ends in .tf or .tofu", f.name)
		}
	}
}

func (s *stack) checkRepeat(b *block) {
	allowedClosures := 0
	if b.Repeat != nil {
		allowedClosures = 1
		if !language.Defines(b.Type, b.Repeat.Name) {
			s.report(b, "a %s cannot have %s; use a Go loop, or tf.For in its value", b.Type, b.Repeat.Name)
		}
	}
	if b.Site.Closures > allowedClosures {
		s.report(b, "it is declared inside a closure that does not return it, so it would be created once, unconditionally; "+
			"move it out, or give it a tf.Count or tf.ForEach of its own")
	}
}

// claimMistakes takes the mistakes that belong to no stack yet. They stay with the
// first stack, so that it fails again next time. With no stack, they are returned.
func (r *run) claimMistakes(stacks []*expr.Stack) []expr.Mistake {
	mistakes := expr.ClaimOwn()
	if r.Final {
		mistakes = append(mistakes, expr.ClaimAll()...)
	}
	if len(stacks) == 0 {
		return mistakes
	}
	stacks[0].Report(mistakes...)
	return nil
}

func (r *run) reportMistakes(mistakes []expr.Mistake) {
	for _, mistake := range mistakes {
		at := r.position(mistake.Site, 0)
		isSame := func(known problem.Problem) bool {
			return known.Position() == at && strings.HasSuffix(known.Message(), mistake.Message)
		}
		// A placeholder that reached an argument was reported there, with its address.
		if mistake.Address != "" || mistake.Message != expr.Misuse || !slices.ContainsFunc(r.problems, isSame) {
			r.report(mistake.Site, 0, mistake.Address, "%s", mistake.Message)
		}
	}
}

// checkForgottenStacks reports each stack that has blocks for a directory that is
// written, and that is not written itself.
func (r *run) checkForgottenStacks() {
	for _, ticket := range expr.OpenTickets() {
		if written := r.byDir[ticket.Dir]; written != nil && ticket.FirstBlock() != "" {
			r.report(ticket.Site, 0, "", "this is a second stack for the directory %q, so %s would be left out; declare it in the stack from %s, which synth.Main has",
				ticket.Dir, ticket.FirstBlock(), r.position(written.Site, 0))
		}
	}
}

// seal makes a later declaration in any of the stacks a problem.
func (r *run) seal() {
	if r.OnLate == nil {
		return
	}
	var reporting sync.Mutex
	for _, s := range r.order {
		s.Seal(func(late *expr.Block) {
			reporting.Lock()
			defer reporting.Unlock()
			r.OnLate(r.problemAt(late.Site, 0, late.Name(), "it is declared after synth.Main, so it is not written; declare it before that call"))
		})
	}
}
