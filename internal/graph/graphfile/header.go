package graphfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A table is the rows of an edge list below any titles and header.
type table struct {
	*sheet
	header   []word   // nil if there is none
	headings []string // of each column, in lower case
	ends     [2]int   // the columns that hold an edge's names
	weight   int      // without a header, the one other column that may be filled; or -1
	rows     []row
}

// mostTitles is how many lines may stand above a header.
const mostTitles = 8

var (
	// endHeading matches what people call the ends of an edge.
	endHeading = regexp.MustCompile(`^((source|target|src|dst|dest|destination|from|to|origin|start|end|head|tail|parent|child|first|second|left|right|neighbou?r)([ _.-]?(id|name|label|node|vertex|pin)){0,2}` +
		`|(node|vertex|pin|id|name|end|endpoint|col|column|var)[ _.-]?([12abuv]|from|to))$`)
	// shortHeading matches the headings that are also common as names.
	shortHeading = regexp.MustCompile(`^([uvij]|[vx][12])$`)
	// idHeading matches the heading of a column that numbers the rows.
	idHeading = regexp.MustCompile(`^(|#|id|idx|index|no\.?|nr\.?|number|row|key|edge|edge[ _.-]?(id|no|number)|unnamed: 0|\.\.\.1)$`)
	// weightHeading matches the heading of a column in which 0 may mean that there is no edge.
	weightHeading = regexp.MustCompile(`^(w|wt|weights?|value|cost|length|dist(ance)?|capacity|count|freq|n|(is[ _]?|has[ _]?)?(edge|link(ed)?|connected|adjacent|joined|present)|adjacency|v3|2)$`)
)

// partners are the headings that go together, the surest first.
var partners = [][2]string{
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"source", "destination"}, {"source", "dest"}, {"origin", "destination"},
	{"1", "2"}, {"u", "v"}, {"a", "b"}, {"i", "j"}, {"parent", "child"}, {"head", "tail"}, {"start", "end"},
}

// findTable looks for a header among the first rows.
func (s *sheet) findTable() (table, error) {
	for i, r := range s.rows[:min(len(s.rows), mostTitles+1)] {
		t := s.tableUnder(r, s.rows[i+1:])
		isHeader, err := t.findEnds(r, s.rows[:i])
		if err != nil {
			return t, err
		}
		if !isHeader || !t.mayBeTitles(s.rows[:i]) {
			continue
		}
		if at := slices.IndexFunc(s.rows[:i], t.mayBeEdge); at >= 0 {
			return t, s.errorf(s.rows[at], "may be a title above a header, or an edge; start a title with #, or put the header from,to first")
		}
		if len(t.rows) == 0 {
			return t, s.errorf(r, "is a header with no edges below it")
		}
		return t, nil
	}
	return s.bareTable(), nil
}

// tableUnder takes a row for the header.
func (s *sheet) tableUnder(header row, rows []row) table {
	t := table{sheet: s, header: s.of(header), rows: rows, weight: -1}
	// R and pandas give the column of row names no heading at all.
	if len(rows) > 0 && every(rows, func(r row) bool { return r.width() == header.width()+1 && (r.is(quotedFirst) || header.is(indented)) }) && t.isNumbering(0) {
		t.headings = []string{""}
	}
	for _, w := range t.header {
		t.headings = append(t.headings, strings.ToLower(start(s.texts[w])))
	}
	return t
}

// findEnds reports whether the row is a header, and if so chooses the columns.
func (t *table) findEnds(header row, above []row) (bool, error) {
	if len(t.headings) < 2 {
		return false, nil
	}
	known := t.columnsWhere(func(column int) bool { return endHeading.MatchString(t.headings[column]) })
	if len(known) < 2 {
		known = t.columnsWhere(func(column int) bool { return shortHeading.MatchString(t.headings[column]) })
	}
	if len(known) >= 2 {
		paired := t.pairUp(known)
		if t.headsItsColumns(above) {
			if !paired && len(known) > 2 {
				return false, t.errorf(header, "has several columns that may hold the ends of an edge; call two of them from and to")
			}
			return true, nil
		}
	}
	return t.findUnknownEnds(header, above)
}

// pairUp chooses two of the columns, and reports whether their headings go together.
func (t *table) pairUp(columns []int) bool {
	for _, pair := range partners {
		for _, from := range columns {
			at := strings.LastIndex(t.headings[from], pair[0])
			if at < 0 {
				continue
			}
			partner := t.headings[from][:at] + pair[1] + t.headings[from][at+len(pair[0]):]
			if to := slices.Index(t.headings, partner); slices.Contains(columns, to) {
				t.ends = [2]int{min(from, to), max(from, to)}
				return true
			}
		}
	}
	t.ends = [2]int(columns)
	return false
}

