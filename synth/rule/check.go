package rule

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// An Instance is what a check gets: one of the objects that a block declares.
// Where count or for_each is not known, one instance, with [*] in its address, stands for all.
type Instance struct {
	Stack   string // the directory of the root module
	Address string // such as module.app["a"].aws_subnet.private[0]
	Type    string // such as aws_subnet
	Name    string // such as private

	trial *trial
}

// Has reports whether the instance's type has an argument or a nested block of a
// name. In HCL, where no bindings tell, one that is not set leaves the check undecided.
func (i Instance) Has(name string) bool {
	b := i.trial.instance.Block
	if b.Schema.Arguments != nil && i.trial.declared != nil && i.trial.declared.Requires != nil {
		return b.Schema.Arguments.Field(name) != nil
	}
	for n := range b.Body.Items {
		if syntax.NameOf(&b.Body.Items[n]) == name {
			return true
		}
	}
	i.trial.undecide("no bindings say whether " + i.Type + " has " + name)
	return false
}

// Check returns a rule that calls check for each instance whose arguments are an
// Args, such as aws.SecurityGroupArgs, and fails synthesis if that returns an
// error. Known reads the arguments. Dynamic blocks are expanded.
//
// A check that passes after it has met an unknown value is undecided.
func Check[Args any](name string, check func(instance Instance, args *Args) error) Rule {
	t := reflect.TypeFor[Args]()
	typ, ok := typeOfArguments(t)
	r := newCheck(name, check == nil)
	if !ok {
		r.flaw = "rule.Check needs a function of the arguments of a resource or a data source, and " + t.String() +
			" is neither; run `tfgo get` if the bindings are old, or use rule.CheckAll"
	}
	r.judge = func(trial *trial) error {
		if b := trial.instance.Block; !typ.matches(b.Kind, b.Labels) {
			return nil
		}
		args := new(Args)
		expr.Refill(args, trial.body(expr.StructOf(t)))
		return check(trial.describe(), args)
	}
	return r
}

// CheckAll is Check for each instance of every resource. The body has what is
// set, by its name in HCL; the nested blocks of one type are a list of objects.
func CheckAll(name string, check func(instance Instance, args tf.Body) error) Rule {
	r := newCheck(name, check == nil)
	r.judge = func(trial *trial) error {
		if trial.instance.Block.Kind != "resource" {
			return nil
		}
		args := tf.Body{}
		for name, value := range trial.values() {
			args[name] = tf.Val(trial.hold(value))
		}
		return check(trial.describe(), args)
	}
	return r
}

func newCheck(name string, lacksFunction bool) *rule {
	r := &rule{name: name, site: source.Caller(), undecided: "undecided by the rule " + name, remedy: "make that known"}
	switch {
	case !language.IsIdentifier(name) || name == "tags":
		r.flaw = "a check needs a name other than tags, such as no-world-ssh; " + language.NameRule
	case lacksFunction:
		r.flaw = "the check " + name + " needs a function; give it one"
	}
	return r
}
