package synth_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/backend"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// expectRead checks the arguments of the data source in a stack's main.tf, or else a part of the error.
func expectRead(t *testing.T, dir, want string, stacks ...*synth.Stack) {
	t.Helper()
	files, err := synth.Render(stacks...)
	if err != nil {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
		return
	}
	text := strings.Join(strings.Fields(string(files[dir+"/main.tf"])), " ")
	if _, got, _ := strings.Cut(text, `data "terraform_remote_state" "network" { `); got != want+" }" {
		t.Errorf("got  %s\nwant %s }", got, want)
	}
}

func readFrom(reader, network *synth.Stack, args synth.RemoteStateArgs) *synth.Stack {
	synth.RemoteState[struct{}](reader.File("main.tf"), "network", network, args)
	return reader
}

func TestRemoteState(t *testing.T) {
	const follows = `workspace = terraform.workspace `
	cloud := func(workspaces synth.CloudWorkspaces) synth.TerraformArgs {
		return synth.TerraformArgs{Cloud: &synth.Cloud{Organization: tf.Str("a"), Workspaces: &workspaces}}
	}
	with := func(b synth.Backend) synth.TerraformArgs { return synth.TerraformArgs{Backend: b} }
	for name, test := range map[string]struct {
		settings, own synth.TerraformArgs
		args          synth.RemoteStateArgs
		want          string
	}{
		"no backend": {
			want: `backend = "local" ` + follows + `config = { path = "../network/terraform.tfstate" workspace_dir = "../network/terraform.tfstate.d" }`,
		},
		"paths": {
			settings: with(backend.Local{Path: tf.Sprintf("%s/a.tfstate", tf.PathModule), WorkspaceDir: tf.Str("/states")}),
			want:     `backend = "local" ` + follows + `config = { path = "../network/a.tfstate" workspace_dir = "/states" }`,
		},
		"another bucket and workspace": {
			settings: with(backend.S3{Bucket: tf.Str("a"), Key: tf.Str("b")}),
			args:     synth.RemoteStateArgs{Config: tf.Object{"bucket": "c"}, Workspace: tf.Str("default")},
			want:     `backend = "s3" workspace = "default" config = { bucket = "c" key = "b" }`,
		},
		"a key from a local, and files": {
			settings: with(backend.S3{Key: tf.Sprintf("%s/net", tf.Ref[tf.String]("local.env")), SharedConfigFiles: tf.Strs("aws.ini", "~/.aws/config"), Encrypt: tf.True}),
			want:     `backend = "s3" ` + follows + `config = { encrypt = true key = "dev/net" shared_config_files = ["../network/aws.ini", "~/.aws/config"] }`,
		},
		"a key from a variable": {
			settings: with(backend.S3{Key: tf.Ref[tf.String]("var.key")}),
			want:     `in the backend of the stack "network", key is not a constant; set key in Config`,
		},
		"no workspaces": {
			settings: with(backend.HTTP{Address: tf.Str("https://a"), Password: tf.Plaintext("none")}),
			want:     `backend = "http" config = { address = "https://a" password = "none" }`,
		},
		"remote by prefix": {
			settings: with(backend.Remote{Workspaces: &backend.RemoteWorkspaces{Prefix: tf.Str("net-")}}),
			want:     `backend = "remote" ` + follows + `config = { workspaces = { prefix = "net-" } }`,
		},
		"cloud with a project": {
			settings: cloud(synth.CloudWorkspaces{Name: tf.Str("b"), Project: tf.Str("p")}),
			want:     `backend = "remote" config = { organization = "a" workspaces = { name = "b" } }`,
		},
		"cloud by tags": {
			settings: cloud(synth.CloudWorkspaces{Tags: []string{"net"}}),
			want:     `names no one workspace; set Workspace`,
		},
		"one workspace of a cloud": {
			settings: cloud(synth.CloudWorkspaces{Tags: []string{"net"}}),
			args:     synth.RemoteStateArgs{Workspace: tf.Str("net-prod")},
			want:     `backend = "remote" config = { organization = "a" workspaces = { name = "net-prod" } }`,
		},
		"a reader in a cloud": {
			settings: with(backend.GCS{Prefix: tf.Str("net")}),
			own:      cloud(synth.CloudWorkspaces{Name: tf.Str("app")}),
			want:     `backend = "gcs" config = { prefix = "net" }`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			network, app := synth.NewStack("network"), synth.NewStack("app")
			synth.Local(network.File("locals.tf"), "env", "dev")
			synth.Terraform(network.File("main.tf"), test.settings)
			synth.Terraform(app.File("versions.tf"), test.own)
			expectRead(t, "app", test.want, readFrom(app, network, test.args))
		})
	}
}

func TestRemoteStateOfAHandWrittenBackend(t *testing.T) {
	for _, test := range []struct{ file, content, want string }{
		{"z_override.tf", "terraform {\n  backend \"http\" { address = \"new\" }\n}\n", `backend = "http" config = { address = "new" }`},
		{"z_override.tf.json", `{"terraform": {"cloud": {"workspaces": {"name": "w"}}}}`, `backend = "remote" config = { workspaces = { name = "w" } }`},
		{"z_override.tf", "terraform {\n  backend \"http\" { password = \"hunter2\" }\n}\n", "password is a secret in the hand-written file z_override.tf"},
		{"z_override.tofu", "terraform {\n  backend \"http\" { address = \"new\" }\n}\n", "has another state under OpenTofu"},
	} {
		t.Run(test.file, func(t *testing.T) {
			besideFile(t, test.file, test.content)
			network := synth.NewStack(".")
			synth.Terraform(network.File("main.tf"), synth.TerraformArgs{Backend: backend.S3{Key: tf.Str("old")}})
			expectRead(t, "app", test.want, readFrom(synth.NewStack("app"), network, synth.RemoteStateArgs{}))
		})
	}
}

func TestRemoteStateInAModule(t *testing.T) {
	module, app := synth.NewStack("modules/service"), synth.NewStack("app")
	readFrom(module, synth.NewStack("network"), synth.RemoteStateArgs{})
	synth.Call[tf.Any](app.File("main.tf"), "service", module, nil)
	expectRead(t, "modules/service", `backend = "local" workspace = terraform.workspace config = { `+
		`path = "${path.module}/../../network/terraform.tfstate" workspace_dir = "${path.module}/../../network/terraform.tfstate.d" }`, app)

	fixed := synth.NewStack("fixed")
	synth.Terraform(fixed.File("main.tf"), synth.TerraformArgs{Backend: backend.HTTP{}})
	synth.Call[tf.Any](fixed.File("main.tf"), "service", module, nil)
	expectRead(t, "", "their backends treat workspaces differently", app, fixed)
}

func TestStacksCanReadEachOther(t *testing.T) {
	a, b := synth.NewStack("a"), synth.NewStack("b")
	for _, stack := range []*synth.Stack{a, b} {
		synth.Terraform(stack.File("versions.tf"), synth.TerraformArgs{Backend: backend.HTTP{Address: tf.Str(stack.Dir())}})
	}
	expectRead(t, "a", `backend = "http" config = { address = "b" }`, readFrom(a, b, synth.RemoteStateArgs{}), readFrom(b, a, synth.RemoteStateArgs{}))
}
