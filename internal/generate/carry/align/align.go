// Package align finds out which elements of one sequence became which of another.
package align

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// None is the partner of an element that has none.
const None = -1

// Equal returns, for each element of after, the index of the equal element of
// before that it stands for, or None. The pairs keep their order.
func Equal(before, after []string) []int {
	partners := slices.Repeat([]int{None}, len(after))
	i, j := 0, 0
	pairUpTo := func(end int) {
		for ; j < end; i, j = i+1, j+1 {
			partners[j] = i
		}
	}
	for _, hole := range lcs.DiffLines(before, after) {
		pairUpTo(hole.ReplStart)
		i = hole.End
		j = hole.ReplEnd
	}
	pairUpTo(len(after))
	return partners
}

// Edited is Equal, but also pairs elements that stand in each other's place: all
// of them if they are as many on both sides, and otherwise those that are alike.
func Edited(before, after []string) []int {
	partners := Equal(before, after)
	for _, hole := range lcs.DiffLines(before, after) {
		if hole.End-hole.Start == hole.ReplEnd-hole.ReplStart {
			for k := range hole.End - hole.Start {
				partners[hole.ReplStart+k] = hole.Start + k
			}
			continue
		}
		for j, i := range Alike(before[hole.Start:hole.End], after[hole.ReplStart:hole.ReplEnd]) {
			if i != None {
				partners[hole.ReplStart+j] = hole.Start + i
			}
		}
	}
	return partners
}

// maxComparisons keeps Alike quick. Past it, no texts are paired.
const maxComparisons = 250_000

// Alike pairs texts that have more than half of their words in common, the most
// alike first and in any order. Its result is like that of Equal.
func Alike(before, after []string) []int {
	partners := slices.Repeat([]int{None}, len(after))
	if len(before)*len(after) > maxComparisons {
		return partners
	}
	type pair struct {
		i, j  int
		share float64
	}
	var pairs []pair
	beforeWords := make([]words, len(before))
	for i, text := range before {
		beforeWords[i] = wordsOf(text)
	}
	for j, text := range after {
		own := wordsOf(text)
		for i, other := range beforeWords {
			if share := own.shareWith(other); share > 0.5 {
				pairs = append(pairs, pair{i, j, share})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.share, a.share) })
	taken := map[int]bool{}
	for _, p := range pairs {
		if partners[p.j] == None && !taken[p.i] {
			partners[p.j] = p.i
			taken[p.i] = true
		}
	}
	return partners
}

// words counts the words of a text.
type words map[string]int

func wordsOf(text string) words {
	counts := words{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		counts[word]++
	}
	return counts
}

// shareWith returns a number from 0, for no word in common, to 1 for the same words.
func (w words) shareWith(other words) float64 {
	common, all := 0, 0
	for word, n := range w {
		common += 2 * min(n, other[word])
		all += n
	}
	for _, n := range other {
		all += n
	}
	return float64(common) / float64(max(all, 1))
}
