package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
)

// losses are the fates that --keeps-state fails on.
var losses = []refactor.Fate{refactor.Destroyed, refactor.Forgotten, refactor.Undecided}

var fateSigns = map[refactor.Fate]string{
	refactor.Destroyed: "-", refactor.Forgotten: "-", refactor.Undecided: "!",
	refactor.Moved: "~", refactor.Changed: "~", refactor.Imported: "+", refactor.Created: "+",
}

// maxListed is how many instances of a harmless fate are listed. Losses are listed in full.
const maxListed = 20

// instanceLines lists the instances that have some fates.
func instanceLines(r *refactor.Result, fates ...refactor.Fate) []string {
	var lines []string
	for _, fate := range fates {
		count := 0
		for _, instance := range r.Instances {
			if instance.Fate != fate {
				continue
			}
			count++
			if count <= maxListed || slices.Contains(losses, fate) {
				lines = append(lines, instanceLine(instance))
			}
		}
		if count > maxListed && !slices.Contains(losses, fate) {
			lines = append(lines, fmt.Sprintf("%s %-9s and %d more; --format json lists all", fateSigns[fate], fate, count-maxListed))
		}
	}
	return lines
}

func instanceLine(i refactor.Instance) string {
	subject := i.Address
	if i.From != "" {
		subject = i.From + " to " + i.Address
	}
	if i.Address == "" {
		subject = "all of " + stackName(i.Stack)
	} else {
		subject = inStack(refactor.Name{Stack: i.Stack, Address: subject})
	}
	line := fmt.Sprintf("%s %-9s %s", fateSigns[i.Fate], i.Fate, subject)
	if len(i.Arguments) > 0 {
		line += " (" + strings.Join(i.Arguments, ", ") + ")"
	}
	if i.Reason != "" {
		line += ": " + i.Reason
	}
	return line
}

func inStack(name refactor.Name) string {
	if name.Stack == "." {
		return name.Address
	}
	return name.Address + " in " + name.Stack
}

func stackName(dir string) string {
	if dir == "." {
		return "the stack in the output root"
	}
	return dir
}

func instanceSummary(r *refactor.Result) string {
	var parts []string
	for _, fate := range refactor.Fates() {
		if count := r.Count(fate); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, fate))
		}
	}
	if len(parts) == 0 {
		return "Instances: none added, removed or given other arguments."
	}
	return "Instances: " + strings.Join(parts, ", ") + "."
}

// lossSentence says why a change does not keep the state. It holds no text of the configuration.
func lossSentence(r *refactor.Result) string {
	var parts []string
	for _, fate := range []refactor.Fate{refactor.Destroyed, refactor.Forgotten} {
		if count := r.Count(fate); count > 0 {
			parts = append(parts, fmt.Sprintf("%s would be %s", instances(count), fate))
		}
	}
	if r.Count(refactor.Undecided) > 0 {
		parts = append(parts, "it cannot be known whether those marked undecided would be destroyed")
	}
	sentence := strings.Join(parts, ", and ") + "."
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

func instances(count int) string {
	if count == 1 {
		return "1 instance"
	}
	return fmt.Sprintf("%d instances", count)
}

// KeptState says whether a change keeps every instance, and lists those that it may not.
func (r *Report) KeptState(color bool) string {
	verdict := r.notInGitNote()
	switch {
	case !r.KeepsState():
		verdict = append(verdict, lossSentence(r.Result))
	case r.Count(refactor.Moved) > 0:
		verdict = append(verdict, fmt.Sprintf("The state is kept, with %s moved.", instances(r.Count(refactor.Moved))))
	default:
		verdict = append(verdict, "The state is kept.")
	}
	changed := &refactor.Result{}
	for _, instance := range r.Instances {
		if len(instance.Arguments) > 0 {
			changed.Instances = append(changed.Instances, instance)
		}
	}
	if count := len(changed.Instances); count > 0 {
		verdict = append(verdict, fmt.Sprintf(
			"Arguments change in %s. Only a provider knows which changes replace an instance, so read the plan.", instances(count)))
	}
	verdict = append(verdict, outputLines(r.Result)...)
	listed := slices.Concat(instanceLines(r.Result, losses...), instanceLines(changed, refactor.Moved, refactor.Changed))
	return render(slices.Concat([][]string{listed}, r.adviser.paragraphs(r.Advice), [][]string{verdict}), color)
}

func outputLines(r *refactor.Result) []string {
	if len(r.Outputs) == 0 {
		return nil
	}
	return []string{"Outputs that get another value: " + someOf(names(r.Outputs)) + "."}
}

func names(all []refactor.Name) []string {
	texts := make([]string, len(all))
	for i, name := range all {
		texts[i] = inStack(name)
	}
	return texts
}
