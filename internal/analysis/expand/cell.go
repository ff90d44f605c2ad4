package expand

import (
	"errors"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

var errCycle = errors.New("it depends on itself; remove a reference of the cycle")

// A cell holds a value that is computed once.
type cell struct {
	value cty.Value
	done  bool // false while the value is being computed
}

// remember returns the value under a key, which the first call computes. For a
// value that needs itself, it returns what cycle does.
func remember[K comparable](cells map[K]*cell, key K, compute, cycle func() cty.Value) cty.Value {
	c := cells[key]
	switch {
	case c == nil:
		c = &cell{}
		cells[key] = c
		c.value = compute()
		c.done = true
	case !c.done:
		return cycle()
	}
	return c.value
}

// A site is where an expression is evaluated, and whom its errors are about.
type site struct {
	x       *Expansion
	env     eval.Env
	block   *model.Block
	address string
	path    string // the names of the nested blocks around it, each with a dot
	certain bool   // it exists, so its errors will come
}

func (s *Scope) site(b *model.Block) site {
	return site{x: s.x, env: s.env, block: b, address: s.prefix + b.String(), certain: s.IsCertain()}
}

// eval returns the value of an argument.
func (at site) eval(item *hclwrite.Item) cty.Value {
	if item == nil {
		return at.fail(nil, errors.New("a required argument is missing; add it"))
	}
	value, err := at.env.Eval(item.Value)
	if err == nil {
		err = eval.CheckSize(value)
	}
	if err != nil {
		return at.fail(item, err)
	}
	return value
}

// fail reports an error in an item, which may be nil, and returns the unknown
// value that stands for it. Of a block's instances, only the first is reported.
func (at site) fail(item *hclwrite.Item, err error) cty.Value {
	if item == nil {
		item = at.block.Item
	}
	if at.certain && !at.x.reported[item] {
		at.x.reported[item] = true
		at.x.report(err, at.address, at.block.Origins(item)...)
	}
	return failed(at.address, err)
}

func (x *Expansion) report(err error, address string, origins ...problem.Position) {
	p := problem.New(address, err.Error(), origins...)
	x.problems = append(x.problems, p)
	if _, isRefusal := err.(refusal); isRefusal {
		x.refusals = append(x.refusals, p)
	}
}

// errorCause starts the cause of a value that is unknown because of an error.
const errorCause = "an error in "

// Failure returns the error that keeps a value from being known, or nil if there is none.
func Failure(value cty.Value) error {
	for _, cause := range eval.Causes(value) {
		if text, isError := strings.CutPrefix(cause, errorCause); isError {
			return errors.New(text)
		}
	}
	return nil
}

func failed(address string, err error) cty.Value {
	summary := problem.New("", err.Error()).Summary
	return eval.Unknown(cty.DynamicPseudoType, "(error: "+summary+")", errorCause+address+": "+summary)
}
