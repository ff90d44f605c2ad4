package importer

import (
	"fmt"
	"strings"
	"testing"
)

func TestTypesOfLocals(t *testing.T) {
	c := newChecker(t)
	for local, want := range map[string]string{
		`tags = { team = "core", live = true }`:                  "tf.Map[tf.String]",
		`common_labels = merge(var.any.labels, { live = true })`: "tf.Map[tf.String]",
		`tags = { dev = { team = "core" } }`:                     "tf.Map[tf.Map[tf.String]]",
		`tags = ["a"]`:                                           "tf.List[tf.String]",
		`limit = var.any ? 1 : "none"`:                           "tf.String",
		`all = merge({ a = true }, { b = false })`:               "tf.Map[tf.Bool]",
		`flags = { team = "core", live = true }`:                 "Flags",
		`all = merge(var.any.x, { a = true }, { b = false })`:    "tf.Map[tf.Any]",
		`all = merge(var.any.x, { a = true }, { b = "no" })`:     "tf.Map[tf.Any]",
	} {
		files := configuration{"main.tf": fmt.Sprintf("variable \"any\" {}\nlocals {\n%s\n}\n", local)}
		tr := c.check(t, t, files)
		d := tr.imported()[0]
		got := d.pkg.Files[0].Items[1].Decls[0].Type().Go(func(importPath string) string {
			if strings.HasSuffix(importPath, "/tf") {
				return "tf"
			}
			return ""
		})
		if got != want {
			t.Errorf("%s: got %s, want %s", local, got, want)
		}
	}
}
