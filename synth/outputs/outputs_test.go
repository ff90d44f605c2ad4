package outputs

import (
	"encoding/json"
	"net/netip"
	"os"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
)

const configuration = `
output "subnet_ids" { value = toset(["b", "a"]) }
output "servers" { value = { web = { max_size = 3, address = "10.0.0.1" } } }
output "big" { value = 123456789012345678901234567890 }
output "nothing" { value = null }
output "db-password" {
  value     = "hunter2"
  sensitive = true
}
`

type server struct {
	MaxSize int
	Address netip.Addr
}

type applied struct {
	SubnetIDs []string
	Servers   map[string]*server
	Big       any
	Nothing   *string
	Password  string `tf:"db-password"`
	Skipped   int    `tf:"-"`
}

func TestRead(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		t.Chdir(t.TempDir())
		t.Setenv(engine.ChoiceEnv, e.Name)
		err := os.CopyFS(".", fstest.MapFS{
			"tfgo/tfgo.hcl": {Data: []byte("format = 1\noutput = \"..\"\n")},
			"app/main.tf":   {Data: []byte(configuration)},
		})
		if err != nil {
			t.Fatal(err)
		}
		const tooEarly = "reading the outputs of stack app: output.big is not in the state, which has []; apply the stack, or make the field Big a pointer"
		if _, err := Read[struct{ Big int }](t.Context(), "app"); err == nil || err.Error() != tooEarly {
			t.Errorf("before apply: %v", err)
		}

		enginetest.Run(t, e, "app", "apply", "-auto-approve")
		got, err := Read[applied](t.Context(), "app")
		want := applied{
			SubnetIDs: []string{"a", "b"},
			Servers:   map[string]*server{"web": {3, netip.MustParseAddr("10.0.0.1")}},
			Big:       json.Number("123456789012345678901234567890"),
			Password:  "hunter2",
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	})
}

func TestDecodeReportsEveryMismatchByPath(t *testing.T) {
	const data = `{"subnet_ids": ["a", 1], "servers": {"web": {"max_size": 1.5, "address": "secret"}}, "big": 1, "db-password": {}}`
	const want = `output.subnet_ids[1] is a number that does not fit the Go type string
output.servers["web"].max_size is a number that does not fit the Go type int
output.servers["web"].address is a string that does not fit the Go type netip.Addr
output.db-password is an object that does not fit the Go type string`
	if err := decode([]byte(data), reflect.ValueOf(new(applied)).Elem(), "output"); err == nil || err.Error() != want {
		t.Errorf("got %v\nwant %s", err, want)
	}
}