var numberedName = regexp.MustCompile(`^(\pL+[ _.-]?)\d+$`)

// headsItsColumns reports whether the headings of the ends are unlike the names
// of pins: no other row has them, or others of their series.
func (t table) headsItsColumns(above []row) bool {
	unheaded := len(t.headings) - len(t.header)
	from, to := t.header[t.ends[0]-unheaded], t.header[t.ends[1]-unheaded]
	if t.mentions(t.rows, from, to) || t.mentions(above, from, to) {
		return false
	}
	if len(t.headings) > 2 && !t.isNumberAt(slices.IndexFunc(t.header, func(w word) bool { return w != from && w != to })) {
		return true
	}
	heading := t.texts[from]
	series := numberedName.FindStringSubmatch(heading)
	short := shortHeading.MatchString(strings.ToLower(heading))
	if short && len(t.rows) == 0 {
		return heading == "V1"
	}
	return series == nil && !short || !t.hasName(func(name string) bool {
		switch {
		case isWhole(name):
			return false
		case short && series == nil:
			return len(name) == 1
		case short:
			return numberedName.MatchString(name) && !isWord(strings.TrimRight(name, "0123456789"))
		}
		return strings.HasPrefix(name, series[1])
	})
}

func (t table) isNumberAt(column int) bool {
	return column >= 0 && t.kinds[t.header[column]].isNumber()
}

// findUnknownEnds knows a header by how it differs from the rows below: words above
// numbers or tuples, or the headings that pandas and R make up.
func (t *table) findUnknownEnds(header row, above []row) (bool, error) {
	if len(t.rows) == 0 {
		return false, nil
	}
	switch headings := strings.Join(t.headings, " "); {
	case t.isNumbering(0) && slices.Contains([]string{" 0 1", " 0 1 2", " [,1] [,2]", " [,1] [,2] [,3]"}, headings):
		t.ends = [2]int{1, 2}
		return true, nil
	case headings == "0 1" || headings == "0 1 2":
		t.ends = [2]int{0, 1}
		return len(above) == 0 && len(t.rows) > 1 && !t.hasName(isNumber), nil
	}
	columns := t.columnsWhere(func(column int) bool { return !weightHeading.MatchString(t.headings[column]) && !t.isEmpty(column) })
	if len(columns) < 2 {
		columns = t.columnsWhere(func(column int) bool { return !t.isEmpty(column) })
	}
	numbered := len(columns) > 2 && idHeading.MatchString(t.headings[columns[0]]) && t.isDistinct(columns[0])
	if numbered {
		columns = columns[1:]
	}
	if len(columns) < 2 {
		return false, nil
	}
	t.ends = [2]int(columns)
	if slices.ContainsFunc(t.ends[:], func(column int) bool { return t.headings[column] == "" || kindOf(t.headings[column]) != wordKind }) {
		return false, nil
	}
	unlike := t.endsAreAll(wholeKind) || !t.hasName(func(name string) bool { return !isGroup(name) }) || numbered && len(columns) == 2 || t.isWordOverNumbers()
	mayBeIDs := len(columns) > 2 && t.sameKind(columns[1], columns[2]) &&
		(t.isNumbering(columns[0]) && len(t.rows) > 2 || t.isDistinct(columns[0]) && !t.sameKind(columns[0], columns[1]))
	if unlike && (!numbered && mayBeIDs || numbered && t.headings[0] == "id" && !areAlike(t.headings[t.ends[0]], t.headings[t.ends[1]])) {
		return false, t.errorf(header, "does not say whether its first column numbers the rows; call the two ends of an edge from and to")
	}
	return unlike, nil
}

// areAlike reports whether two headings are as like each other as a and b, or city1 and city2.
func areAlike(a, b string) bool {
	const stem = 3
	return max(len(a), len(b)) < stem || min(len(a), len(b)) >= stem && (a[:stem] == b[:stem] || a[len(a)-stem:] == b[len(b)-stem:])
}

// isWordOverNumbers reports whether a column other than the ends has a word above nothing but numbers.
func (t table) isWordOverNumbers() bool {
	last := len(t.headings) - 1
	return last > t.ends[1] && kindOf(t.headings[last]) == wordKind && every(t.rows, func(r row) bool { return isNumber(t.texts[t.at(r, last)]) })
}

