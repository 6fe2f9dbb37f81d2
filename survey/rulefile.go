package survey

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/text"
)

// ReadRules reads a file with one rule or pattern a line, as [Expand] takes them.
// Blank lines are skipped, and # begins a comment.
//
// The file may instead be a table, with commas, semicolons or tabs, whose header
// has a column called rule, code or game. A survey's own CSV is one. Lines above
// the header are skipped, unless they are rules. The text may be UTF-8, UTF-16 or
// Windows-1252, with any line ends.
func ReadRules(r io.Reader, maxSize int64) ([]Rule, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	var list ruleList
	add := func(number int, entry string) error {
		if err := list.add(entry, maxSize); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		return nil
	}
	if t, ok := findTable(text); ok {
		err = t.each(add)
	} else {
		err = eachLine(text, add)
	}
	if err == nil && len(list.rules) == 0 {
		err = fault.Invalidf("it holds no rules; write one a line, such as 0.77")
	}
	if err != nil {
		return nil, err
	}
	return list.rules, nil
}

// maxFileBytes is room for the rows of the largest survey.
const maxFileBytes = 128 * MaxRules

// readText returns a file as UTF-8 with \n for line ends.
func readText(r io.Reader) (string, error) {
	all, err := text.ReadAll(r, maxFileBytes)
	switch {
	case err != nil:
		return "", err
	case strings.HasPrefix(all, "PK\x03\x04"):
		return "", fault.Invalidf("it is a spreadsheet or an archive; save it as CSV or plain text")
	case strings.Contains(all, "\x00\x00\x00"):
		return "", fault.Invalidf("it is not text in UTF-8 or UTF-16")
	}
	// A zero byte shows as nothing, and UTF-16 without its mark has one beside each letter.
	return strings.ReplaceAll(all, "\x00", ""), nil
}

// content returns a line without its comment and the empty cells after it. The
// fence of a Markdown code block counts as a comment.
func content(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, "```")
	return strings.TrimSpace(strings.TrimRight(strings.TrimSpace(line), ",; \t"))
}

func eachLine(text string, use func(number int, entry string) error) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		entry := content(line)
		if strings.Trim(entry, `",;`) == "" {
			continue
		}
		if strings.Contains(entry, "\t") && !isList(entry) { // as a space, it would join two cells into one code
			return fault.Invalidf("line %d: %s has several columns; add a header that calls one of them rule", number, fault.Quote(entry))
		}
		if err := use(number, entry); err != nil {
			return err
		}
	}
	return nil
}

// A table is the part of a file below a header.
type table struct {
	text            string
	linesAbove      int
	comma           rune
	column, columns int
}

var ruleHeading = regexp.MustCompile(`(?i)^[\s\p{Z}]*(rule|code|game)s?[\s\p{Z}]*$`)

// findTable looks for a header among the lines before the first rule.
func findTable(text string) (table, bool) {
	const mostTitleLines = 100
	for number := 1; text != "" && number <= mostTitleLines; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		if _, err := Expand(strings.ReplaceAll(content(line), "?", "4"), 0); err == nil {
			break
		}
		if content(line) == "" && !strings.ContainsAny(line, ",;\t") {
			continue
		}
		for _, comma := range "\t;," {
			cells, _ := newCSVReader(line, comma).Read()
			if column := ruleColumn(cells); column >= 0 && !strings.HasPrefix(line, "# ") {
				return table{text, number, comma, column, len(cells)}, true
			}
		}
	}
	return table{}, false
}

// ruleColumn prefers "rule" to "code", and that to "game", which may hold titles.
func ruleColumn(cells []string) int {
	for _, want := range []string{"rule", "code", "game"} {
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
