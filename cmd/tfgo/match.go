package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
	"github.com/tfgo-dev/tfgo/internal/analysis/review"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A match is what the program, as it stands, does to the instances of a revision.
type match struct {
	*refactor.Result
	bundle     *bundle.Bundle
	comparison *review.Comparison
}

// isSettled reports whether all that is still lost has simply been deleted.
func (m match) isSettled() bool {
	return len(m.Moves)+len(m.Transfers)+len(m.Questions)+m.Count(refactor.Undecided) == 0
}

// A synthesis is one run of the program. In a large project it skips the stacks that are up to date.
type synthesis struct {
	project *config.Config
	survey  *program.Survey
	bundle  *bundle.Bundle
}

// newSynthesis returns a synthesis with no bundle, beside the error, if the program fails.
func newSynthesis(c *cli.Context, project *config.Config, stderr io.Writer) (*synthesis, error) {
	survey, err := program.NewSurvey(project)
	if err != nil {
		return nil, err
	}
	b, err := survey.Run(c.Context, writeOptions(project), stderr)
	return &synthesis{project, survey, b}, err
}

// match compares the synthesis with the revision that the command names. Its
// bundle then has every stack that the change concerns.
func (s *synthesis) match(c *cli.Context) (match, error) {
	comparison, err := review.Program(c.Context, s.project, s.bundle, c.Args().First(), reviewOptions(c, s.project))
	if err != nil {
		return match{}, err
	}
	result, err := comparison.Instances()
	if err != nil {
		return match{}, err
	}
	err = s.survey.Complete(c.Context, s.bundle, comparison.Concerned(result))
	return match{result, s.bundle, comparison}, err
}
