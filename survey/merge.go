package survey

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// Merge reads this survey's rows instead of computing them, and returns them in
// order. The text is CSV or JSON, such as the output of all shards joined in any
// order, headers and all. It may have been saved again by a spreadsheet or another
// tool, with other separators, more columns or another order. A row that is missing,
// is cut short, disagrees with another or belongs to another survey is an error.
func (s Survey) Merge(r io.Reader) ([]Row, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	l := layout{format: CSV, limit: s.Limit}
	names := newNameIndex(s.Rules)
	found := make(map[string]Row, len(s.Rules)) // by name
	reader, number := rowReader{comma: ',', header: columns}, 0
	for line := range strings.Lines(text) {
		number++
		cells, err := reader.read(line)
		if err == nil && cells == nil {
			continue
		}
		var row Row
		if err == nil {
			row, err = l.rowOf(cells, names)
		}
		if err != nil {
			if content(line) == "" { // a comment, or empty cells
				continue
			}
			return nil, fmt.Errorf("line %d, %s, %w", number, fault.Quote(strings.TrimSpace(line)), err)
		}
		if earlier, twice := found[row.Name]; twice && l.line(earlier) != l.line(row) {
			return nil, fault.Invalidf("line %d disagrees with an earlier row of %s", number, fault.Quote(row.Name))
		}
		found[row.Name] = row
	}

	rows := make([]Row, len(s.Rules))
	for i, r := range s.Rules {
		row, ok := found[r.name()]
		if !ok {
			return nil, fault.Invalidf("it has rows for %d of the %d rules, and none for %s", len(found), len(names), fault.Quote(r.name()))
		}
		row.Game, row.Params = r.Game, r.Params
		rows[i] = row
	}
	return rows, nil
}

// rowOf reads cells that are in the order of columns. An error goes on from "line 7".
func (l layout) rowOf(cells []string, names nameIndex) (Row, error) {
	r, ours := names.find(cells[0])
	if !ours {
		return Row{}, fault.Invalidf("has the rule %s, which is not in this survey", fault.Quote(cells[0]))
	}
	if limit, err := strconv.ParseInt(cells[len(cells)-1], 10, 64); err == nil && limit != l.limit {
		return Row{}, fault.Invalidf("is from a survey with limit %d, not %d", limit, l.limit)
	}
	row, err := l.parse(l.lead(r.name())+strings.Join(cells[1:], ",")+"\n", r)
	if err != nil {
		return Row{}, fault.Invalidf("lacks a status (proved, apparent or unknown) or the whole numbers that go with it")
	}
	return row, nil
}

// A nameIndex finds a survey's rules by their names, as a CSV row begins with them.
type nameIndex map[string]Rule

func nameKey(name string) string { return layout{format: CSV}.lead(strings.TrimSpace(name)) }

func newNameIndex(rules []Rule) nameIndex {
	index := make(nameIndex, len(rules))
	for _, r := range rules {
		index[nameKey(r.name())] = r
	}
	return index
}

// find also knows a code that a spreadsheet took for a number: 4 for 4.0, 0,7 for 0.7.
func (index nameIndex) find(name string) (Rule, bool) {
	r, ok := index[nameKey(name)]
	if !ok && strings.Trim(name, "0123456789.,") == "" {
		if game, err := kayles.Parse(name); err == nil {
			r, ok = index[nameKey(game.Code())]
		}
	}
	return r, ok
}

// columns are those of CSV and the fields of JSON, in the order that a survey writes.
var columns = strings.Split(strings.TrimSpace(csvHeader), ",")

var jsonLine = regexp.MustCompile(`^\s*\{\s*"`)

// A rowReader reads lines of JSON, and lines of CSV as their latest header says.
type rowReader struct {
	comma  rune
	header []string
}

// read returns a row's cells in the order of columns, or nil for a header.
// An error goes on from "line 7".
func (r *rowReader) read(line string) ([]string, error) {
	var fields map[string]string
	var err error
	switch {
	case jsonLine.MatchString(line):
		fields, err = jsonFields(line)
	case r.readHeader(line):
		return nil, nil
	default:
		fields, err = r.csvFields(line)
	}
	if err != nil {
		return nil, err
	}
	cells := []string{fields["rule"], strings.ToLower(fields["status"])}
	for _, column := range columns[len(cells):] {
		// A data frame holds a column with empty cells as floats, or fills them in.
		if cell := fields[column]; cell == "NA" {
			cells = append(cells, "")
		} else {
			cells = append(cells, strings.TrimSuffix(cell, ".0"))
		}
	}
	return cells, nil
}

// readHeader reports whether a line is a header, and if so goes by it from now on.
func (r *rowReader) readHeader(line string) bool {
	if line = strings.ToLower(line); !strings.Contains(line, "saltus") {
		return false
	}
	for _, comma := range ",;\t" {
		header := splitCells(line, comma)
		if !slices.ContainsFunc(columns, func(column string) bool { return !slices.Contains(header, column) }) {
			r.comma, r.header = comma, header
			return true
		}
	}
	return false
}

func (r *rowReader) csvFields(line string) (map[string]string, error) {
	cells := splitCells(line, r.comma)
	switch {
	case len(cells) != len(r.header):
		return nil, fault.Invalidf("is neither a row of %d cells nor a header with %s", len(r.header), strings.Join(columns, ","))
	case !strings.HasSuffix(line, "\n") && slices.Contains(columns[:len(columns)-1], r.header[len(cells)-1]):
		// Only a limit that was cut short would be noticed.
		return nil, fault.Invalidf("may be cut short; if it is whole, end it with a line break")
	}
	fields := make(map[string]string, len(cells))
	for i, cell := range cells {
		fields[r.header[i]] = cell
	}
	return fields, nil
}

// splitCells returns nothing for a line that is not CSV.
func splitCells(line string, comma rune) []string {
	reader := newCSVReader(line, comma)
	reader.Comment = 0 // a name given in Go may begin with #
	cells, err := reader.Read()
	if err != nil {
		return nil
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func jsonFields(line string) (map[string]string, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		return nil, fault.Invalidf("is not a whole JSON object; write one a line")
	}
	fields := make(map[string]string, len(object))
	for name, value := range object {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		fields[name] = strings.TrimSpace(text)
	}
	return fields, nil
}
