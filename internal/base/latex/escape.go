// Package latex keeps a user's text from being read as LaTeX.
package latex

import "strings"

var escapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
	"|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}")

// Escape returns LaTeX that prints the text, in a paragraph or a cell of a table.
// Stored surveys are recognised by what it writes, so that must not change.
func Escape(text string) string { return escapes.Replace(text) }
