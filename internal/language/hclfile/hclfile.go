// Package hclfile is the one place where tfgo reads HCL. It knows which file
// names the engines load, refuses input that would exhaust a recursive parser,
// and words every problem as "file:line: what; fix".
package hclfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"
)

// The limits on input, all far above real use.
const (
	// MaxSize is the largest file, in bytes.
	MaxSize = 32 << 20
	// MaxNesting is how deep blocks, brackets, strings and template directives nest.
	MaxNesting = 1000
	// MaxChain is how many operators, attributes and indexes one expression strings together.
	MaxChain = 10_000
	// MaxPieces is how many lines, "$" and "%" one string or heredoc holds.
	// HCL's parser takes quadratic time to join them.
	MaxPieces = 50_000
	// MaxExponentDigits is how long the exponent of a number is. To write such a
	// number as text takes quadratic time.
	MaxExponentDigits = 5
)

var byteOrderMark = []byte("\uFEFF")

// IsConfig reports whether an engine loads a file with this base name as configuration.
func IsConfig(name string) bool {
	_, ok := stem(name)
	return ok
}

// IsOverride reports whether an engine merges a file with this base name onto the others.
func IsOverride(name string) bool {
	s, ok := stem(name)
	return ok && (s == "override" || strings.HasSuffix(s, "_override"))
}

// stem returns the name of a configuration file without its extension.
func stem(name string) (string, bool) {
	if strings.HasPrefix(name, ".") {
		return "", false
	}
	for _, extension := range []string{".tf", ".tofu", ".tf.json", ".tofu.json"} {
		if s, ok := strings.CutSuffix(name, extension); ok {
			return s, true
		}
	}
	return "", false
}

// Read returns the text of a file, without a byte order mark. It refuses a
// file that is too large or not UTF-8.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, &Error{File: path, What: "not a regular file", Fix: "rename it, or replace it with a file"}
	}
	if info.Size() > MaxSize {
		return nil, tooLarge(path)
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if err := checkText(src, path); err != nil {
		return nil, err
	}
	return bytes.TrimPrefix(src, byteOrderMark), nil
}

// unreadable keeps the cause for errors.Is, but names the path only once.
func unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if target, linkErr := os.Readlink(path); linkErr == nil {
		return fmt.Errorf("%s: cannot read the file: it is a link to %s: %w", path, target, err)
	}
	return fmt.Errorf("%s: cannot read the file: %w", path, err)
}

func tooLarge(filename string) error {
	return &Error{
		File: filename,
		What: fmt.Sprintf("the file is larger than the limit of %d MiB", MaxSize>>20),
		Fix:  "split it into several files",
	}
}

// checkText refuses what is too large or is not UTF-8.
func checkText(src []byte, filename string) error {
	switch {
	case len(src) > MaxSize:
		return tooLarge(filename)
	case isUTF16(src):
		return errorAt(src, filename, 0, "the file is UTF-16", "save it as UTF-8")
	case utf8.Valid(src):
		return nil
	}
	offset := 0
	for {
		r, size := utf8.DecodeRune(src[offset:])
		if r == utf8.RuneError && size == 1 {
			what := fmt.Sprintf("byte 0x%02X is not valid UTF-8", src[offset])
			return errorAt(src, filename, offset, what, "save the file as UTF-8")
		}
		offset += size
	}
}

// isUTF16 looks for a byte order mark, or for two ASCII characters padded with zero bytes.
func isUTF16(src []byte) bool {
	if bytes.HasPrefix(src, []byte{0xFF, 0xFE}) || bytes.HasPrefix(src, []byte{0xFE, 0xFF}) {
		return true
	}
	return len(src) >= 4 && (src[0] == 0) != (src[1] == 0) && (src[0]|src[2] == 0 || src[1]|src[3] == 0)
}
