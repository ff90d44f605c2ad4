package outdir

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

func TestWriteTouchesOnlyWhatChanged(t *testing.T) {
	s := newSite(t)
	s.put(tree{"hand.tf": "mine", "old/terraform.tfstate": ""})
	s.write(tree{"same.tf": gen("a"), "edit.tf": gen("b"), "gone.tf": gen("c"), "old/x.tf": gen("d"), "deep/er/x.tofu": gen("e")})
	s.must(os.Chmod(filepath.Join(s.Root, "edit.tf"), 0o600))
	same, err := os.Stat(filepath.Join(s.Root, "same.tf"))
	s.must(err)

	program := tree{"same.tf": gen("a"), "edit.tf": gen("B"), "new.tf": gen("f")}
	const summary = "removed deep/er/x.tofu\nupdated edit.tf\nremoved gone.tf\ncreated new.tf\nremoved old/x.tf"
	if got := s.write(program); got != summary {
		t.Errorf("summary:\n%s", got)
	}
	s.expect(tree{"same.tf": gen("a"), "edit.tf": gen("B"), "new.tf": gen("f"), "hand.tf": "mine", "old/terraform.tfstate": ""})
	if after, _ := os.Stat(filepath.Join(s.Root, "same.tf")); !os.SameFile(same, after) || !same.ModTime().Equal(after.ModTime()) {
		t.Error("an unchanged file was written")
	}
	if info, _ := os.Stat(filepath.Join(s.Root, "edit.tf")); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("permissions became %v", info.Mode())
	}
	if _, err := os.Stat(filepath.Join(s.Root, "deep")); err == nil {
		t.Error("the empty directory of a dropped stack remains")
	}
	if got := s.write(program); got != "up to date (3 files)" {
		t.Errorf("summary: %s", got)
	}
}

func TestHandEditsAndForeignFilesStopAWrite(t *testing.T) {
	s := newSite(t)
	s.write(tree{"a.tf": gen("a"), "b.tf": gen("b")})
	s.put(tree{"a.tf": gen("hotfix"), "b.tf": gen("b\nextra"), "c.tf": "mine\n"})
	program := tree{"a.tf": gen("a"), "c.tf": gen("c"), "d.tf": gen("d")}
	s.refuse(program.bundle(),
		"a.tf was edited by hand, and synth would replace it:\n--- a/a.tf\n+++ b/a.tf\n", "-hotfix\n+a\n",
		"b.tf was edited by hand, and synth would remove it", "-extra\n",
		"c.tf was not written by tfgo", "-mine\n", "--force")
	s.Force = true
	s.write(program)
	s.expect(program)
}

func TestAFileWithoutItsHeaderIsLeftToItsNewOwner(t *testing.T) {
	s := newSite(t)
	s.write(tree{"a.tf": gen("a"), "b.tf": gen("b")})
	s.put(tree{"b.tf": "b\n"})
	s.write(tree{"a.tf": gen("a")})
	s.expect(tree{"a.tf": gen("a"), "b.tf": "b\n"})
}

func TestADamagedRecordCountsAsNone(t *testing.T) {
	s := newSite(t)
	s.write(tree{"a.tf": gen("a")})
	r, err := loadRecord(s.Project, s.Root)
	s.must(err)
	s.must(os.WriteFile(r.path, []byte(`{"a.tf": [`), 0o666))
	s.refuse(tree{"a.tf": gen("b")}.bundle(), "a.tf may have been edited by hand")
	s.write(tree{"a.tf": gen("a")})
	s.write(tree{"a.tf": gen("b")})
}

func TestAdoptedOriginals(t *testing.T) {
	s := newSite(t)
	originals := tree{"a.tf": "\ufeffa=1\r\n", "renamed.tf": "r\n", "b.tf": "b=1\n", "later/x.tf": "x=1\n"}
	s.put(originals)
	s.adopt(originals)
	program := tree{"a.tf": gen("a = 1"), "b.tf": gen("b = 1"), "r.tf": gen("r")}

	s.put(tree{"b.tf": "b=2\n"})
	s.refuse(program.bundle(), "b.tf has changed since tfgo imported")
	s.put(originals)
	if summary := s.write(program); !strings.Contains(summary, "kept renamed.tf") {
		t.Errorf("summary:\n%s", summary)
	}
	s.expect(tree{"a.tf": gen("a = 1"), "b.tf": gen("b = 1"), "r.tf": gen("r"), "renamed.tf": "r\n", "later/x.tf": "x=1\n"})
	s.must(os.Remove(filepath.Join(s.Root, "renamed.tf")))

	program["later/x.tf"] = gen("x = 1")
	s.write(program)
	s.expect(program)

	// To restore an original is to take the file over.
	s.put(tree{"b.tf": originals["b.tf"]})
	delete(program, "b.tf")
	s.write(program)
	program["b.tf"] = originals["b.tf"]
	s.expect(program)
}

