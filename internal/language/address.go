package language

import (
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// IsIdentifier reports whether HCL takes a text for one name.
func IsIdentifier(text string) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case c >= 0x80:
			return hclsyntax.ValidIdentifier(text) && !strings.HasPrefix(text, "\ufeff")
		case c == '_', c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z':
		case i > 0 && (c == '-' || c >= '0' && c <= '9'):
		default:
			return false
		}
	}
	return text != ""
}

// NameRule says how to write a name that IsIdentifier accepts.
const NameRule = "start with a letter or an underscore, and use only letters, digits, underscores and dashes"

// AddressOf returns the address of a block, or "" if it has none. For a
// provider, the labels are its name and any alias.
func AddressOf(kind string, labels []string) string {
	k := kinds[kind]
	switch {
	case k == nil || !k.HasAddress || len(labels) == 0:
		return ""
	case k.Root == "":
		return strings.Join(labels, ".")
	}
	return k.Root + "." + strings.Join(labels, ".")
}

// AddressLength returns how many names make up an address that starts with root.
func AddressLength(root string) int {
	switch root {
	case "data", "ephemeral", "action", "resource":
		return 3
	}
	return 2
}

// IsBuiltinRoot reports whether the engine itself provides what follows a name.
func IsBuiltinRoot(root string) bool {
	return root == "path" || root == "terraform" || root == "tofu"
}

// ImpliedProvider returns the local name of the provider that a type of resource
// goes to when its block names none.
func ImpliedProvider(resourceType string) string {
	name, _, _ := strings.Cut(resourceType, "_")
	return name
}

// LocalSource returns the slash-separated path that a module's source spells, if
// the source is a path from its caller.
func LocalSource(source string) (path string, isLocal bool) {
	path = strings.ReplaceAll(source, `\`, "/")
	return path, strings.HasPrefix(path+"/", "./") || strings.HasPrefix(path+"/", "../")
}

// IsLocalSource reports whether a module's source is a path from its caller.
func IsLocalSource(source string) bool {
	_, isLocal := LocalSource(source)
	return isLocal
}

// RelativeSource returns the local source that leads from one directory to
// another. Both are paths from the output root.
func RelativeSource(from, to string) string {
	relative, _ := filepath.Rel(from, to) // only fails if from leaves the root, which is reported
	relative = filepath.ToSlash(relative)
	switch {
	case relative == "..":
		return "../"
	case strings.HasPrefix(relative, "../"):
		return relative
	}
	return "./" + relative
}
