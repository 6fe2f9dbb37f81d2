package graphfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// A table is the rows of an edge list below any titles and header.
type table struct {
	header []string // nil if there is none
	ends   [2]int   // the columns that hold an edge's names
	rows   []row
}

// mostTitles is how many lines may stand above a header.
const mostTitles = 8

// endHeading matches what people call the ends of an edge.
var endHeading = regexp.MustCompile(`^(?i:(source|target|src|dst|dest|destination|from|to|origin|start|end|head|tail|parent|child|first|second|left|right|neighbou?r)([ _.-]?(id|name|node|vertex|pin))?` +
	`|(node|vertex|pin|id|name|end|endpoint|col|column)[ _.-]?([12abuv]|from|to))$`)

// findTable looks for a header: a row with two headings that no other row uses as
// names, or a row of words above nothing but numbers.
func findTable(rows []row) (table, error) {
	for i, r := range rows[:min(len(rows), mostTitles+1)] {
		var ends []int
		for column, field := range r.fields {
			if endHeading.MatchString(field) {
				ends = append(ends, column)
			}
		}
		t := table{header: r.fields, ends: [2]int{0, 1}, rows: rows[i+1:]}
		if len(ends) >= 2 {
			t.ends = [2]int(ends)
		}
		if len(ends) >= 2 && !t.mentions(r.fields[ends[0]], r.fields[ends[1]]) && isTitle(rows[:i], t) || t.isWordsOverNumbers() && isTitle(rows[:i], t) {
			if len(t.rows) == 0 {
				return t, r.errorf("is a header with no edges below it")
			}
			return t, nil
		}
	}
	t := table{ends: [2]int{0, 1}, rows: rows}
	for t.ends[1] < mostTitles && !slices.ContainsFunc(rows, func(r row) bool { return len(r.fields) <= t.ends[1] || r.fields[t.ends[0]] != "" }) {
		t.ends = [2]int{t.ends[1], t.ends[1] + 1} // past an empty column
	}
	return t, nil
}

// mentions reports whether a row of the table uses any of the names.
func (t table) mentions(names ...string) bool {
	return slices.ContainsFunc(t.rows, func(r row) bool {
		return !slices.Equal(r.fields, t.header) && slices.ContainsFunc(r.fields, func(field string) bool { return field != "" && slices.Contains(names, field) })
	})
}

// isTitle reports whether the rows above a table can be dropped: none of them
// looks like one of its edges.
func isTitle(above []row, t table) bool {
	return !slices.ContainsFunc(above, func(r row) bool {
		return len(r.fields) == 2 && (t.mentions(r.fields...) || r.spaced == (len(t.rows) > 0 && t.rows[0].spaced) && len(r.fields[0]) < 3)
	})
}

func (t table) isWordsOverNumbers() bool {
	if len(t.header) < 2 || len(t.rows) == 0 || isNumber(t.header[0]) || isNumber(t.header[1]) {
		return false
	}
	return !slices.ContainsFunc(t.rows, func(r row) bool {
		return !slices.Equal(r.fields, t.header) && slices.ContainsFunc(r.fields[:min(len(r.fields), 2)], func(field string) bool { return !isNumber(field) })
	})
}

// checkFirstRow refuses a list without a known header if its first row reads as
// well as a title, a header or counts as it does as part of the graph.
func (t table) checkFirstRow(record Record) error {
	if t.header != nil {
		return nil
	}
	first := t.rows[0]
	names, _ := t.names(first)
	apart := len(record.Graph.Neighbours(0)) == len(names)-1 && len(record.Graph.Neighbours(int32(len(names)-1))) == len(names)-1
	var doubt string
	switch {
	case len(names) == 1 && apart && (isNumber(names[0]) && t.countsPins(names[0], record) || isWord(names[0])):
		doubt = "a title or a count, or a lone pin"
	case len(names) == 2 && names[1] == strconv.Itoa(len(t.rows)-1) && len(t.rows) > 2 && t.countsPins(names[0], record):
		doubt = "the counts of pins and edges, or an edge"
	case len(names) == 2 && apart && isWord(names[0]) && isWord(names[1]) && len(t.rows) > 2 && len(record.Graph.Components()) == 2:
		doubt = "a header, or an edge apart from the rest"
	default:
		return nil
	}
	return first.wrap(fault.Invalidf("%s may be %s; start it with # to skip it, or put the header from,to above it to keep it", fault.Quote(strings.TrimSpace(first.text)), doubt))
}

// countsPins reports whether the pins below the first row are numbers up to count.
func (t table) countsPins(count string, record Record) bool {
	most, err := strconv.Atoi(count)
	return err == nil && !slices.ContainsFunc(record.Names, func(name string) bool {
		n, err := strconv.Atoi(name)
		return err != nil || n > most && name != t.rows[0].fields[len(t.rows[0].fields)-1]
	})
}

// isWord tells a word from the letter or two that people name vertices with.
func isWord(name string) bool { return len(name) > 2 && !isNumber(name) }