func TestAFreshClone(t *testing.T) {
	origin := newSite(t)
	origin.write(tree{"a.tf": gen("a"), "b.tf": gen("b"), `dropped "x"/c.tf`: gen("c"), "env/a.tf": "-> ../a.tf\n" + gen("a"), "env/e.tf": gen("e")})
	origin.put(tree{"hand.tf": "mine\n", "original.tf": "o\n", "vendored/copy.tf": gen("theirs")})
	s := origin.clone()

	s.refuse(tree{"hand.tf": gen("h")}.bundle(), "hand.tf was not written by tfgo")
	s.put(tree{"a.tf": gen("hotfix")})
	s.refuse(tree{"a.tf": gen("A")}.bundle(), "a.tf was edited by hand")
	s.git("restore", "a.tf")

	s.write(tree{"a.tf": gen("A"), "original.tf": gen("o"), "env/e.tf": gen("e")})
	s.expect(tree{"a.tf": gen("A"), "original.tf": gen("o"), "env/e.tf": gen("e"), "hand.tf": "mine\n", "vendored/copy.tf": gen("theirs")})
}

func TestAutoCRLF(t *testing.T) {
	origin := newSite(t)
	program := tree{"a.tf": gen("a"), "b.tf": gen("b"), "heredoc.tf": gen("x = <<E\nE"), "sub/c.tf": gen("c")}
	origin.write(program)
	s := origin.clone("--config", "core.autocrlf=true")
	if !strings.Contains(s.read()["a.tf"], "\r\n") {
		t.Fatal("git did not convert line endings")
	}
	if result, err := Check(program.bundle(), s.Options); err != nil || result.String() != "up to date (4 files)" {
		t.Errorf("Check: %v, %v", result, err)
	}
	program["b.tf"] = gen("B")
	delete(program, "sub/c.tf")
	if got := s.write(program); got != "updated b.tf\nupdated heredoc.tf\nremoved sub/c.tf" {
		t.Errorf("summary:\n%s", got)
	}
}

func TestProjectsUnderOneRootLeaveEachOtherAlone(t *testing.T) {
	origin := newSite(t)
	other := origin
	other.Project = filepath.Join(origin.Root, "teams", "b", "tfgo")
	origin.write(tree{"shared/a.tf": gen("a"), "shared/old.tf": gen("old"), "moved/m.tf": gen("m")})
	other.write(tree{"shared/b.tf": gen("b"), "b/b.tf": gen("b"), "moved/m.tf": gen("m")})
	origin.write(tree{"shared/a.tf": gen("a")})
	want := tree{"shared/a.tf": gen("a"), "shared/b.tf": gen("b"), "b/b.tf": gen("b"), "moved/m.tf": gen("m")}
	origin.expect(want)

	s := origin.clone()
	s.write(tree{"shared/a.tf": gen("a")})
	s.expect(want)
}

func TestAnotherProjectsFileIsNotReplaced(t *testing.T) {
	first := newSite(t)
	first.write(tree{"env/main.tf": gen("first")})
	s := first.clone()
	second := s
	second.Project = filepath.Join(s.Root, "team", "tfgo")
	second.refuse(tree{"env/main.tf": gen("second")}.bundle(), "env/main.tf may belong to the other project")

	// A file of its own may still change through git.
	second.write(tree{"env/second.tf": gen("1")})
	second.editGo(tree{"env/second.tf": gen("2")}.bundle())
	s.put(tree{"env/second.tf": gen("2")})
	s.git("add", "-A")
	second.write(tree{"env/second.tf": gen("3")})
	s.expect(tree{"env/main.tf": gen("first"), "env/second.tf": gen("3")})
}

