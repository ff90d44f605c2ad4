package expr

import (
	"path/filepath"
	"slices"
	"strings"
)

// AddressOf returns the address of a block, or "" if it has none. For a
// provider, the labels are its name and any alias.
func AddressOf(blockType string, labels []string) string {
	switch {
	case len(labels) == 0:
		return ""
	case blockType == "resource":
		return strings.Join(labels, ".")
	case blockType == "variable":
		return "var." + labels[0]
	case slices.Contains([]string{"data", "ephemeral", "action", "module", "local", "output", "check", "provider"}, blockType):
		return blockType + "." + strings.Join(labels, ".")
	}
	return ""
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

// IsReservedVariable reports whether the engines refuse a variable of this name.
func IsReservedVariable(name string) bool {
	return slices.Contains([]string{"source", "version", "providers", "provider", "count", "for_each", "depends_on", "lifecycle", "locals", "_"}, name)
}

// IsProvisioner reports whether the engines have a provisioner of this name.
func IsProvisioner(name string) bool {
	return name == "local-exec" || name == "remote-exec" || name == "file"
}

// IsLocalSource reports whether a module's source is a path from its caller.
func IsLocalSource(source string) bool {
	return strings.HasPrefix(source+"/", "./") || strings.HasPrefix(source+"/", "../")
}

// RelativeSource returns the local source that leads from one directory to
// another. Both are paths from the output root.
func RelativeSource(from, to string) string {
	relative, _ := filepath.Rel(from, to) // only fails if from leaves the root, which is reported
	switch relative = filepath.ToSlash(relative); {
	case relative == "..":
		return "../"
	case strings.HasPrefix(relative, "../"):
		return relative
	}
	return "./" + relative
}

// IsModuleArgument reports whether a name in a module block is the language's, and so no input.
func IsModuleArgument(name string) bool {
	return IsReservedVariable(name) || name == "ignore_nested_deprecations"
}

// RevealsArgument reports whether a function's result is its argument in another
// form, so that a literal in the call gives the result away.
func RevealsArgument(function string) bool {
	return slices.Contains([]string{"sensitive", "nonsensitive", "tostring", "base64encode", "base64decode"}, function)
}
