package language

import "github.com/hashicorp/hcl/v2/hclsyntax"

var binaryOperators = map[string]*hclsyntax.Operation{
	"||": hclsyntax.OpLogicalOr, "&&": hclsyntax.OpLogicalAnd,
	"==": hclsyntax.OpEqual, "!=": hclsyntax.OpNotEqual,
	"<": hclsyntax.OpLessThan, "<=": hclsyntax.OpLessThanOrEqual,
	">": hclsyntax.OpGreaterThan, ">=": hclsyntax.OpGreaterThanOrEqual,
	"+": hclsyntax.OpAdd, "-": hclsyntax.OpSubtract,
	"*": hclsyntax.OpMultiply, "/": hclsyntax.OpDivide, "%": hclsyntax.OpModulo,
}

var unaryOperators = map[string]*hclsyntax.Operation{"!": hclsyntax.OpLogicalNot, "-": hclsyntax.OpNegate}

// Binary returns the operation of a sign between two operands. It has the
// implementation and the type of the result.
func Binary(sign string) *hclsyntax.Operation { return binaryOperators[sign] }

// Unary returns the operation of a sign before an operand.
func Unary(sign string) *hclsyntax.Operation { return unaryOperators[sign] }

// Sign returns how an operation is written.
func Sign(operation *hclsyntax.Operation) string {
	for _, table := range []map[string]*hclsyntax.Operation{binaryOperators, unaryOperators} {
		for sign, candidate := range table {
			if candidate == operation {
				return sign
			}
		}
	}
	return ""
}
