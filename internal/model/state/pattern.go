package state

import "strings"

// Unknown stands in a text for a part that only the engine can work out.
const Unknown = "\x00"

// IsKnown reports whether a text holds no Unknown.
func IsKnown(text string) bool { return !strings.Contains(text, Unknown) }

// mayEqual reports whether the unknown parts of two texts can be filled in so that they are equal.
func mayEqual(a, b string) bool {
	switch {
	case IsKnown(a) && IsKnown(b):
		return a == b
	case IsKnown(a):
		return fits(a, b)
	case IsKnown(b):
		return fits(b, a)
	}
	// Each can take in the other's middle, so only the ends can disagree.
	aStart, aEnd := ends(a)
	bStart, bEnd := ends(b)
	return (strings.HasPrefix(aStart, bStart) || strings.HasPrefix(bStart, aStart)) &&
		(strings.HasSuffix(aEnd, bEnd) || strings.HasSuffix(bEnd, aEnd))
}

// fits reports whether a known text is one that a pattern can stand for.
func fits(text, pattern string) bool {
	start, end := ends(pattern)
	text, hasStart := strings.CutPrefix(text, start)
	text, hasEnd := strings.CutSuffix(text, end)
	if !hasStart || !hasEnd {
		return false
	}
	for part := range strings.SplitSeq(pattern[len(start):len(pattern)-len(end)], Unknown) {
		_, rest, found := strings.Cut(text, part)
		if !found {
			return false
		}
		text = rest
	}
	return true
}

// ends returns what stands before the first Unknown of a pattern, and after the last.
func ends(pattern string) (start, end string) {
	start, _, _ = strings.Cut(pattern, Unknown)
	return start, pattern[strings.LastIndex(pattern, Unknown)+len(Unknown):]
}
