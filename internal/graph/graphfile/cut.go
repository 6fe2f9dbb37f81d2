package graphfile

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A style is how a line was written, beyond what its fields say.
type style uint8

const (
	spaced      style = 1 << iota // nothing but blanks separates the fields
	tabbed                        // tabs do
	semicoloned                   // semicolons do
	paired                        // a dash does, or the fields are in brackets
	attributed                    // attributes follow, or the last field is a number with a point or a sign
	openEnded                     // one field stands beside an empty one
	indented
	quotedFirst // the first field is in quotation marks
)

// A layout is what the whole of a text says of how to cut each line.
type layout struct {
	delimited      bool // some line has a comma, semicolon, tab or bar between two fields
	groupsAreCells bool // some line has a tuple beside another field, so a lone one is not opened
}

var (
	// A comment after the fields.
	trailingComment = regexp.MustCompile(`\s(#\s.*|#|//.*)$`)
	// The start of attributes as Python prints them.
	attributes = regexp.MustCompile(`^"?\{\s*(\}|['"]+[^'"]*['"]+\s*:|\w+\s*:)`)
	// A tab beside a comma or semicolon only lines the fields up.
	paddingTab = regexp.MustCompile(`[,;] *\t|\t *[,;]`)
	// Pairs with commas inside and blanks between: 1,2 2,3.
	spacedPairs = regexp.MustCompile(`^\d+,\d+( +\d+,\d+)+$`)

	errQuote = errors.New("has a quotation mark out of place")
)

// layoutOf looks through a text.
func layoutOf(d *document) (found layout, err error) {
	hasBrackets, hasSeparators := strings.ContainsAny(d.text, "([{"), strings.ContainsAny(d.text, ",;\t|")
	for l := range d.lines() {
		if err := d.fits(l); err != nil {
			return found, err
		}
		mayHaveGroups := hasBrackets && strings.ContainsAny(l.text, "([{")
		mayBeFirstDelimited := hasSeparators && !found.delimited && strings.ContainsAny(l.text, ",;\t|")
		if !mayHaveGroups && !mayBeFirstDelimited {
			continue
		}
		fields, how, _ := layout{groupsAreCells: true}.cut(l.text)
		if len(fields) > 1 {
			found.delimited = found.delimited || how&(spaced|paired) == 0
			found.groupsAreCells = found.groupsAreCells || slices.ContainsFunc(fields, isGroup)
		}
	}
	return found, nil
}

// cutPlainPair is a quick cut for the usual line, two numbers and one separator. It
// appends nothing for any other.
func cutPlainPair(fields []string, text string) ([]string, style) {
	at := strings.IndexFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	if at <= 0 || !isWhole(text[at+1:]) {
		return fields, 0
	}
	var how style
	switch text[at] {
	case ' ':
		how = spaced
	case '\t':
		how = tabbed
	case ',':
	default:
		return fields, 0
	}
	return append(fields, text[:at], text[at+1:]), how
}

