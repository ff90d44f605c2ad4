package program

import (
	"regexp"
	"strings"
)

var (
	// The compiler words an operator on a value in one of these ways, by its other operand.
	badOperation = regexp.MustCompile(`(?m): invalid operation: (.+) \(mismatched types (.*\btf\.[A-Z].*)\)$`)
	noOperator   = regexp.MustCompile(`(?m): invalid operation: operator (\S+) not defined on .* type (tf\.[A-Z].*)\)$`)
	binaryOp     = regexp.MustCompile(` (\+|-|\*|/|%|&&|\|\||==|!=|<=|>=|<|>) `)
	literals     = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\([^()]*\\)")

	wrongShape = regexp.MustCompile(`(?m): cannot use .+ \((?:value|variable) of (?:\w+ )?type (\*|\[\])?(\w+\.\w+)\) as (\*|\[\])?(\w+\.\w+) value in struct literal$`)
)

var operatorFunctions = map[string]string{
	"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "%": "Mod", "&&": "And", "||": "Or", "!": "Not",
	"==": "Eq", "!=": "NotEq", "<": "Lt", "<=": "Le", ">": "Gt", ">=": "Ge",
}

// adviseOnOperators says what to write for an operator of Go on a value of Terraform.
func adviseOnOperators(output string) string {
	output = badOperation.ReplaceAllStringFunc(output, func(text string) string {
		match := badOperation.FindStringSubmatch(text)
		// The operator that failed is the last one outside strings and parentheses.
		signs := binaryOp.FindAllString(literals.ReplaceAllString(match[1], "x"), -1)
		if len(signs) == 0 {
			return text
		}
		return text + operatorAdvice(strings.TrimSpace(signs[len(signs)-1]), match[2])
	})
	return noOperator.ReplaceAllStringFunc(output, func(text string) string {
		match := noOperator.FindStringSubmatch(text)
		return text + operatorAdvice(match[1], match[2])
	})
}

func operatorAdvice(sign, types string) string {
	switch {
	case sign == "+" && strings.Contains(strings.ToLower(types), "string"):
		return `; join strings with tf.Sprintf, as in tf.Sprintf("%s-suffix", name)`
	case operatorFunctions[sign] != "":
		return "; only the engine knows the value, so use tf." + operatorFunctions[sign]
	}
	return ""
}

// adviseOnBlocks says how to write a nested block that has the wrong one of the
// forms T{}, &T{} and []T{}.
func adviseOnBlocks(output string) string {
	return wrongShape.ReplaceAllStringFunc(output, func(text string) string {
		match := wrongShape.FindStringSubmatch(text)
		given := match[2]
		wantedForm := match[3]
		wanted := match[4]
		switch {
		case given != wanted:
			return text
		case wantedForm == "[]":
			return text + "; there can be several of this block, so write []" + wanted + "{{…}}"
		case wantedForm == "*":
			return text + "; there is at most one of this block, so write &" + wanted + "{…}"
		}
		return text + "; write " + wanted + "{…}"
	})
}