func TestARenamedStackLeavesNothingBehind(t *testing.T) {
	for _, name := range []string{"hand.tf", "hand.tf.json", "terraform.tfstate", "terraform.tfvars", "a.auto.tfvars.json"} {
		s := newSite(t)
		s.write(tree{"prod/main.tf": gen("a")})
		s.put(tree{"prod/" + name: "{}", "prod/README.md": "notes"})
		renamed := tree{"production/main.tf": gen("a")}
		s.refuse(renamed.bundle(), "adds the stack production and drops another, which leaves behind prod/"+name+"\n")

		s.must(os.Remove(filepath.Join(s.Root, "prod", name)))
		s.put(tree{"production/" + name: "{}"})
		s.write(renamed)
		s.expect(tree{"production/main.tf": gen("a"), "production/" + name: "{}", "prod/README.md": "notes"})
	}
}

func TestOutLeavesTheRootAlone(t *testing.T) {
	s := newSite(t)
	s.write(tree{"env/a.tf": gen("a")})
	out := s
	out.Out = filepath.Join(t.TempDir(), "not", "yet")
	out.write(tree{"x/a.tf": gen("1"), "y/a.tf": gen("1")})
	out.write(tree{"x/a.tf": gen("2")})
	out.expect(tree{"x/a.tf": gen("2")})
	s.expect(tree{"env/a.tf": gen("a")})
	if m, _ := loadManifest(s.Project, s.Root); len(m.dirs) != 1 || !m.dirs["env"] {
		t.Errorf("the manifest lists %v", m.dirs)
	}
}

func TestCheckWritesNothing(t *testing.T) {
	s := newSite(t)
	s.put(tree{"a.tf": gen("a"), "b.tf": gen("b")})
	result, err := Check(tree{"a.tf": gen("A"), "c.tf": gen("c")}.bundle(), s.Options)
	if err != nil || result.String() != "updated a.tf\nremoved b.tf\ncreated c.tf" {
		t.Fatalf("got %v, %v", result, err)
	}
	if diff := result.Changes[1].Diff(); !strings.HasPrefix(diff, "--- a/b.tf\n+++ /dev/null\n") {
		t.Errorf("diff:\n%s", diff)
	}
	s.expect(tree{"a.tf": gen("a"), "b.tf": gen("b")})
	if _, err := os.Stat(s.Project); err == nil {
		t.Error("Check wrote to the project")
	}
}

func TestLinks(t *testing.T) {
	s := newSite(t)
	shared := func(body string) tree {
		link := "-> ../common/v.tf\n" + gen(body)
		return tree{"a/v.tf": link, "b/v.tf": link, "c/v.tf": "-> ../b/v.tf\n" + gen(body)}
	}
	links := tree{"a/v.tf": "-> ../common/v.tf", "b/v.tf": "-> ../common/v.tf", "c/v.tf": "-> ../b/v.tf", "common/v.tf": "v=1\n"}
	s.put(tree{"a/v.tf": links["a/v.tf"], "common/v.tf": "v=1\n"})
	s.adopt(tree{"a/v.tf": "v=1\n"})
	s.write(shared("v = 1"))
	links["common/v.tf"] = gen("v = 1")
	s.expect(links)

	program := shared("v = 2")
	program["common/v.tf"] = gen("v = 3")
	s.refuse(program.bundle(), "a/v.tf and common/v.tf are one file", "-v = 2\n+v = 3\n")
	program["common/v.tf"] = gen("v = 2")
	if got := s.write(program); got != "updated common/v.tf" {
		t.Errorf("summary:\n%s", got)
	}

	s.write(tree{"a/v.tf": gen("own")})
	s.expect(tree{"a/v.tf": gen("own")})
}

func TestLinksMadeByHandStay(t *testing.T) {
	s := newSite(t)
	s.write(tree{"v.tf": gen("1")})
	s.put(tree{"a/v.tf": "-> ../v.tf", "b/v.tf": "-> ../v.tf"})
	s.refuse(tree{"v.tf": gen("1"), "a/v.tf": gen("2")}.bundle(), "disagree")
	s.write(tree{"v.tf": gen("2"), "a/v.tf": gen("2"), "b/x.tf": gen("x")})
	s.expect(tree{"v.tf": gen("2"), "a/v.tf": "-> ../v.tf", "b/v.tf": "-> ../v.tf", "b/x.tf": gen("x")})
}

