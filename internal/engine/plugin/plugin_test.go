package plugin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/dev/moody"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// commands are the programs that the test binary can also be.
var commands = map[string]func(){moody.Program: moody.Main}

func TestMain(m *testing.M) { testscript.Main(m, commands) }

func open(t *testing.T, program string) *Provider {
	t.Setenv(cache.Env, t.TempDir())
	p := &Provider{Program: program}
	t.Cleanup(p.Close)
	return p
}

func openMoody(t *testing.T) *Provider {
	program, err := exec.LookPath(moody.Program)
	if err != nil {
		t.Fatal(err)
	}
	return open(t, program)
}

func validate(t *testing.T, p *Provider, name Name, arguments map[string]cty.Value) ([]Diagnostic, error) {
	t.Helper()
	s, err := p.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	block, err := s.Block(name)
	if block == nil {
		t.Fatalf("no schema of %v: %v", name, err)
	}
	return p.Validate(t.Context(), block, block.Body.Object(arguments))
}

func inMood(t *testing.T, p *Provider, mood string) ([]Diagnostic, error) {
	t.Helper()
	return validate(t, p, Name{schema.Resource, "moody_thing"}, map[string]cty.Value{"mood": cty.StringVal(mood)})
}

func TestRealProviders(t *testing.T) {
	text := cty.StringVal
	for _, test := range []struct {
		provider  string
		protocol  int
		name      Name
		arguments map[string]cty.Value
		at, want  string
	}{
		{"tls", 5, Name{schema.Resource, "tls_private_key"}, map[string]cty.Value{"algorithm": text("DSA")}, "algorithm", `got: "DSA"`},
		{"tls", 5, Name{schema.Ephemeral, "tls_private_key"}, map[string]cty.Value{"algorithm": text("DSA")}, "algorithm", `got: "DSA"`},
		{"tls", 5, Name{schema.Data, "tls_certificate"}, map[string]cty.Value{"url": text("ftp://a")}, "url", "scheme"},
		{"tls", 5, Name{schema.Resource, "tls_private_key"}, map[string]cty.Value{"algorithm": cty.UnknownVal(cty.String)}, "", ""},
		{
			"helm", 6, Name{schema.Resource, "helm_release"},
			map[string]cty.Value{"name": text(strings.Repeat("a", 60)), "chart": text("c")}, "name", "between 1 and 53",
		},
	} {
		p := open(t, enginetest.Provider(t, test.provider))
		diagnostics, err := validate(t, p, test.name, test.arguments)
		switch {
		case err != nil:
			t.Errorf("%v: %v", test.name, err)
		case p.schema.protocol != test.protocol:
			t.Errorf("%s speaks protocol %d, want %d", test.provider, p.schema.protocol, test.protocol)
		case test.want == "" && len(diagnostics) == 0:
		case len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Detail, test.want) || !diagnostics[0].Path.Equals(cty.GetAttrPath(test.at)):
			t.Errorf("%v: got %+v, want %q at %s", test.name, diagnostics, test.want, test.at)
		}
	}
}

func TestACrashOrAHangCostsOneCall(t *testing.T) {
	p := openMoody(t)
	for _, test := range []struct {
		mood     string
		patience time.Duration
		want     string
	}{
		{"crash", 0, "it crashed (panic: in a bad mood)"},
		{"hang", 50 * time.Millisecond, "it hung for 50ms"},
	} {
		p.Patience = test.patience
		if _, err := inMood(t, p, test.mood); !errors.Is(err, ErrNoAnswer) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.mood, err, test.want)
		}
		p.Patience = 0
		if diagnostics, err := inMood(t, p, fmt.Sprint("fine ", test.patience)); err != nil || len(diagnostics) > 0 {
			t.Errorf("after a %s: got %v, %v", test.mood, diagnostics, err)
		}
	}
}

func TestAProviderInheritsNoCredentials(t *testing.T) {
	for _, name := range []string{"AWS_SECRET_ACCESS_KEY", "TF_VAR_password", "TF_TOKEN_example_com", "ANYTHING"} {
		t.Setenv(name, "hunter2")
	}
	diagnostics, err := inMood(t, openMoody(t), "env")
	if err != nil || len(diagnostics) != 1 {
		t.Fatal(diagnostics, err)
	}
	if env := diagnostics[0].Summary; strings.Contains(env, "hunter2") || !strings.Contains(env, "PATH=") {
		t.Errorf("the provider's environment is %s", env)
	}
}

func TestAProgramThatIsNoProvider(t *testing.T) {
	_, err := open(t, enginetest.Tool(t, "git")).Start(t.Context())
	if err == nil || !strings.Contains(err.Error(), "did not start: it did not answer as a provider does") {
		t.Errorf("got %v", err)
	}
}

func TestFind(t *testing.T) {
	dataDir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	install := func(folder string) string {
		program := filepath.Join(dataDir, "providers", folder, runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-x_v1")
		if err := errors.Join(os.MkdirAll(filepath.Dir(program), 0o777), os.WriteFile(program, nil, 0o777)); err != nil {
			t.Fatal(err)
		}
		return program
	}
	public, private := install("registry.opentofu.org/acme/x/1.0.0"), install("example.com/acme/x/1.0.0")
	for source, want := range map[string]string{"acme/x": public, "example.com/acme/x": private, "other/x": ""} {
		address, _ := schema.ParseAddress(source)
		if got := Find(dataDir, address, "1.0.0"); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
		if got := Find(dataDir, address, "2.0.0"); got != "" {
			t.Errorf("%s: got %q for another version", source, got)
		}
	}
}

// FuzzResponse reads any bytes as each message that a provider sends.
func FuzzResponse(f *testing.F) {
	attribute := appendField(appendField(nil, attributeName, []byte("a")), attributeType, []byte(`["object",{"b":"bool"},["b"]]`))
	f.Add(appendField(nil, blockAttributes, attribute))
	f.Add(appendField(nil, blockAttributes, appendField(nil, attributeType, []byte(`["object",{},["absent"]]`))))
	f.Add(appendField(nil, blockAttributes, appendField(nil, attributeType, []byte(`["list",null]`))))
	f.Add(appendField(nil, blockBlocks, appendField(nil, nestedBlock, appendField(nil, blockAttributes, attribute))))
	f.Add(appendField(nil, validateResponseDiagnostics, appendField(nil, diagnosticSummary, []byte("a[Value({})].b"))))
	f.Fuzz(func(t *testing.T, message []byte) {
		for _, diagnostic := range decodeDiagnostics(message, validateResponseDiagnostics) {
			if strings.ContainsAny(diagnostic.String(), "\r\n") {
				t.Errorf("%q is not one line", diagnostic)
			}
		}
		reportedSchema{6, message}.index()
		s := &Schema{protocol: 6, blocks: map[Name][]byte{{}: appendField(nil, schemaBlock, message)}}
		if block, err := s.Block(Name{}); err == nil && !block.Body.Type.IsObjectType() {
			t.Errorf("the body has the type %#v", block.Body.Type)
		}
	})
}
