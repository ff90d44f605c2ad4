package lower_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/local"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// secretCase returns the content of a sensitive file, given a reference to something unknown.
type secretCase func(file *synth.File, given tf.String) tf.String

func renderSecret(content secretCase) error {
	stack, file := newStack()
	given := variable[tf.String](file, "given")
	local.NewSensitiveFile(file, "a", local.SensitiveFileArgs{Filename: tf.Str("a"), Content: content(file, given)})
	_, err := synth.Render(stack)
	return err
}

// Each case takes a function that stands around its secret literal.
var leaks = map[string]func(file *synth.File, given tf.String, secret func(string) tf.String) tf.String{
	"the first branch": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return tf.If(tf.Eq(given, ""), secret("hunter2"), given)
	},
	"the second branch": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return tf.If(tf.Eq(given, ""), given, secret("hunter2"))
	},
	"a fallback": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return fn.Coalesce(given, secret("hunter2"))
	},
	"locals": func(file *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		return synth.Local(file, "b", synth.Local(file, "a", secret("hunter2")))
	},
	"a part of a local": func(file *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		return synth.Local(file, "db", tf.Val(tf.Object{"host": "db", "login": secret("hunter2")})).GetString("login")
	},
	"a key in JSON": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return fn.JSONEncode(tf.Object{"host": given, "user": "admin", "db": tf.Object{"password": secret("hunter2")}})
	},
	"a name and a value in YAML": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return fn.Base64Encode(fn.YAMLEncode([]any{given, tf.Object{"name": "API_KEY", "value": secret("hunter2")}}))
	},
	"JSON of literals alone": func(_ *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		return fn.JSONEncode(tf.Object{"anything": secret("hunter2")})
	},
	"a local in JSON": func(file *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return fn.JSONEncode(synth.Local(file, "db", tf.Val(tf.Object{"host": given, "token": secret("hunter2")})))
	},
	"a URL": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return tf.Sprintf("postgres://admin:%s@%s/db", secret("hunter2"), given)
	},
	"a setting": func(_ *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return tf.Sprintf("Server=%s;Password=%s;", given, secret("hunter2"))
	},
	"a local in a template": func(file *synth.File, given tf.String, secret func(string) tf.String) tf.String {
		return tf.Sprintf("host: %s\npassword: %s\n", given, synth.Local(file, "a", secret("hunter2")))
	},
	"a template of locals alone": func(file *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		return tf.Sprintf("Bearer %s", synth.Local(file, "a", secret("hunter2")))
	},
	"the default of a variable": func(file *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		return synth.Variable(file, "db_password", synth.VariableArgs[tf.String]{Default: secret("hunter2")})
	},
	"a part of a default": func(file *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		settings := tf.Val(tf.Object{"host": "db", "token": secret("hunter2")})
		return fn.JSONEncode(synth.Variable(file, "db", synth.VariableArgs[tf.Any]{Default: settings}))
	},
	"a for expression": func(file *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		synth.Local(file, "users", tf.Val([]any{tf.Object{"name": "ann", "login": secret("hunter2")}}))
		return tf.String(tf.Raw(`one([for user in local.users : user.login])`))
	},
	"raw HCL": func(_ *synth.File, _ tf.String, secret func(string) tf.String) tf.String {
		return tf.If(tf.True, tf.String(tf.Raw(`var.given`)), secret("hunter2"))
	},
}

func TestALiteralIsFollowedIntoASensitivePlace(t *testing.T) {
	for name, leak := range leaks {
		err := renderSecret(func(file *synth.File, given tf.String) tf.String { return leak(file, given, tf.Str) })
		if err == nil || !strings.Contains(err.Error(), "tf.Plaintext") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want a refusal that does not show the secret", name, err)
		}
		if err := renderSecret(func(file *synth.File, given tf.String) tf.String { return leak(file, given, tf.Plaintext[string]) }); err != nil {
			t.Errorf("%s, with tf.Plaintext: %v", name, err)
		}
	}
}