func TestRefusedEvenWithForce(t *testing.T) {
	for name, test := range map[string]struct {
		disk, program tree
		phrase        string
	}{
		"stack outside":      {nil, tree{"../a.tf": "x"}, "outside the output root"},
		"link outside":       {nil, tree{"a.tf": "-> ../a.tf\nx"}, "outside the output root"},
		"absolute link":      {nil, tree{"a.tf": "-> /a.tf\nx"}, "outside the output root"},
		"disk link outside":  {tree{"a.tf": "-> ../a.tf"}, tree{"a.tf": "x"}, "outside the output root"},
		"linked directory":   {tree{"real/x": "", "env": "-> real"}, tree{"env/sub/a.tf": "x"}, "env is a symbolic link"},
		"link loop":          {tree{"a.tf": "-> b.tf", "b.tf": "-> a.tf"}, tree{"a.tf": "x"}, "loop of symbolic links"},
		"file as directory":  {tree{"env": "x"}, tree{"env/a.tf": "x"}, "env must be a directory"},
		"directory as file":  {tree{"a.tf/x": "x"}, tree{"a.tf": "x"}, "a.tf is a directory"},
		"case of files":      {nil, tree{"a.tf": "x", "A.tf": "y"}, "A.tf and a.tf differ only in case"},
		"case of stacks":     {nil, tree{"env/a.tf": "x", "Env/b.tf": "y"}, "Env and env differ only in case"},
		"case on disk":       {tree{"A.tf": "mine"}, tree{"a.tf": "x"}, "a.tf and A.tf differ only in case"},
		"case of disk stack": {tree{"Env/a.tf": gen("x")}, tree{"env/a.tf": "x"}, "env and Env differ only in case"},
		"accents on disk":    {tree{"e\u0301.tf": "mine"}, tree{"\u00e9.tf": "x"}, "differ only in how an accent is encoded"},
		"the guard's name":   {nil, tree{guardName: "x"}, "cannot have a file named"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.Force = true
			s.put(test.disk)
			s.refuse(test.program.bundle(), test.phrase)
		})
	}
}

func TestAFileMayChangeCase(t *testing.T) {
	s := newSite(t)
	s.write(tree{"Main.tf": gen("a")})
	s.write(tree{"main.tf": gen("a")})
	s.expect(tree{"main.tf": gen("a")})
}

func TestJSONIsNeverLoadedWithItsReplacement(t *testing.T) {
	for _, test := range []struct {
		json, content, native string
		clash                 bool
	}{
		{"cdk.tf.json", `{"resource": {"a": {"b": {}}}}`, "cdk.tf", true},
		{"cdk.tofu.json", "\ufeff" + `{"resource": [{"a": [{"b": {}}]}]}`, "renamed.tf", true},
		{"x.tf.json", `{"provider": {"aws": [{"alias": "west"}]}}`, "y.tf", true},
		{"x.tf.json", `{"terraform": {"required_version": ">= 1"}}`, "x.tf", true},
		{"x.tf.json", `{"moved": {"from": "a.c", "to": "a.b"}}`, "x.tf", true},
		{"override.tf.json", `{"resource": {"a": {"b": {}}}}`, "override.tf", true},
		{"override.tf.json", `{"resource": {"a": {"b": {}}}}`, "main.tf", false},
		{"x.tf.json", `{"resource": {"a": {"b": {}}}}`, "override.tf", false},
		{"x.tf.json", `{"resource": {"a": {"other": {}}}, "provider": {"aws": {}}}`, "x.tf", false},
	} {
		t.Run(test.json+" and "+test.native, func(t *testing.T) {
			s := newSite(t)
			s.put(tree{test.json: test.content})
			b := tree{test.native: gen("x")}.bundle()
			b.Stacks[0].Blocks = []bundle.Block{{Address: "a.b", File: test.native}, {Address: "provider.aws.west", File: test.native}}
			if test.clash {
				s.refuse(b, test.json+" declares what the program now writes to "+test.native, "retire")
				return
			}
			_, err := Write(b, s.Options)
			s.must(err)
			s.expect(tree{test.json: test.content, test.native: gen("x")})
		})
	}
}

func TestImportedJSONMustGoEvenIfItsBlocksWereRenamed(t *testing.T) {
	s := newSite(t)
	original := tree{"cdk.tf.json": `{"resource": {"a": {"old": {}}}}`}
	s.put(original)
	s.adopt(original)
	program := tree{"cdk.tf": gen("renamed")}
	s.refuse(program.bundle(), "cdk.tf.json was imported into the program", "retire")
	s.must(os.Remove(filepath.Join(s.Root, "cdk.tf.json")))
	s.write(program)
}
