package probe

import (
	"reflect"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// The types are written with both of HashiCorp's libraries, and one crashes the provider.
func TestAskAWS(t *testing.T) {
	t.Setenv(cache.Env, t.TempDir())
	type list = []string
	want := map[string]Facts{
		"aws_instance": {
			"tenancy":            {Values: list{"dedicated", "default", "host"}},
			"ami":                {AtLeastOne: list{"ami", "launch_template"}},
			"launch_template.id": {ExactlyOne: list{"launch_template.id", "launch_template.name"}},
			"volume_tags":        {Conflicts: list{"ebs_block_device.tags", "root_block_device.tags"}},
			"key_name":           {},

			"metadata_options.http_put_response_hop_limit": {Ranges: []Range{{"1", "64"}}},
		},
		"aws_lb_listener": {
			"mutual_authentication.mode": {Values: list{"off", "passthrough", "verify"}, AnyCase: true},
		},
		"aws_qldb_ledger": {
			"kms_key": {Values: list{"AWS_OWNED_KMS_KEY"}, Open: true}, // or an ARN
		},
		// So deep, the provider's paths lead to the wrong neighbour at random.
		"aws_athena_workgroup": {
			"configuration.result_configuration.encryption_configuration.encryption_option": {Values: list{"CSE_KMS", "SSE_KMS", "SSE_S3"}},
			"configuration.result_configuration.encryption_configuration.kms_key_arn":       {},
		},
		"aws_s3_bucket_lifecycle_configuration": {
			"rule.status":          {Values: list{"Disabled", "Enabled"}},
			"rule.transition.days": {Ranges: []Range{{Min: "0"}}}, // in a set
		},
		"aws_dynamodb_table": {
			"attribute.type": {Values: list{"B", "N", "S"}},
		},
		"aws_no_such_type": {},
	}
	var names []plugin.Name
	for typ := range want {
		names = append(names, plugin.Name{Kind: schema.Resource, Type: typ})
	}
	var done []int
	got, err := Ask(t.Context(), enginetest.Provider(t, "aws"), "", names, func(count int) { done = append(done, count) })
	if err != nil {
		t.Fatal(err)
	}
	if len(done) != len(names) || !slices.IsSorted(done) {
		t.Errorf("the progress was %v", done)
	}
	for _, name := range names {
		for path, allowed := range want[name.Type] {
			if found, asked := got[name][path]; !asked || !reflect.DeepEqual(found, allowed) {
				t.Errorf("%s.%s: got %+v, want %+v", name.Type, path, found, allowed)
			}
		}
	}
}

// A trial claims only what a validator bears out.
func TestTrials(t *testing.T) {
	refuse := func(complaint string, accepted ...string) func(string) []string {
		return func(value string) []string {
			if slices.Contains(accepted, value) {
				return nil
			}
			return []string{complaint + ", got " + value}
		}
	}
	either := func(a, b func(string) []string) func(string) []string {
		return func(value string) []string {
			if a(value) == nil || b(value) == nil {
				return nil
			}
			return append(a(value), b(value)...)
		}
	}
	for name, test := range map[string]struct {
		typ       cty.Type
		validator func(value string) []string
		want      Allowed
	}{
		"unquoted": {cty.String, refuse("expected x to be one of [b a]", "a", "b"), Allowed{Values: []string{"a", "b"}}},
		"a value that came apart": {
			cty.String, refuse("expected x to be one of [Basic Zone Redundant]", "Basic", "Zone Redundant"), Allowed{},
		},
		"a value with a space": {
			cty.Set(cty.String), refuse(`expected x to be one of ["Zone Redundant"]`, "Zone Redundant"), Allowed{Values: []string{"Zone Redundant"}},
		},
		"a list that is untrue": {cty.String, refuse(`expected x to be one of ["a" "b"]`), Allowed{}},
		"two lists": {
			cty.String, either(refuse(`expected x to be one of ["a"]`, "a"), refuse(`value must be one of: ["b"]`, "b")),
			Allowed{Values: []string{"a", "b"}},
		},
		"numbers": {cty.Number, refuse(`value must be one of: ["10" "9"]`, "9", "10"), Allowed{Values: []string{"9", "10"}}},
		"floats":  {cty.Number, refuse("expected x to be in the range (0.500000 - 1.000000)"), Allowed{Ranges: []Range{{"0.5", "1"}}}},
		"a range or zero": {
			cty.Number, either(refuse("expected x to be in the range (5 - 9)", "5"), refuse("expected x to be one of [0]", "0")),
			Allowed{Values: []string{"0"}, Ranges: []Range{{"5", "9"}}},
		},
		"a range and something else": {
			cty.Number, either(refuse("expected x to be in the range (5 - 9)"), refuse("expected x to be divisible by 4")), Allowed{},
		},
	} {
		trial := newTrial(test.typ, 1)
		for !trial.isOver() {
			trial.observe(test.validator(trial.text()))
		}
		if got := trial.conclude(Allowed{}); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

// FuzzComplaint takes a trial through any complaint, which has to end it without a panic.
func FuzzComplaint(f *testing.F) {
	f.Add(`expected x to be one of ["a" "b"], got c`)
	f.Add(`expected x to be one of '', 'true', or 'false'`)
	f.Add(`expected x to be in the range (1e3 - 0.5)`)
	f.Add("\"a.0.b\": only one of `a.0.b,<.c` can be specified")
	f.Fuzz(func(t *testing.T, complaint string) {
		readRule(complaint, "a")
		for _, typ := range []cty.Type{cty.String, cty.Number} {
			trial := newTrial(typ, 1)
			trial.observe([]string{complaint, complaint + " "})
			for asked := 0; !trial.isOver(); asked++ {
				if asked > mostConfirmations+2 {
					t.Fatal("the trial does not end")
				}
				trial.value()
				trial.observe(nil)
			}
		}
	})
}