// cut splits a line at its tabs, semicolons, commas or bars, or else at its blanks.
// What is in quotation marks or brackets stays whole.
func (y layout) cut(whole string) (fields []string, how style, err error) {
	text, how := y.trim(whole)
	hidden, balanced := mask(text)
	separator := separatorOf(hidden)
	if separator == ' ' && !strings.Contains(text, `"`) {
		emptyCellBeside := y.delimited && strings.ContainsAny(strings.Replace(whole, text, "", 1), ",;\t") && how&(paired|attributed) == 0
		ends, isPair := [2]string{}, false
		if strings.ContainsAny(text, "-–—↔→~=\\\uf3d4") && !isGroup(text) {
			ends, isPair = endsOf(text)
		}
		switch {
		case emptyCellBeside && (strings.ContainsAny(whole, ",;") || kindOf(text) != pairKind):
			return []string{text}, how | openEnded, nil
		case isPair:
			return ends[:], how | paired, nil
		}
		how |= spaced
	}
	switch separator {
	case '\t':
		how |= tabbed
	case ';':
		how |= semicoloned
	}
	switch {
	case strings.Contains(text, `"`) && !(balanced && strings.ContainsAny(hidden, "([{")):
		fields, err = splitQuoted(text, separator)
		if err != nil {
			return nil, how, err
		}
	case balanced:
		fields = splitAt(text, hidden, separator)
	default:
		fields = splitAt(text, text, separator)
	}
	if how&paired != 0 {
		fields = unquoted(fields)
	}
	if len(fields) <= 2 {
		return fields, how, nil
	}
	switch last := fields[len(fields)-1]; {
	case last == "None" && how&paired != 0, how&spaced != 0 && last[0] == '#': // Sage's lack of a label; a comment
		fields = fields[:len(fields)-1]
	case !isWhole(strings.TrimSpace(last)) && isNumber(strings.TrimSpace(last)):
		how |= attributed
	}
	return fields, how, nil
}

// trim removes what surrounds a line's fields.
func (y layout) trim(text string) (string, style) {
	var how style
	if strings.HasPrefix(text, " ") {
		how |= indented
	}
	if strings.ContainsAny(text, "#/") {
		hidden, _ := mask(text)
		if at := trailingComment.FindStringIndex(hidden); at != nil {
			text = text[:at[0]]
		}
	}
	text = strings.TrimLeft(strings.TrimRight(text, " \t,;"), " ")
	if n := len(text); n > 2 && text[0] == '|' && text[n-1] == '|' { // a row of a Markdown table
		text = text[1 : n-1]
	}
	if strings.Contains(text, "\t") && paddingTab.MatchString(text) {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	if inner := strings.TrimLeft(text, "\t"); !y.groupsAreCells && isGroup(inner) {
		text, how = strings.TrimSpace(inner[1:len(inner)-1]), how|paired
		if strings.HasPrefix(text, "'") && !strings.Contains(text, `"`) { // Python's strings
			text = strings.ReplaceAll(text, "'", `"`)
		}
	}
	if strings.HasSuffix(text, "}") || strings.HasSuffix(text, `}"`) {
		hidden, _ := mask(text)
		at := strings.LastIndexAny(hidden, " \t,;|") + 1
		if at > 0 && attributes.MatchString(text[at:]) {
			text, how = strings.TrimRight(text[:at], " \t,;|"), how|attributed
		}
	}
	if strings.HasPrefix(text, `"`) {
		how |= quotedFirst
	}
	return text, how
}

// separatorOf takes a line that is masked.
func separatorOf(hidden string) rune {
	hidden = strings.TrimLeft(hidden, "\t")
	for _, separator := range "\t;,|" {
		if strings.ContainsRune(hidden, separator) && (separator != ',' || !strings.Contains(hidden, " ") || !spacedPairs.MatchString(hidden)) {
			return separator
		}
	}
	return ' '
}

func splitQuoted(text string, separator rune) ([]string, error) {
	if separator == ' ' {
		text = strings.TrimSpace(text)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	fields, err := reader.Read()
	if err != nil {
		return nil, errQuote
	}
	return fields, nil
}

// splitAt cuts a text where its mask has the separator. Blanks in a row count as one.
func splitAt(text, hidden string, separator rune) (fields []string) {
	for part := range strings.SplitSeq(hidden, string(separator)) {
		if field := strings.TrimSpace(text[:len(part)]); field != "" || separator != ' ' {
			fields = append(fields, field)
		}
		text = text[min(len(part)+1, len(text)):]
	}
	return fields
}

// unquoted removes the quotes of Python's strings.
func unquoted(fields []string) []string {
	for i, field := range fields {
		if n := len(field); n > 2 && field[0] == '\'' && field[n-1] == '\'' {
			fields[i] = field[1 : n-1]
		}
	}
	return fields
}