// bareTable takes the first two columns that hold names.
func (s *sheet) bareTable() table {
	t := table{sheet: s, rows: s.rows, weight: -1}
	var columns []int
	for column := range 2 * mostTitles {
		if !t.isEmpty(column) {
			columns = append(columns, column)
		}
	}
	if len(columns) > 2 && t.isNumbering(columns[0]) && t.sameKind(columns[1], columns[2]) && !s.kinds[s.at(s.rows[0], columns[1])].isNumber() {
		columns = columns[1:]
	}
	t.ends = [2]int{0, 1}
	if len(columns) >= 2 {
		t.ends = [2]int(columns)
	}
	// Whole numbers beside lone pins are more likely neighbours than weights.
	fractional := slices.ContainsFunc(t.rows, func(r row) bool { return r.is(attributed) })
	if len(columns) > 2 && every(t.rows, func(r row) bool {
		return fractional && r.width() <= t.ends[1] || isNumber(s.texts[s.at(r, columns[2])])
	}) {
		t.weight = columns[2]
	}
	return t
}

func (t table) columnsWhere(test func(column int) bool) (columns []int) {
	const mostColumns = 256
	for column := range min(len(t.headings), mostColumns) {
		if test(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (t table) isHeader(r row) bool { return t.header != nil && slices.Equal(t.of(r), t.header) }

func (t table) isEmpty(column int) bool {
	return every(t.rows, func(r row) bool { return t.at(r, column) == emptyWord })
}

// sameKind reports whether two columns have the same kind of thing in every row.
func (t table) sameKind(a, b int) bool {
	return every(t.rows, func(r row) bool { return t.kinds[t.at(r, a)] == t.kinds[t.at(r, b)] })
}

// isDistinct reports whether no two rows have the same in a column.
func (t table) isDistinct(column int) bool {
	seen := make([]bool, len(t.texts))
	return every(t.rows, func(r row) bool {
		isNew := !seen[t.at(r, column)]
		seen[t.at(r, column)] = true
		return isNew
	})
}

// isNumbering reports whether a column's numbers increase, as those of rows do.
func (t table) isNumbering(column int) bool {
	last := -1
	return every(t.rows, func(r row) bool {
		n, err := strconv.Atoi(strings.Trim(t.texts[t.at(r, column)], "[,]e")) // R prints [1,], and edges go by e1
		increases := err == nil && n > last
		last = n
		return increases
	})
}

func (t table) endsAreAll(k kind) bool {
	return every(t.rows, func(r row) bool {
		second := t.kinds[t.at(r, t.ends[1])]
		return t.kinds[t.at(r, t.ends[0])] == k && (second == k || second == emptyKind) || t.isHeader(r)
	})
}

// hasName reports whether an end of some edge passes a test.
func (t table) hasName(test func(string) bool) bool {
	return slices.ContainsFunc(t.rows, func(r row) bool {
		from, to := t.texts[t.at(r, t.ends[0])], t.texts[t.at(r, t.ends[1])]
		return (test(from) || to != "" && test(to)) && !t.isHeader(r)
	})
}

// mentions reports whether a row other than the header has any of the words.
func (t table) mentions(rows []row, words ...word) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(t.of(r), func(w word) bool { return w != emptyWord && slices.Contains(words, w) }) && !t.isHeader(r)
	})
}

// isShapedLikeRows reports whether a row is written as the table's first is.
func (t table) isShapedLikeRows(r row) bool {
	return len(t.rows) > 0 && r.width() > 1 && r.width() == t.rows[0].width() && r.is(spaced) == t.rows[0].is(spaced)
}

// mayBeTitles reports whether none of the rows above a header is plainly an edge.
func (t table) mayBeTitles(above []row) bool {
	return !slices.ContainsFunc(above, func(r row) bool {
		first := t.texts[t.at(r, 0)]
		return (t.isShapedLikeRows(r) || len(t.rows) == 0 && r.width() > 1) && (len(first) < 3 && !(r.is(spaced) && t.endsAreAll(wholeKind)) || isWhole(first) || t.mentions(t.rows, t.at(r, 0)))
	})
}

// mayBeEdge reports whether a row above the header would pass for one of the table's.
func (t table) mayBeEdge(r row) bool {
	return t.isShapedLikeRows(r) && !(r.is(spaced) && t.endsAreAll(wholeKind)) && !strings.HasSuffix(t.texts[t.at(r, 0)], ":")
}
