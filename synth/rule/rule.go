// Package rule changes and checks all that a stack declares, on every synthesis
// and with no cloud.
//
//	stack.Use(
//		rule.Tags(map[string]string{"Owner": "platform"}),
//		rule.Edit(func(_ rule.Block, db *aws.DBInstanceArgs) { db.DeletionProtection = tf.True }),
//		rule.Check("private-db", func(_ rule.Instance, db *aws.DBInstanceArgs) error {
//			if public, _ := rule.Known[bool](db.PubliclyAccessible); public {
//				return errors.New("it is public")
//			}
//			return nil
//		}),
//	)
//
// An edit gets each declaration in Go, before anything is written. A check gets
// each instance after expansion, inside modules of HCL too. The rules of a stack
// apply to the modules that it calls.
package rule

import (
	"reflect"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/lower"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/synth"
)

// A Rule is a plain value, which any number of stacks may use.
type Rule = synth.Rule

type rule struct {
	expr.RuleBase
	name   string // "" for an edit that takes no exceptions
	site   *source.Site
	flaw   string // what is wrong with the rule itself
	strict bool
	// tagKeys has the keys that a rule from Tags sets. It is nil for any other rule.
	tagKeys []string

	// edit returns the new body of a block, or the given one.
	edit func(b *expr.Block, body *expr.Body) *expr.Body
	// judge looks at one instance.
	judge func(t *trial) error
	// undecided completes "N instances" in the count of what is not decided.
	undecided string
	// remedy says how to make a strict rule decide.
	remedy string
}

var _ lower.RuleRunner = (*rule)(nil)

func rulesOf(stack *expr.Stack) []*rule {
	var rules []*rule
	for _, r := range stack.Rules() {
		rules = append(rules, r.(*rule))
	}
	return rules
}

// Strict returns a check that fails where the given one is undecided. Given the
// result of Tags, it returns one that fails for a resource that it cannot reach.
func Strict(r Rule) Rule {
	inner, ok := r.(*rule)
	if !ok {
		return r
	}
	strict := *inner
	strict.strict = true
	return &strict
}

// Except returns a block after freeing it from the check of a name, or from Tags
// by the name "tags". For a module call, that covers all inside the module. The
// reason is written as a comment above the block:
//
//	# Exception to the rule no-world-ssh: the bastion is the way in.
//
// In a file of HCL, that comment makes the exception.
func Except[T any](block T, name, reason string) T {
	n := expr.Of(block)
	for n != nil && n.Block == nil && n.Kind == expr.Index {
		n = n.Args[0] // the only instance of a block that has a count
	}
	reason = strings.Join(strings.Fields(reason), " ")
	switch {
	case n == nil || n.Kind != expr.Reference:
		expr.Complain(n, "rule.Except needs a block; give it the result of the call that declares one")
	case !language.IsIdentifier(name):
		expr.Complain(n, "rule.Except needs the name of a rule; "+language.NameRule)
	case reason == "":
		expr.Complain(n, "the exception to the rule "+name+" has no reason; say why the block needs it")
	default:
		n.Block.Exceptions = append(n.Block.Exceptions, expr.Exception{Rule: name, Reason: reason})
	}
	return block
}

// A blockType is a kind of block with its first label, such as resource aws_vpc.
type blockType struct{ kind, name string }

// typeOfArguments returns the type whose arguments a struct of some bindings holds.
func typeOfArguments(t reflect.Type) (blockType, bool) {
	if t.Kind() != reflect.Struct {
		return blockType{}, false
	}
	if extra := expr.StructOf(t).ExtraField(); extra != nil {
		for _, word := range extra.Words {
			if kind, name, ok := strings.Cut(word, "="); ok {
				return blockType{kind, name}, true
			}
		}
	}
	return blockType{}, false
}

func (t blockType) matches(kind string, labels []string) bool {
	return t.kind == kind && len(labels) > 0 && t.name == labels[0]
}
