// Package layout is the vocabulary in which Go source describes the look of
// HCL: how comments are spelled, and the hints for what Go cannot show. The
// importer writes this vocabulary, and synthesis reads it.
package layout

import "strings"

// A Style is a set of choices between equivalent spellings of HCL. A hint such
// as //tf:colons or //tf:no-colons inside a call or literal makes a choice for
// it, one between its items for the next item alone, and //tf:style makes
// choices for a whole Go file.
type Style uint32

// The choices of a Style.
const (
	Slashes       Style = 1 << iota // comments start with //
	Compact                         // no blank line after count or for_each
	ListComma                       // a comma ends a list that spans lines
	CallComma                       // a comma ends a call that spans lines
	ObjectComma                     // a comma ends an object that spans lines
	EndComma                        // a comma ends a list, call or object on one line
	Commas                          // commas between the lines of an object
	Colons                          // { a : b }
	Dots                            // a.0 and a.*.b
	Leading                         // && and other operators, and the colon of a for, start their lines
	Trailing                        // ? and : end their lines
	Alone                           // an operator has a line of its own
	BreakIn                         // a line ends after the "in" of a for
	Inline                          // a block or an object type on one line
	Iterator                        // a dynamic block names even its default iterator
	IteratorFirst                   // iterator stands before for_each
	TypeSecond                      // a variable's type follows its first argument
	TypeLast                        // a variable's type follows all its arguments
)

// Default is the style of a file with no hint.
const Default = ListComma

var styleWords = [...]string{
	"slashes", "compact", "list-comma", "call-comma", "object-comma", "end-comma", "commas", "colons",
	"dots", "leading", "trailing", "alone", "break-in", "inline", "iterator", "iterator-first",
	"type-second", "type-last",
}

// Has reports whether the style makes a choice.
func (s Style) Has(choice Style) bool { return s&choice != 0 }

// With returns the style changed by the words of a hint. It skips other words.
func (s Style) With(words []string) Style {
	for _, word := range words {
		name, off := strings.CutPrefix(word, "no-")
		for i, known := range styleWords {
			if name == known && off {
				s &^= 1 << i
			} else if name == known {
				s |= 1 << i
			}
		}
	}
	return s
}

// Words returns the words of the hint that turns base into s.
func (s Style) Words(base Style) []string {
	var words []string
	for i, word := range styleWords {
		switch choice := Style(1 << i); {
		case s.Has(choice) && !base.Has(choice):
			words = append(words, word)
		case !s.Has(choice) && base.Has(choice):
			words = append(words, "no-"+word)
		}
	}
	return words
}
