// Package naming converts between Terraform's names and Go's. The bindings
// generator, the importer and synthesis share it, so that they agree.
package naming

import (
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Exported returns an exported Go identifier for any text:
// vpc_security_group_ids gives VPCSecurityGroupIDs. Text that does not start
// with a letter that has a capital gets the prefix X.
func Exported(hclName string) string {
	name := capitalize(words(hclName))
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// Unexported returns an unexported Go identifier for any text:
// vpc_security_group_ids gives vpcSecurityGroupIDs. It may be a keyword.
func Unexported(hclName string) string {
	parts := words(hclName)
	if len(parts) == 0 {
		return "x"
	}
	head := goWords(parts[0])[0]
	name := strings.ToLower(head) + parts[0][len(head):] + capitalize(parts[1:])
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) || unicode.IsUpper(first) {
		return "x" + name
	}
	return name
}

// Snake returns the Terraform name for a Go name: subnetIDs gives subnet_ids.
// It is the inverse of Exported and Unexported for ordinary names.
func Snake(goName string) string {
	var parts []string
	for _, word := range words(goName) {
		parts = append(parts, goWords(word)...)
	}
	return strings.ToLower(strings.Join(parts, "_"))
}

// reservedPackages cannot be imported, mean something to the go command, or
// cannot name a folder on Windows.
var reservedPackages = strings.Fields(`main init documentation internal vendor testdata con prn aux nul
	com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9`)

// Package returns a name that is valid for a package and for its folder on
// every system: google-beta gives googlebeta, and vendor gives vendorpkg.
func Package(name string) string {
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
	switch {
	case name == "" || name[0] <= '9':
		return "pkg" + name
	case token.IsKeyword(name) || slices.Contains(reservedPackages, name):
		return name + "pkg"
	}
	return name
}

// words splits text at everything but letters and digits.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func capitalize(words []string) string {
	var name strings.Builder
	for _, word := range words {
		if spelling, ok := spellings[word]; ok {
			name.WriteString(spelling)
			continue
		}
		first, size := utf8.DecodeRuneInString(word)
		name.WriteRune(unicode.ToUpper(first))
		name.WriteString(word[size:])
	}
	return name.String()
}
