package outdir

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const oddName = "é [x]/a.tf"

func one(body string) tree { return tree{oddName: gen(body), "é [x]/other.tf": gen("other")} }

// twoCommits returns a site below the top of its repository, whose Go made "1" and then "2".
func twoCommits(t *testing.T) site {
	s := newSite(t)
	s.git("init", "--initial-branch=main")
	s.Root = filepath.Join(s.Root, "infra")
	for _, body := range []string{"1", "2"} {
		s.write(one(body))
		s.gits("add -A :/; commit -m " + body)
	}
	return s
}

func (s site) gits(commands string) {
	s.Helper()
	for command := range strings.SplitSeq(commands, ";") {
		s.git(strings.Fields(command)...)
	}
}

func (s site) loseRecord() { s.must(os.RemoveAll(filepath.Join(s.Project, localDir))) }

func (s site) expectEdits(program tree, want ...Edit) {
	s.Helper()
	got, err := HandEdits(s.editGo(program.bundle()), s.Options)
	if err != nil || !reflect.DeepEqual(got, want) {
		s.Fatalf("the edits are %q, %v; want %q", got, err, want)
	}
}

func edit(base, current string) Edit {
	e := Edit{Path: oddName, Base: []byte(gen(base))}
	if current != "" {
		e.Current = []byte(gen(current))
	}
	return e
}

func TestAHandEditStopsAWriteWhateverGitHolds(t *testing.T) {
	// "1" rolls the last change back, to a version that tfgo once wrote.
	for _, body := range []string{"hotfix", "1"} {
		for _, commands := range []string{"status", "add -A", "stash; stash apply", "commit -am fix", "commit -am fix; reset HEAD~"} {
			t.Run(body+" "+commands, func(t *testing.T) {
				s := twoCommits(t)
				s.put(one(body))
				s.gits(commands)
				for range 2 {
					for _, program := range []tree{one("2"), one("3")} {
						s.refuse(program.bundle(), "was edited by hand", "`tfgo import .`")
						s.expectEdits(program, edit("2", body))
					}
					s.loseRecord()
				}
			})
		}
	}
}

func TestAPulledRollbackIsAHandEdit(t *testing.T) {
	s := twoCommits(t)
	s.write(one("2"))
	s.editGo(one("3").bundle())
	s.put(one("3"))
	s.gits("commit -am colleague")
	s.put(one("2"))
	s.gits("commit -am rollback")
	s.refuse(one("3").bundle(), "was edited by hand in a commit")
	s.expectEdits(one("3"), edit("3", "2"))
}

func TestGeneratedFilesThatCameThroughGit(t *testing.T) {
	for name, steps := range map[string]func(site){
		"an earlier commit": func(s site) { s.gits("checkout HEAD~") },
		"a revert":          func(s site) { s.gits("revert --no-edit HEAD") },
		"a staged revert":   func(s site) { s.gits("revert --no-commit HEAD") },
		"a reset":           func(s site) { s.gits("reset HEAD~") },
		"the Go alone": func(s site) {
			s.editGo(one("3").bundle())
			s.gits("commit -am go")
		},
		"the files, then the Go twice": func(s site) {
			s.write(one("3"))
			s.gits("commit -m files .")
			s.gits("commit -am go")
			s.editGo(one("4").bundle())
			s.gits("commit -am go")
		},
		"the Go, then the files with more Go": func(s site) {
			s.write(one("3"))
			s.gits("commit -m go ../tfgo")
			s.editGo(one("4").bundle())
			s.gits("commit -am files")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := twoCommits(t)
			steps(s)
			s.loseRecord()
			s.expectEdits(one("next"))
			s.write(one("next"))
			s.expect(one("next"))
		})
	}
}

func TestAGeneratedFileBackFromAStashIsNoHandEdit(t *testing.T) {
	s := twoCommits(t)
	s.write(one("draft"))
	s.gits("stash")
	s.write(one("2"))
	s.gits("stash pop")
	s.write(one("final"))
	s.expect(one("final"))
}

func TestTheBaseAfterSeveralCommittedEdits(t *testing.T) {
	s := twoCommits(t)
	s.write(one("a\nb\nc"))
	for _, body := range []string{"a\nb\nc\nfirst", "a\nb\nc\nfirst\nsecond"} {
		s.put(one(body)) // the first is committed along with a change of the Go
		s.gits("commit -am edit")
	}
	s.editGo(one("x\ny\nz").bundle())
	s.gits("commit -am go")
	s.put(one("a\nb\nc\nfirst\nsecond\nthird"))
	s.loseRecord()
	s.expectEdits(one("x\ny\nz"), edit("a\nb\nc", "a\nb\nc\nfirst\nsecond\nthird"))
}

func TestACarriedEditIsTheNextBase(t *testing.T) {
	s := newSite(t)
	s.write(one("1"))
	s.put(one("hotfix"))
	s.expectEdits(one("2"), edit("1", "hotfix"))
	s.adopt(one("hotfix"))
	s.expectEdits(one("2"))
	s.put(one("1"))
	s.expectEdits(one("2"), edit("hotfix", "1"))
}

func TestADeletedFile(t *testing.T) {
	s := twoCommits(t)
	remove := func() { s.must(os.Remove(filepath.Join(s.Root, oddName))) }

	// To delete a file and synthesize is a way to discard an edit.
	remove()
	s.expectEdits(one("3"), edit("2", ""))
	s.write(one("2"))

	remove()
	for _, commands := range []string{"add -A", "commit -m gone"} {
		s.gits(commands)
		s.refuse(one("2").bundle(), "a.tf was deleted by hand")
		s.expectEdits(one("2"), edit("2", ""))
	}
	s.loseRecord()
	s.refuse(one("2").bundle(), "a.tf was deleted by hand")

	// A team may stop committing the generated files.
	s.put(tree{".gitignore": "*.tf\n"})
	s.expectEdits(one("2"))
	s.write(one("2"))
}

func TestAFileThatTheGoDroppedMayComeBack(t *testing.T) {
	s := twoCommits(t)
	s.write(tree{"é [x]/other.tf": gen("other")})
	s.gits("commit -am dropped")
	s.editGo(one("2").bundle())
	s.gits("commit -am again")
	s.loseRecord()
	s.write(one("2"))
	s.expect(one("2"))
}

func TestAnOriginalInGitGoesWithItsGo(t *testing.T) {
	s := newSite(t)
	originals := tree{"a.tf": "a\n", "b.tf": "b\n"}
	s.put(originals)
	s.commit()
	s.adopt(originals)
	s.write(tree{"a.tf": gen("a")})
	s.expect(tree{"a.tf": gen("a")})
}

func TestTheRecordOfAnOlderLibrary(t *testing.T) {
	sum := func(body string) string { return (&fileOrLink{content: []byte(gen(body))}).sum() }
	if got, want := decodeVersions([]string{sum("1"), sum("2")}), []version{{sum: sum("2")}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
