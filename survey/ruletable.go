package survey

import (
	"cmp"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// A table is the part of a file below a header.
type table struct {
	text            string
	linesAbove      int
	comma           rune // | for Markdown, and a blank for aligned columns
	column, columns int
}

var ruleHeading = regexp.MustCompile(`(?i)^[\s\p{Z}]*(?:octal[ _-]?|game[ _-])?(rule|code|game|octal)(?:s|set)?[\s\p{Z}]*$`)

// findTable looks for a header among the lines before the first rule.
func findTable(text string) (table, bool) {
	const mostTitleLines = 100
	for number := 1; text != "" && number <= mostTitleLines; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		if hasRule(line) {
			break
		}
		if content(line) == "" && !strings.ContainsAny(line, ",;\t") || strings.HasPrefix(line, "# ") {
			continue
		}
		for _, comma := range "\t;,| " {
			t := table{text: text, linesAbove: number, comma: comma}
			cells := t.cut(line)
			t.column, t.columns = ruleColumn(cells), len(cells)
			if t.column >= 0 && (comma != ' ' || t.fitsFirstRow()) {
				return t, true
			}
		}
	}
	return table{}, false
}

// hasRule reports whether a line is more than a title: it is a rule, or has a code.
func hasRule(line string) bool {
	for l := range ruleLines(line) {
		isCode := func(cell string) bool { return codeOrList.MatchString(cell) && isRule(cell) }
		return isRule(l.text) || len(l.cells) > 0 && isCode(l.cells[0]) || l.separator != ' ' && slices.ContainsFunc(l.cells, isCode)
	}
	return false
}

// cut returns the cells of one line.
func (t table) cut(line string) []string {
	switch t.comma {
	case ' ':
		return splitOutsideBrackets(content(line), ' ')
	case '|':
		line = strings.TrimSpace(strings.ReplaceAll(line, `\|`, "/"))
		if !strings.Contains(line, "|") {
			return nil
		}
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
		for i, cell := range cells {
			cells[i] = withoutMarkdown(strings.TrimSpace(cell))
		}
		return cells
	}
	cells, _ := newCSVReader(line, t.comma).Read()
	return cells
}

// fitsFirstRow tells a header of aligned columns from a title such as "My octal games".
func (t table) fitsFirstRow() bool {
	for l := range ruleLines(t.text) {
		return len(t.cut(l.text)) > 1 && ruleColumn(t.cut(l.text)) < 0 && !strings.ContainsAny(string(l.separator), "\t|;,")
	}
	return false
}

// eachOfLines is each for a table that is not CSV.
func (t table) eachOfLines(use func(number int, entry string) error) error {
	number, width := t.linesAbove, 0
	for line := range strings.Lines(t.text) {
		number++
		if content(line) == "" || isTableRule(content(line)) {
			continue
		}
		cells := t.cut(line)
		width = cmp.Or(width, len(cells))
		switch {
		case t.column < len(cells) && ruleHeading.MatchString(cells[t.column]): // tables were joined
		case t.comma == '|' && len(cells) != t.columns, t.comma == ' ' && !t.isAlignedRow(cells, width):
			return fault.Invalidf("line %d, %s, does not have the columns of the header; start it with # if it is a note", number, fault.Quote(strings.TrimSpace(line)))
		default:
			if err := use(number, cells[t.column]); err != nil {
				return err
			}
		}
	}
	return nil
}

// isAlignedRow guards against a name with blanks, which would pass for several cells.
// It takes the width of the table's first row, as a heading too may be several words.
func (t table) isAlignedRow(cells []string, width int) bool {
	switch {
	case len(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return figureCell.MatchString(cell) || !isRule(cell) }):
		return false // a list, below a title
	case t.column > 0:
		return len(cells) == t.columns
	case len(cells) == 0 || len(cells) > t.columns:
		return false
	case codeOrList.MatchString(cells[0]):
		return true
	}
	return len(cells) == width && !isRule(strings.Join(cells[:min(2, len(cells))], " "))
}

// ruleColumn prefers "rule" to "code", and that to "game", which may hold titles.
func ruleColumn(cells []string) int {
	for _, want := range []string{"rule", "code", "game", "octal"} {
		if column := slices.IndexFunc(cells, func(cell string) bool {
			match := ruleHeading.FindStringSubmatch(cell)
			return match != nil && strings.EqualFold(match[1], want)
		}); column >= 0 {
			return column
		}
	}
	return -1
}

func newCSVReader(text string, comma rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = comma, '#', -1
	reader.TrimLeadingSpace = comma != '\t'
	return reader
}

func (t table) each(use func(number int, entry string) error) error {
	if t.comma == '|' || t.comma == ' ' {
		return t.eachOfLines(use)
	}
	if t.columns == 1 {
		return eachLine(strings.Repeat("\n", t.linesAbove)+t.text, func(number int, entry string) error {
			if ruleHeading.MatchString(strings.Trim(entry, `"`)) {
				return nil
			}
			return use(number, entry)
		})
	}
	reader := newCSVReader(t.text, t.comma)
	for {
		cells, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fault.Invalidf("line %d: %v", t.linesAbove+bad.StartLine, bad.Err)
		}
		if err != nil {
			return nil // a string ends in nothing but io.EOF
		}
		number, _ := reader.FieldPos(0)
		number += t.linesAbove
		cells = t.joinList(cells)
		switch {
		case content(strings.Join(cells, "")) == "":
		case len(cells) > t.columns && content(strings.Join(cells[t.columns:], "")) != "":
			return fault.Invalidf("line %d has %d cells, but the header has %d; put a cell with %q in quotes", number, len(cells), t.columns, t.comma)
		case t.column >= len(cells):
			return fault.Invalidf("line %d has no cell in the column of rules", number)
		case ruleHeading.MatchString(cells[t.column]): // tables were joined
		default:
			if err := use(number, content(cells[t.column])); err != nil {
				return err
			}
		}
	}
}

// joinList mends a rule such as K(1,2) that was cut up for want of quotes.
func (t table) joinList(cells []string) []string {
	if t.column >= len(cells) || !strings.ContainsAny(cells[t.column], "({") {
		return cells
	}
	end := t.column + 1 + slices.IndexFunc(cells[t.column:], func(cell string) bool { return strings.ContainsAny(cell, ")}") })
	if end <= t.column {
		return cells
	}
	return slices.Replace(cells, t.column, end, strings.Join(cells[t.column:end], ","))
}
