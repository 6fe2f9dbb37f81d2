package graphfile

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func isWhole(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// numberOf reads a finite number, which may have a decimal comma.
func numberOf(text string) (x float64, ok bool) {
	const longest = 400
	if len(text) > longest || strings.Trim(text, "0123456789+-.,eE") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return x, err == nil && !math.IsInf(x, 0)
}

func isNumber(text string) bool {
	_, ok := numberOf(text)
	return ok
}

// isWord tells a word from the letter or two that people name vertices with.
func isWord(name string) bool {
	return len(name) > 2 && !isNumber(name) && !isGroup(name) && !isWhole(name)
}

// isGroup reports whether a text is in one pair of brackets, as a tuple is.
func isGroup(text string) bool {
	n := len(text)
	if n < 2 || closerOf(text[0]) != text[n-1] {
		return false
	}
	hidden, balanced := mask(text)
	return balanced && strings.Trim(hidden[1:n-1], "_") == ""
}

// closerOf returns the bracket that closes c, or 0.
func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return 0
}

// mask writes _ for every byte within quotation marks or brackets, and reports
// whether those are all closed.
func mask(text string) (hidden string, balanced bool) {
	if !strings.ContainsAny(text, `"()[]{}`) {
		return text, true
	}
	masked := []byte(text)
	depth, quoted, balanced := 0, false, true
	for i, c := range masked {
		wasInside := quoted || depth > 0
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case closerOf(c) != 0:
			depth++
		case c == ')' || c == ']' || c == '}':
			depth, balanced = max(depth-1, 0), balanced && depth > 0
		}
		if wasInside && (quoted || depth > 0) {
			masked[i] = '_'
		}
	}
	return string(masked), balanced && depth == 0 && !quoted
}

// canonicalName spells alike the names that look alike, and 1, 01, 1.0 and 1e+0.
func canonicalName(name string) string {
	if isWhole(name) && name[0] != '0' { // the usual case, kept quick
		return name
	}
	if !isPlain(name) || strings.ContainsAny(name, " \t") {
		name = strings.Join(strings.Fields(norm.NFKC.String(name)), " ")
	}
	if strings.Contains(name, "+") && !strings.Contains(name, ",") { // as in 1.20E+01
		if x, ok := numberOf(name); ok {
			name = strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	// Three zeros may be thousands.
	if whole, zeros, _ := strings.Cut(name, "."); isWhole(whole) && strings.HasPrefix("00", zeros) {
		return whole[min(len(whole)-len(strings.TrimLeft(whole, "0")), len(whole)-1):]
	}
	return name
}

// A kind is what sort of thing a name is. A file's pins are mostly of one kind.
type kind uint8

const (
	emptyKind   kind = iota
	wholeKind        // 12
	decimalKind      // 0.5, -1
	pairKind         // (0, 1) and any other tuple; 1-2; 1 2
	wordKind         // anything else
)

func (k kind) isNumber() bool { return k == wholeKind || k == decimalKind }

const dashes = `<->|<=>|-->?|->|[-–—↔→~\x{f3d4}]|\\\[UndirectedEdge\]`

var (
	// Two names and a dash or an arrow: 1-2, a -- b.
	dashed = regexp.MustCompile(`^(?:([\pL\pN_]+)(?:` + dashes + `)([\pL\pN_]+)|(\S+) +(?:` + dashes + `) +(\S+))$`)
	// Two numbers or letters, and nothing that would make them one name.
	barePair = regexp.MustCompile(`^(\d+|\pL)[ ,](\d+|\pL)$`)
	// What belongs to the syntax of some other format.
	syntax = regexp.MustCompile(`^[<*]\pL|[=<>].*[=<>]|:$|^=|->| -- | = |\|\{|^[^\pL\pN\pS]+$|^[|=<>]+$`)
)

func kindOf(name string) kind {
	switch {
	case name == "":
		return emptyKind
	case isWhole(name):
		return wholeKind
	case isNumber(name) && !strings.Contains(name, ","):
		return decimalKind
	case isGroup(name):
		return pairKind
	}
	if ends, ok := endsOf(name); ok && !isWord(ends[0]) && !isWord(ends[1]) {
		return pairKind
	}
	return wordKind
}

// endsOf cuts a text such as 1-2, "1 2" or (1, 2) in two.
func endsOf(text string) (ends [2]string, ok bool) {
	if isGroup(text) {
		fields, _, err := layout{}.cut(text)
		if err != nil || len(fields) != 2 && (len(fields) != 3 || !isNumber(fields[2])) {
			return ends, false
		}
		return [2]string{canonicalName(fields[0]), canonicalName(fields[1])}, true
	}
	if len(text) > len(start(text)) || !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return ends, false
	}
	if m := dashed.FindStringSubmatch(text); m != nil {
		return [2]string{canonicalName(m[1] + m[3]), canonicalName(m[2] + m[4])}, true
	}
	if m := barePair.FindStringSubmatch(text); m != nil {
		return [2]string{canonicalName(m[1]), canonicalName(m[2])}, true
	}
	return ends, false
}

// flawOf says what keeps a text from being a name, or returns "". It goes on from "has".
func flawOf(name string) string {
	const longest = 1 << 12
	if len(name) > longest {
		return "a name of more than 4096 bytes"
	}
	if isWhole(name) {
		return ""
	}
	_, balanced := mask(strings.ReplaceAll(name, `"`, ""))
	switch {
	case spreadsheetError.MatchString(name):
		return "a spreadsheet's error in place of a name"
	case strings.ContainsFunc(name, unicode.IsControl):
		return "a control character"
	case !balanced:
		return "a bracket without its partner"
	case syntax.MatchString(name):
		return "signs that belong to no name"
	}
	return ""
}
