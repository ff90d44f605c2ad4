package naming

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// goWords splits a name in mixed caps into its words. Digits stay with the word
// before them.
func goWords(name string) []string {
	var parts []string
	for name != "" {
		end := initialismEnd(name, longestRun)
		if end == 0 {
			end = plainWordEnd(name)
		}
		end = len(name) - len(strings.TrimLeftFunc(name[end:], unicode.IsDigit))
		parts = append(parts, name[:end])
		name = name[end:]
	}
	return parts
}

// longestRun limits how many initialisms in a row initialismEnd looks at.
const longestRun = 6

// initialismEnd returns the length of the initialism that starts the name, or
// zero. What follows has to start a word too, so IDLE is not ID and LE.
func initialismEnd(name string, lookahead int) int {
	for end := min(len(name), longestInitialism); end > 0; end-- {
		if spellings[strings.ToLower(name[:end])] != name[:end] {
			continue
		}
		if rest := name[end:]; lookahead == 0 || startsPlainWord(rest) || initialismEnd(rest, lookahead-1) > 0 {
			return end
		}
	}
	return 0
}

// startsPlainWord reports whether text is empty, or starts with a digit or with
// exactly one capital.
func startsPlainWord(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return text == "" || unicode.IsDigit(first) || unicode.IsUpper(first) && !unicode.IsUpper(second)
}

// plainWordEnd returns the length of the first word: it ends where a capital
// follows something else, or where the last of several capitals starts a word.
func plainWordEnd(name string) int {
	inCapitals := false
	for i, r := range name {
		upper := unicode.IsUpper(r)
		if i > 0 && upper {
			next, _ := utf8.DecodeRuneInString(name[i+utf8.RuneLen(r):])
			if !inCapitals || unicode.IsLower(next) {
				return i
			}
		}
		inCapitals = upper
	}
	return len(name)
}

// FileWords returns the words of a name, in characters that any system allows
// in a file's name.
func FileWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || 'z' < r) && (r < '0' || '9' < r)
	})
}
