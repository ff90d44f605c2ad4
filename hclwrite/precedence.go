package hclwrite

import "strings"

// A Precedence says how tightly an expression binds. Higher is tighter.
type Precedence int

// The precedences that no binary operator has.
const (
	Loosest Precedence = 0 // a conditional
	Prefix  Precedence = 7 // !x and -x
	Term    Precedence = 8 // anything that can be followed by .name or [key]
)

// OperatorPrecedence returns the precedence of a binary operator.
func OperatorPrecedence(op string) Precedence {
	switch op {
	case "||":
		return 1
	case "&&":
		return 2
	case "==", "!=":
		return 3
	case "<", "<=", ">", ">=":
		return 4
	case "+", "-":
		return 5
	}
	return 6
}

// PrecedenceOf returns how tightly x binds. Where an operand binds less tightly
// than its place demands, the printer puts it in parentheses.
func PrecedenceOf(x Expr) Precedence {
	switch x := x.(type) {
	case *Conditional:
		return Loosest
	case *Binary:
		return OperatorPrecedence(x.Op)
	case *Unary, *Number, *Splat:
		return Prefix // a step after a number or a splat would become part of it
	}
	return Term
}

// BreaksOutsideBrackets reports whether x ends a line that no bracket of its
// own encloses. As the value of an argument, it then needs parentheses.
func BreaksOutsideBrackets(x Expr) bool {
	switch x := x.(type) {
	case *Unary:
		return operandBreaks(x.X, Prefix)
	case *Binary:
		least := OperatorPrecedence(x.Op)
		for i, operand := range x.Operands {
			if i > 0 && operand.Before.Breaks() || operandBreaks(operand.X, least) ||
				i < len(x.Operands)-1 && endsInHeredoc(operand.X) {
				return true
			}
		}
	case *Conditional:
		return x.Then.Before.Breaks() || x.Else.Before.Breaks() ||
			endsInHeredoc(x.Cond) || endsInHeredoc(x.Then.X) ||
			operandBreaks(x.Cond, Loosest+1) || BreaksOutsideBrackets(x.Then.X) || BreaksOutsideBrackets(x.Else.X)
	}
	return false
}

func operandBreaks(x Expr, least Precedence) bool {
	return PrecedenceOf(x) >= least && BreaksOutsideBrackets(x)
}

// endsInHeredoc reports whether a line end may have to follow x.
func endsInHeredoc(x Expr) bool {
	switch x := x.(type) {
	case *Template:
		return x.Heredoc != nil
	case *Unary:
		return endsInHeredoc(x.X)
	case *Binary:
		return endsInHeredoc(x.Operands[len(x.Operands)-1].X)
	case *Conditional:
		return endsInHeredoc(x.Else.X)
	}
	return false
}

// isDigits reports whether s can be the index in the old form a.0.
func isDigits(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}
