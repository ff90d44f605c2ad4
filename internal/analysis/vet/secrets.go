package vet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

// secrets are the texts that an instance must not show. A provider quotes the
// value that it refuses, whatever that is.
type secrets []string

func (e *examination) secrets() secrets {
	var all secrets
	for _, s := range e.spots() {
		if !s.isSecret {
			continue
		}
		all = append(all, textsIn(s.value)...)
		for _, part := range cty.DeepValues(eval.Plain(s.value)) {
			if isCollection(part) && part.Type().IsMapType() && eval.IsSensitive(s.value) {
				for key := range part.Elements() {
					all = append(all, key.AsString())
				}
			}
		}
	}
	// A long one goes first, since it may hold a short one.
	slices.SortFunc(all, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return all
}

// shortestPart is the length from which a text gives something away.
const shortestPart = 4

var secretPart = regexp.MustCompile(`[\pL\pN]+`)

// mask hides the secrets in a message. If the message is about one, it may quote
// a piece of it or change its case, so each of its words is hidden too.
func (all secrets) mask(message string, isAboutOne bool) string {
	const standIn = "\x00" // which no later secret can match, as it could a part of eval.Masked
	for _, secret := range all {
		secret = strings.TrimSpace(secret)
		if len(secret) >= shortestPart || isAboutOne && hasWord(message, secret) {
			quoted := strconv.Quote(secret)
			message = strings.ReplaceAll(message, quoted[1:len(quoted)-1], standIn)
			message = strings.ReplaceAll(message, secret, standIn)
		}
	}
	if isAboutOne {
		whole := strings.ToLower(strings.Join(all, " "))
		message = secretPart.ReplaceAllStringFunc(message, func(word string) string {
			if len(word) >= shortestPart && strings.Contains(whole, strings.ToLower(word)) {
				return standIn
			}
			return word
		})
	}
	return strings.ReplaceAll(message, standIn, eval.Masked)
}
