package meaning

// A position says how the engines read an expression. Everywhere but in an
// ordinary one they look at how it is written, so parentheses and "${ }" count.
type position uint8

const (
	ordinary      position = iota // evaluated
	written                       // a keyword, type or address
	quotable                      // the same, and the engines also take it in quotes
	attributePath                 // quotable, and a.b is a["b"]
	variableType                  // written, and fmt modernises its old forms
)

// positions holds the arguments that are not ordinary, by the types of the
// blocks that lead to them.
var positions = map[string]position{
	"terraform.experiments": written,
	"terraform.language":    written,

	"variable.type":     variableType,
	"output.type":       written,
	"output.depends_on": quotable,
	"module.depends_on": quotable,
	"module.providers":  quotable,

	"resource.depends_on":  quotable,
	"resource.provider":    quotable,
	"data.depends_on":      quotable,
	"data.provider":        quotable,
	"ephemeral.depends_on": quotable,
	"ephemeral.provider":   quotable,
	"action.provider":      quotable,

	"resource.lifecycle.ignore_changes":         attributePath,
	"resource.lifecycle.replace_triggered_by":   written,
	"resource.lifecycle.action_trigger.events":  written,
	"resource.lifecycle.action_trigger.actions": written,
	"resource.provisioner.when":                 quotable,
	"resource.provisioner.on_failure":           quotable,

	"moved.from":                     written,
	"moved.to":                       written,
	"import.to":                      written,
	"import.provider":                quotable,
	"removed.from":                   written,
	"removed.provisioner.when":       quotable,
	"removed.provisioner.on_failure": quotable,
}

// modernTypes holds what fmt makes of the old types of variables.
var modernTypes = map[string]string{
	`"string"`: "string", `"list"`: "list(string)", `"map"`: "map(string)",
	"list": "list(any)", "map": "map(any)", "set": "set(any)",
}

// addressSteps returns how many steps after a root name the engines read as an
// address, where an attribute and an index differ. That takes in the step after
// the name of a resource or module: an index there is an instance key.
func addressSteps(root string) int {
	switch root {
	case "self":
		return 0
	case "var", "local", "each", "count", "path", "terraform", "tofu":
		return 1
	case "data", "ephemeral", "resource", "action":
		return 3
	default:
		return 2
	}
}
