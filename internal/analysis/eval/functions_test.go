package eval_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
)

// examples returns the expressions of a file in testdata. They are separated by line ends and by " ; ".
func examples(t *testing.T, name string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.ReplaceAll(strings.TrimSpace(string(text)), "\r", "")
	return strings.Split(strings.ReplaceAll(lines, "\n", " ; "), " ; ")
}

func TestEveryFunctionHasAnExample(t *testing.T) {
	undecided := map[string]bool{"bcrypt": true, "plantimestamp": true, "timestamp": true, "uuid": true}
	all := " " + strings.Join(append(examples(t, "both.txt"), append(examples(t, "tofu.txt"), examples(t, "terraform.txt")...)...), " ")
	for _, f := range funcs.All() {
		if !strings.Contains(all, " "+f.Name+"(") && !undecided[f.Name] {
			t.Errorf("no example calls %s", f.Name)
		}
	}
}

// exampleFiles writes the files that the examples read.
func exampleFiles(t *testing.T) string {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	ciphertext, err := rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("hello")) //nolint:staticcheck // the engines use this padding
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, content := range map[string]string{
		"data/a.txt": "\ufeffé\r\n", "data/.hidden.txt": "", "data/deep/b.txt": "b", "data/deep/c.json": "{}", "data/bytes": "\xff\x00",
		"list.tpl":   "%{ for i, x in items ~}\n${i}: ${upper(x)}%{ if i > 0 }!%{ else }?%{ endif }\n%{ endfor ~}\n$${kept} \\n",
		"lone.tpl":   "${x}",
		"key.pem":    string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		"ciphertext": base64.StdEncoding.EncodeToString(ciphertext),
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Each example gives the same value in the engine as here, or fails in both.
func TestExamplesAgreeWithTheEngines(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		dir := exampleFiles(t)
		all := append(examples(t, "both.txt"), examples(t, e.Name+".txt")...)
		var lines strings.Builder
		for i, example := range all {
			all[i] = fmt.Sprintf(`try(jsonencode(%s), "an error")`, example)
			fmt.Fprintf(&lines, "%s,\n", all[i])
		}
		source := "output \"all\" {\nvalue = nonsensitive(join(\"\\n\", [\n" + lines.String() + "]))\n}\n"
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		enginetest.Run(t, e, dir, "apply", "-auto-approve")
		theirs := strings.Split(enginetest.Run(t, e, dir, "output", "-raw", "all"), "\n")
		for i, example := range all {
			ours := eval.Plain(evaluate(t, eval.Env{Disk: eval.Disk{Dir: dir}}, example))
			if !ours.IsKnown() {
				t.Errorf("%s is unknown here, but there %s", example, theirs[i])
			} else if ours.AsString() != theirs[i] {
				t.Errorf("%s is %s here, but there %s", example, ours.AsString(), theirs[i])
			}
		}
	})
}
