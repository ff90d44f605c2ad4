package download

import (
	"regexp"
	"strings"
)

var (
	errorHeading = regexp.MustCompile(`(?m)^Error: `)
	// restatement starts a detail by saying what was being done, as our own errors do.
	restatement = regexp.MustCompile(`^Could not .*?(provider \S+|source code from "[^"]*"): `)
)

// reason reduces the output of a failed engine to one line: the first paragraph
// of its last error's detail, or else that error's summary. An earlier error may
// be a mere preamble, and an indented paragraph quotes the scratch folder.
func reason(err error) string {
	diagnostics := errorHeading.Split(strings.ReplaceAll(err.Error(), "\r\n", "\n"), -1)
	paragraphs := strings.Split(diagnostics[len(diagnostics)-1], "\n\n")
	chosen := paragraphs[0]
	for _, paragraph := range paragraphs[1:] {
		if strings.TrimSpace(paragraph) != "" && !strings.HasPrefix(paragraph, " ") {
			chosen = paragraph
			break
		}
	}
	return strings.TrimRight(restatement.ReplaceAllString(oneLine(chosen), ""), ".:")
}

// oneLine undoes the engine's wrapping.
func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}
