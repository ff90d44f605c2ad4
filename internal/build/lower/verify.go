package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/check"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
)

// checkModel runs the checks of the language, and reports those about blocks in
// Go. A hand-written block is for the engine to judge.
func (s *stack) checkModel() {
	for _, finding := range check.Directory(s.model) {
		owner := s.owners[finding.Block]
		switch {
		case owner == nil:
			s.reportShared(finding)
		case finding.Waivable && (owner.Unchecked || owner.body.Unread()):
		default:
			s.run.problems = append(s.run.problems, finding.Problem)
		}
	}
	s.checkSecrets()
	for _, b := range s.blocks {
		s.checkOutputs(b)
	}
}

// reportShared reports a finding about a hand-written block at a block in Go that shares in it.
func (s *stack) reportShared(finding check.Finding) {
	i := slices.IndexFunc(finding.Others, func(b *model.Block) bool { return s.owners[b] != nil })
	if i < 0 {
		return
	}
	p := finding.Problem
	if own := finding.Others[i]; own.Address == finding.Block.Address {
		p = check.Duplicate(own, finding.Block)
	} else {
		p.Origins = own.Origins(nil)
	}
	s.run.problems = append(s.run.problems, p)
}

func (s *stack) checkSecrets() {
	places := secret.Places(s.model)
	if len(s.tagged) > 0 {
		lowered := map[*block]*model.Block{}
		for result, b := range s.owners {
			lowered[b] = result
		}
		for _, tagged := range s.tagged {
			tagged.Block = lowered[tagged.owner]
			if tagged.Block != nil {
				places = append(places, tagged.Place)
			}
		}
	}
	for _, literal := range secret.Follow(s.model, places, s.plaintext) {
		b, place := literal.Block, literal.Reaches
		fix := "pass it in through a variable, or wrap it in tf.Plaintext"
		if b.Kind == "variable" && b != place.Block {
			fix = "leave the default out, or wrap it in tf.Plaintext"
		}
		switch {
		case s.owners[b] == nil || s.owners[b].Plaintext:
		case b == place.Block:
			s.run.problems = append(s.run.problems,
				b.Problem(literal.Item, "%s is sensitive, and a literal in it would be committed for all to read; %s", place.Name, fix))
		default:
			s.run.problems = append(s.run.problems,
				b.Problem(literal.Item, "a literal in it would be committed for all to read, and it reaches %s of %s, which is sensitive; %s", place.Name, place.Block, fix))
		}
	}
}
