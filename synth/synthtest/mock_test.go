package synthtest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/local"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/providers/tls"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type petInputs struct {
	Prefix tf.String `tf:"prefix"`
}

type petOutputs struct {
	ID tf.String `tf:"id"`
}

// app returns a stack that calls a module for each of two keys, and reads a data
// source, a module that is not installed and another stack.
func app() (root, other *synth.Stack) {
	module := synth.NewStack("pet")
	inside := module.File("main.tf")
	prefix := synth.Variable(inside, "prefix", synth.VariableArgs[tf.String]{})
	pet := random.NewPet(inside, "this", random.PetArgs{Prefix: prefix})
	synth.Output(inside, "id", synth.OutputArgs{Value: pet.ID})

	other = synth.NewStack("other")
	synth.Output(other.File("main.tf"), "zone", synth.OutputArgs{Value: "east"})
	synth.Output(other.File("main.tf"), "late", synth.OutputArgs{Value: random.NewPet(other.File("main.tf"), "late", random.PetArgs{}).ID})

	root = synth.NewStack("app")
	file := root.File("main.tf")
	name := local.NewDataFile(file, "name", local.DataFileArgs{Filename: tf.Str("name.txt")})
	pets := tf.ForEach(tf.StringMap(map[string]string{"a": "x", "b": "y"}), func(each tf.Each[tf.String]) *petOutputs {
		return synth.Call[petOutputs](file, "pet", module, petInputs{tf.Sprintf("%s-%s", name.Content, each.Value)})
	})
	remote := synth.Module(file, "remote", synth.ModuleArgs{Source: "example/remote/null"})
	state := synth.RemoteState[struct {
		Zone tf.String `tf:"zone"`
		Late tf.String `tf:"late"`
	}](file, "other", other, synth.RemoteStateArgs{})
	synth.Local(file, "ids", tf.For(pets, func(pet *petOutputs) tf.String { return pet.ID }))
	synth.Local(file, "url", tf.Get[tf.String](remote, "url"))
	synth.Local(file, "zone", state.Zone)
	synth.Local(file, "late", state.Late)
	tls.NewCertRequest(file, "site", tls.CertRequestArgs{PrivateKeyPEM: name.Content, Subject: []tls.CertRequestSubject{{CommonName: state.Zone}}})
	return root, other
}

func TestMocks(t *testing.T) {
	root, other := app()
	config := synthtest.New(t, root, nil, synthtest.Mocks{
		"data.local_file.name":                           map[string]string{"content": "shop"},
		"module.pet.random_pet.this.id":                  "any",
		`module.pet["b"].random_pet.this.id`:             "only b",
		"module.remote.url":                              "https://example.com",
		"data.terraform_remote_state.other.outputs.zone": "west",
	})
	config.Expect(t, `module.pet["a"].random_pet.this.prefix`, "shop-x")
	config.Expect(t, `module.pet["b"].output.id`, "only b")
	config.Expect(t, "local.ids", []string{"any", "only b"})
	config.Expect(t, "local.url", "https://example.com")
	config.Expect(t, "tls_cert_request.site.subject[0].common_name", "west")
	config.ExpectReference(t, "local.ids[0]", `module.pet["a"].random_pet.this.id`)
	if _, err := synthtest.Value[string](config, "local.late"); !errors.Is(err, synthtest.ErrUnknown) {
		t.Errorf("an output with no mock gives %v", err)
	}
	if got, err := config.Resources(); len(got) != 3 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}

	config = synthtest.New(t, root, nil, synthtest.Mocks{"data.terraform_remote_state.other": synthtest.New(t, other, nil)})
	config.Expect(t, "local.zone", "east")
	if got, err := config.Resources(); len(got) != 3 || !errors.Is(err, synthtest.ErrUnknown) {
		t.Errorf("with a module that is not installed, got %v, %v", got, err)
	}
}

func TestAMockNamesAnOutputAsExpectDoes(t *testing.T) {
	root, _ := app()
	config := synthtest.New(t, root, nil, synthtest.Mocks{"module.pet.output.id": "rex"})
	config.Expect(t, "local.ids", []string{"rex", "rex"})
}

func TestANameOfGoInAPathGetsAdvice(t *testing.T) {
	root, _ := app()
	_, ofMock := synthtest.Evaluate(root, nil, synthtest.Mocks{"data.local_file.name.Content": "x"})
	_, ofValue := synthtest.Value[string](synthtest.New(t, root, nil), "data.local_file.name.Filename")
	for _, err := range []error{ofMock, ofValue} {
		if err == nil || !strings.Contains(err.Error(), "write its name as in HCL") {
			t.Errorf("got %v", err)
		}
	}
}

func TestMisspeltMocks(t *testing.T) {
	root, _ := app()
	for _, path := range []string{
		"data.local_file.nam.content", "data.local_file.name.contents", `module.pet["c"].id`, "module.pet.ids", "module.pet.output.ids",
		"module.pet.random_pet.that.id", "1 +",
	} {
		if _, err := synthtest.Evaluate(root, nil, synthtest.Mocks{path: "x"}); !errors.Is(err, synthtest.ErrBadPath) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestReferences(t *testing.T) {
	root, _ := app()
	config := synthtest.New(t, root, nil)
	config.ExpectReference(t, `module.pet["a"].random_pet.this.prefix`, "data.local_file.name")

	r := &recorder{TB: t}
	config.ExpectReference(r, "local.ids[1]", `module.pet["a"].random_pet.this`)
	r.expect(`local.ids[1] refers to module.pet["b"].random_pet.this.id, want`)
	config.ExpectReference(r, "data.local_file.name.filename", "data.local_file.nam")
	r.expect("refers to nothing")
}

func TestEachWrongPathHasItsError(t *testing.T) {
	root, _ := app()
	config := synthtest.New(t, root, nil)
	kinds := []error{synthtest.ErrNotSet, synthtest.ErrBadPath, synthtest.ErrUnknown}
	for path, want := range map[string]error{
		"tls_cert_request.site.dns_names":           synthtest.ErrNotSet,
		"tls_cert_request.site.subject[0].country":  synthtest.ErrNotSet,
		"tls_cert_request.site.subject[1].country":  synthtest.ErrNotSet,
		"tls_cert_request.site.lifecycle":           synthtest.ErrNotSet,
		"tls_cert_request.site.dns_name":            synthtest.ErrBadPath,
		"tls_cert_request.site.subject[0].countri":  synthtest.ErrBadPath,
		"tls_cert_request.site.subject.common_name": synthtest.ErrBadPath,
		"tls_cert_request.site[0].id":               synthtest.ErrBadPath,
		"tls_cert_request.sight.id":                 synthtest.ErrBadPath,
		"tls_cert_request.site":                     synthtest.ErrBadPath,
		`module.pet["a"].prefixx`:                   synthtest.ErrBadPath,
		`module.pet["a"].random_pet.this.prefixx`:   synthtest.ErrBadPath,
		"module.pet.prefix":                         synthtest.ErrBadPath,
		"var":                                       synthtest.ErrBadPath,
		"tls_cert_request.site.id":                  synthtest.ErrUnknown,
		`module.pet["a"].prefix`:                    synthtest.ErrUnknown,
		"module.remote.a.b.c":                       synthtest.ErrUnknown,
	} {
		_, err := synthtest.Value[any](config, path)
		for _, kind := range kinds {
			if errors.Is(err, kind) != (kind == want) || !strings.HasPrefix(fmt.Sprint(err), path) {
				t.Errorf("%s: got %v, want %v", path, err, want)
			}
		}
	}
}
