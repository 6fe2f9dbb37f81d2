package main

import (
	"strings"

	"github.com/kayles-go/kayles/survey"
)

// withTypedName puts a rule in the notation in which it was typed before a heading
// that spells it otherwise: "K(2,4) = 0.0707".
func withTypedName(typed, heading string) string {
	firstLine, _, _ := strings.Cut(heading, "\n")
	if name := abridge(typedName(typed)); !strings.Contains(firstLine, name) {
		return name + " = " + heading
	}
	return heading
}

// typedName tidies a rule's spelling, and keeps its notation, as a survey does.
func typedName(typed string) string {
	rules, err := survey.Expand(typed, 0)
	if err != nil || len(rules) != 1 {
		return ""
	}
	return rules[0].Name
}
