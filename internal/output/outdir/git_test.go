package outdir

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAHandEditIsReplacedOnlyIfGitCanGiveItBack(t *testing.T) {
	const name = "é [x]/a.tf"
	for commands, held := range map[string]bool{
		"stash; stash pop":            false,
		"add -A; reset":               false,
		"stash; stash apply":          true,
		"add -A":                      true,
		"commit -am fix":              true,
		"commit -am fix; reset HEAD~": true,
		"commit -am fix; revert HEAD; restore -s @~ .": true,
	} {
		t.Run(commands, func(t *testing.T) {
			repository := newSite(t)
			s := repository
			s.Root = filepath.Join(s.Root, "infra")
			s.write(tree{name: gen("a")})
			repository.git("init")
			s.git("add", "-A")
			s.git("commit", "-m", "all")

			s.put(tree{name: gen("hotfix")})
			for command := range strings.SplitSeq(commands, ";") {
				s.git(strings.Fields(command)...)
			}
			s.put(tree{name: gen("hotfix")})
			if program := (tree{name: gen("b")}); held {
				s.write(program)
				s.expect(program)
			} else {
				s.refuse(program.bundle(), "was edited by hand")
			}
		})
	}
}

func TestAGeneratedFileBackFromAStashIsNoHandEdit(t *testing.T) {
	origin := newSite(t)
	origin.write(tree{"a.tf": gen("a")})
	s := origin.clone()
	s.write(tree{"a.tf": gen("draft")})
	s.git("stash")
	s.write(tree{"a.tf": gen("a")})
	s.git("stash", "pop")
	s.write(tree{"a.tf": gen("final")})
	s.expect(tree{"a.tf": gen("final")})
}
