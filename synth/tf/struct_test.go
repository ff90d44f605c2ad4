package tf_test

import (
	"encoding/json"
	"math/big"
	"testing"
	"time"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// oneOrMany is written as IAM writes its lists.
type oneOrMany []string

func (o oneOrMany) MarshalJSON() ([]byte, error) {
	if len(o) == 1 {
		return json.Marshal(o[0])
	}
	return json.Marshal([]string(o))
}

type level int

func (*level) MarshalText() ([]byte, error) { return []byte("high"), nil }

// priority has one spelling as a value and another as a key.
type priority int

func (priority) MarshalJSON() ([]byte, error) { return []byte(`{"rank": 1}`), nil }
func (priority) MarshalText() ([]byte, error) { return []byte("first"), nil }

type kind struct {
	Kind string `json:"kind"`
}

type byGoName struct{ Name string }

type byTag struct {
	Title string `json:"Name"`
}

func TestJSONEncodeAgreesWithEncodingJSON(t *testing.T) {
	for name, value := range map[string]any{
		"inline": struct {
			kind `json:",inline"`
		}{kind{"Pod"}},
		"embedded with a name": struct {
			kind `json:"type"`
		}{kind{"Pod"}},
		"embedded with another tag": struct {
			kind `mapstructure:",squash"`
		}{kind{"Pod"}},
		"tag against Go name": struct {
			byGoName
			byTag
		}{byGoName{"a"}, byTag{"b"}},
		"empty objects": struct {
			EmptyDir    struct{} `json:"emptyDir"`
			PodSelector struct {
				Labels map[string]string `json:"matchLabels,omitempty"`
			} `json:"podSelector"`
		}{},
		"omitzero": struct {
			Empty []string `json:"empty,omitzero"`
			Nil   []string `json:"nil,omitzero"`
		}{Empty: []string{}},
		"pointer receivers": &struct {
			Serial big.Int
			Level  level
		}{Serial: *big.NewInt(5)},
		"marshalers": []any{
			oneOrMany{"a"}, oneOrMany{"a", "${b}"}, priority(7), map[priority]int{7: 1}, time.Unix(0, 0).UTC(),
			json.RawMessage(`{"big": 12345678901234567890123, "none": null}`),
		},
	} {
		t.Run(name, func(t *testing.T) {
			stack := synth.NewStack(".")
			synth.Local(stack.File("main.tf"), "v", fn.JSONDecode[tf.Any](fn.JSONEncode(value)))
			synthtest.New(t, stack, nil).Expect(t, "local.v", value)
		})
	}
}

func TestStructTags(t *testing.T) {
	type document struct {
		APIVersion string            `yaml:"apiVersion"`
		Type       kind              `yaml:",inline"`
		Rest       map[string]string `yaml:",inline"`
	}
	type private struct {
		Name  tf.String
		note  string
		cache tf.String `tf:"-"`
	}
	type statement struct {
		Effect    string
		Condition endpoint
	}
	expect(t, map[string]func(scope) any{
		`yamlencode({ apiVersion = "v1", kind = "Pod", a = "b" })`: func(scope) any {
			return fn.YAMLEncode(document{"v1", kind{"Pod"}, map[string]string{"a": "b"}})
		},
		`{ Name = var.s }`:     func(v scope) any { return private{Name: v.s, note: "a", cache: v.s} },
		`{ Effect = "Allow" }`: func(scope) any { return statement{Effect: "Allow"} },
	})
}

func TestSprintfOfAnIndexIsAString(t *testing.T) {
	stack := synth.NewStack(".")
	synth.Resource(stack.File("main.tf"), "demo_thing", "a", synth.ResourceArgs{Args: tf.Body{
		"rule": tf.Dynamic(tf.Strs("a"), func(rule tf.Each[tf.String]) tf.Body {
			return tf.Body{"first": tf.Eq(tf.Sprintf("%v", rule.Key), "0")}
		}),
	}})
	synthtest.New(t, stack, nil).Expect(t, "demo_thing.a.rule[0].first", true)
}
