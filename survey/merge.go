package survey

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// Merge reads this study's records instead of computing them, as [Survey.Merge] does
// rows. The text must have the study's subject and columns. It may have further
// columns, or lack the letters, but all its rows must be alike in that.
func (s Study) Merge(r io.Reader) ([]Record, error) {
	l, err := s.layout(CSV)
	if err != nil {
		return nil, err
	}
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	m := merger{layout: l, letters: s.Letters(), names: newNameIndex(s.list.rules), found: make(map[string]*Record, len(s.list.rules))}
	reader, number := rowReader{comma: ',', header: strings.Split("rule,"+namesOf(l.columns, ","), ",")}, 0
	for line := range strings.Lines(text) {
		number++
		row, err := reader.read(line)
		if err == nil && row != nil {
			err = m.add(row, number)
		}
		if errors.Is(err, errDisagrees) {
			return nil, fmt.Errorf("line %d %w", number, err)
		}
		if err != nil && content(line) != "" { // else a comment, or empty cells
			return nil, fmt.Errorf("line %d, %s, %w", number, fault.Quote(strings.TrimSpace(line)), err)
		}
	}
	return m.inOrder(s.list)
}

var errDisagrees = fault.Invalidf("disagrees with an earlier row")

// A merger gathers rows in any order.
type merger struct {
	layout  layout
	letters []string
	names   nameIndex

	found     map[string]*Record // by key
	firstLine int                // of the rows
	shape     shape              // of that row, and so of all
	lettered  []string           // the letters that the rows have
}

// key tells rows apart. Two choices of the letters may give one rule.
func (m *merger) key(name string, cellOf func(letter string) string) string {
	for _, letter := range m.lettered {
		name += "\n" + cellOf(letter)
	}
	return name
}

// add takes in the row on a line. An error goes on from "line 7".
func (m *merger) add(row cells, number int) error {
	r, ours := m.names.find(row["rule"])
	if !ours {
		return fault.Invalidf("has the rule %s, which is not in this survey", fault.Quote(row["rule"]))
	}
	if err := m.layout.checkOrigin(row); err != nil {
		return err
	}
	shape := row.shape(func(name string) bool { return slices.Contains(m.letters, name) })
	if m.firstLine == 0 {
		m.firstLine, m.shape = number, shape
		m.lettered = slices.DeleteFunc(slices.Clone(m.letters), func(letter string) bool { return !row.has(letter) })
	}
	if shape != m.shape {
		return fault.Invalidf("has %v, but line %d has %v; merge only the parts of one survey", shape, m.firstLine, m.shape)
	}
	r.Name = r.name()
	record, err := m.layout.read(row, Record{Row: Row{Rule: r}})
	if err != nil {
		return err
	}
	key := m.key(r.Name, func(letter string) string { return digitsOf(row[letter]) })
	if earlier, twice := m.found[key]; twice && m.layout.line(*earlier) != m.layout.line(record) {
		return fmt.Errorf("%w of %s", errDisagrees, fault.Quote(r.Name))
	}
	m.found[key] = &record
	return nil
}

// inOrder returns a record for each rule of the list.
func (m *merger) inOrder(list ruleList) ([]Record, error) {
	records, lacking, firstLacking := make([]Record, len(list.rules)), 0, ""
	for index := range records {
		blank := list.blank(index)
		found, ok := m.found[m.key(blank.Name, func(letter string) string { return letterColumn(letter).write(&blank) })]
		if !ok {
			lacking, firstLacking = lacking+1, cmp.Or(firstLacking, blank.label())
			continue
		}
		records[index] = *found
		records[index].Rule, records[index].Parameters = blank.Rule, blank.Parameters
	}
	if lacking > 0 {
		return nil, fault.Invalidf("it has rows for %d of the %d rules, and none for %s", len(records)-lacking, len(records), firstLacking)
	}
	return records, nil
}

// A nameIndex finds a survey's rules by their names, as a CSV row begins with them.
type nameIndex map[string]Rule

func nameKey(name string) string { return CSV.escape(strings.TrimSpace(name)) }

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