func TestHarmlessTextAroundAReference(t *testing.T) {
	for _, content := range []string{
		`"Bearer ${var.given}"`,
		`"postgres://admin:${var.given}@db:5432/app?sslmode=require"`,
		`"arn:aws:secretsmanager:${var.given}:1:secret:name"`,
		`"user=${local.user} password=${var.given} use_token=true export SECRET=$SECRET"`,
		`jsonencode({ username = "admin", engine = local.user, password = var.given, secret_name = "db", kms_key = "alias/a" })`,
		`format("%s:%s", "admin", var.given)`,
		`join(",", ["a", var.given])`,
		`local.settings.password`,
		`file("key.pem")`,
		`var.stage`,
		`"${var.stage}:${var.given}"`,
		`one([for s in [local.settings] : s.password])`,
		`jsonencode({})`,
		`try(var.given, "")`,
	} {
		err := renderSecret(func(file *synth.File, given tf.String) tf.String {
			synth.Local(file, "user", tf.Str("admin"))
			synth.Variable(file, "stage", synth.VariableArgs[tf.String]{Default: tf.Str("prod")})
			synth.Local(file, "settings", tf.Val(tf.Object{"host": "db", "password": given}))
			return tf.String(tf.Raw(content))
		})
		if err != nil {
			t.Errorf("%s: %v", content, err)
		}
	}
}

type login struct {
	Password tf.String `tf:"password"`
}

func (login) Defaults() login { return login{Password: tf.Str("hunter2")} }

func TestOtherSensitivePlaces(t *testing.T) {
	stack, file := newStack()
	// want: var.db: the default of an attribute is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	synth.Variable(file, "db", synth.VariableArgs[tf.List[login]]{Sensitive: tf.True})
	password := random.NewPassword(file, "a", random.PasswordArgs{Length: tf.Num(8)})
	// want: import: the ID of this resource is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	synth.Import(file, synth.ImportArgs{To: password, ID: tf.Str("hunter2")})
	// want: local_sensitive_file.a: content is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	local.NewSensitiveFile(file, "a", local.SensitiveFileArgs{Filename: tf.Str("a"), Content: tf.String(tf.Raw(`"hunter2"`))})
	// want: local.key: a literal in it would be committed for all to read, and it reaches content of local_sensitive_file.b, which is sensitive; pass it in through a variable, or wrap it in tf.Plaintext
	key := synth.Local(file, "key", tf.Str("hunter2"))
	local.NewSensitiveFile(file, "b", local.SensitiveFileArgs{Filename: tf.Str("b"), Content: key})
	expectProblems(t, stack)
}

func TestASecretInACollectionOrAModulesInput(t *testing.T) {
	stack, file := newStack()
	// want: local.users: a literal in it would be committed for all to read, and it reaches content of local_sensitive_file.a, which is sensitive; pass it in through a variable, or wrap it in tf.Plaintext
	users := synth.Local(file, "users", tf.MapOf(map[string]tf.Any{"ann": tf.Val(tf.Object{"file": "a", "login": "hunter2"})}))
	tf.ForEach(users, func(each tf.Each[tf.Any]) *local.SensitiveFile {
		user := each.Value
		return local.NewSensitiveFile(file, "a", local.SensitiveFileArgs{Filename: user.GetString("file"), Content: user.GetString("login")})
	})

	module := synth.NewStack("modules/db")
	inside := module.File("main.tf")
	local.NewSensitiveFile(inside, "a", local.SensitiveFileArgs{
		Filename: variable[tf.String](inside, "name_of_secret"),
		Content:  variable[tf.String](inside, "password"),
	})
	// want: module.db: password is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	synth.Call[struct{}](file, "db", module, tf.Object{"name_of_secret": "a", "password": "hunter2"})
	expectProblems(t, stack)
}
