package hclwrite

// A tokenKind is as much of a token's type as spacing depends on.
type tokenKind uint8

const (
	tokenNone tokenKind = iota
	tokenName
	tokenIn // the name "in"
	tokenNumber
	tokenDot
	tokenComma
	tokenEllipsis
	tokenEqual
	tokenBang
	tokenMinus
	tokenOperator // any other operator, "?" and ":" included
	tokenArrow
	tokenComment
	tokenLineComment
	tokenOpenQuote // a heredoc's opening too
	tokenCloseQuote
	tokenText

	tokenOpenParen
	tokenOpenBracket
	tokenOpenBrace
	tokenOpenSequence // "${" or "%{"

	tokenCloseParen
	tokenCloseBracket
	tokenCloseBrace
	tokenCloseSequence
)

func (k tokenKind) opens() bool  { return k >= tokenOpenParen && k < tokenCloseParen }
func (k tokenKind) closes() bool { return k >= tokenCloseParen }
func (k tokenKind) isName() bool { return k == tokenName || k == tokenIn }

// spaced reports whether a space stands between the tokens left and right,
// given the token before both. It agrees with "terraform fmt".
func spaced(before, left, right tokenKind) bool {
	switch {
	case left == tokenNone, left == tokenDot, right == tokenDot,
		right == tokenComma, right == tokenEllipsis,
		left.isName() && right == tokenOpenParen:
		return false
	case left == tokenComma:
		return true
	case left == tokenText, left == tokenOpenQuote, right == tokenText, right == tokenCloseQuote:
		return false
	case left == tokenIn && before.isName():
		return true
	case left == tokenBang,
		right == tokenOpenBracket && (left.isName() || left == tokenNumber || left.closes()):
		return false
	case left == tokenMinus:
		return !startsOperand(before)
	case left == tokenOpenBrace || right == tokenCloseBrace:
		return left != tokenOpenBrace || right != tokenCloseBrace
	case left == tokenOpenSequence && right == tokenOpenBrace,
		left == tokenCloseBrace && right == tokenCloseSequence:
		return true
	case left == tokenCloseSequence && right == tokenOpenSequence:
		return false
	}
	return !left.opens() && !right.closes()
}

// startsOperand reports whether fmt takes a minus after this token for a sign.
func startsOperand(k tokenKind) bool {
	switch k {
	case tokenNone, tokenOpenParen, tokenOpenBracket, tokenOpenBrace,
		tokenEqual, tokenComma, tokenBang, tokenMinus, tokenOperator:
		return true
	}
	return false
}
