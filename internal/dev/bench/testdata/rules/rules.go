package main

import (
	"errors"

	"github.com/tfgo-dev/tfgo/synth/rule"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// rules has one edit and one check, each of which reaches every resource of W(n).
var rules = []rule.Rule{
	rule.Tags(map[string]string{"Owner": "platform"}),
	rule.CheckAll("has-owner", func(instance rule.Instance, args tf.Body) error {
		if tags, known := rule.Known[map[string]string](args["tags"]); known && tags["Owner"] == "" {
			return errors.New("it has no owner")
		}
		return nil
	}),
}
