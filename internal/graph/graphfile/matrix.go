package graphfile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// A square is an adjacency matrix without its headings.
type square struct {
	order int
	row   func(v int) (entries []string, line int)
	names []string // nil if it has no headings
}

// leastCertainOrder is the order from which a matrix of 0 and 1 can be nothing else.
// As an edge list it would have a loop, or give one edge three times.
const leastCertainOrder = 3

func resemblesMatrix(d *document) bool {
	squares, err := d.squares()
	if err != nil {
		return !errors.Is(err, fault.ErrInvalid) || errors.Is(err, errMisshapen)
	}
	m := squares[0]
	top, _ := m.row(0)
	bottom, _ := m.row(m.order - 1)
	isBits := strings.Trim(strings.Join(top, "")+strings.Join(bottom, ""), "01") == ""
	corner, _ := entryOf(top[0])
	switch { // a small square is more likely a short list of edges
	case m.order < leastCertainOrder:
		return corner == 0 && isBits && (m.order == 2 || m.names == nil)
	case m.order == leastCertainOrder:
		return corner == 0
	}
	return corner == 0 || isBits
}

func readMatrix(d *document) (reading, error) {
	squares, err := d.squares()
	if err != nil {
		return reading{}, err
	}
	found := reading{certain: true}
	for _, m := range squares {
		b := d.newBuilder()
		b.number(int64(m.order), 1)
		weighted := false
		for v := 0; v < m.order && b.err == nil; v++ {
			var entries []string
			entries, b.at = m.row(v)
			weighted = b.joinRow(int32(v), entries) || weighted
		}
		b.relabel(m.names)
		if isTriangle(b.arcs) {
			b.forgetDirections()
			found.doubt = fault.Invalidf("the matrix is filled on one side of its diagonal only, so it may be directed")
		}
		record, err := b.record()
		if err != nil {
			return reading{}, err
		}
		if weighted && (isComplete(record.Graph) || m.startsWithHeadings()) {
			found.doubt = cmp.Or(found.doubt, fault.Invalidf("the matrix may hold weights, or else distances or headings"))
		}
		found.certain = found.certain && !weighted && m.order >= leastCertainOrder
		found.records = append(found.records, record)
	}
	return found, nil
}

// joinRow adds an arc for each entry that is not 0, and reports whether any is not 1.
func (b *builder) joinRow(v int32, entries []string) (weighted bool) {
	for w, entry := range entries {
		switch x, ok := entryOf(entry); {
		case !ok:
			b.failf("%s in the matrix is not a number", fault.Quote(entry))
		case x != 0:
			b.join(v, int32(w), true)
			weighted = weighted || x != 1
		}
	}
	b.fail(b.step())
	return weighted
}

func entryOf(text string) (x float64, ok bool) {
	switch text {
	case "0", "", ".", "FALSE", "False", "false":
		return 0, true
	case "1", "TRUE", "True", "true":
		return 1, true
	}
	return numberOf(text)
}

func isEntry(text string) bool {
	_, ok := entryOf(text)
	return ok
}

func isTriangle(arcs []graph.Edge) bool {
	return len(arcs) > 0 && !slices.ContainsFunc(arcs, func(arc graph.Edge) bool { return arc[0] < arc[1] != (arcs[0][0] < arcs[0][1]) })
}

// startsWithHeadings reports whether the first row is 0, 1, 2 and so on.
func (m square) startsWithHeadings() bool {
	entries, _ := m.row(0)
	return m.names == nil && len(entries) > 2 && slices.Equal(entries, countingFrom(0, len(entries)))
}

func countingFrom(first, count int) []string {
	numbers := make([]string, count)
	for i := range numbers {
		numbers[i] = strconv.Itoa(first + i)
	}
	return numbers
}

var (
	errNotSquare = fault.Invalidf("it is not a square matrix of numbers")
	errMisshapen = fault.Invalidf("it looks like a matrix, but is not square with the same headings on both sides")
)

// squares finds the matrices of a text, in any of the ways to write them.
func (d *document) squares() ([]square, error) {
	if d.isLiteral() {
		whole, err := d.asLiteral()
		if err != nil {
			return nil, err
		}
		return squareOfTerm(whole)
	}
	if squares := d.squaresOfBits(); squares != nil {
		return squares, nil
	}
	s, err := d.asSheet()
	if err != nil {
		return nil, err
	}
	if m, ok := s.squareOf(s.withoutTitles()); ok {
		return []square{m}, nil
	}
	var squares []square
	for _, rows := range s.blocks() {
		m, ok := s.squareOf(rows)
		if !ok {
			squares = nil
			break
		}
		squares = append(squares, m)
	}
	if squares != nil {
		return squares, nil
	}
	if n := len(s.rows); n > 0 && s.rows[n-1].width() > leastCertainOrder+1 && strings.Trim(strings.Join(s.textsOf(s.rows[n-1])[1:], ""), "01") == "" && s.rows[0].width() > n/2 {
		return nil, errMisshapen
	}
	return nil, errNotSquare
}

func squareOfTerm(whole term) ([]square, error) {
	n := len(whole.items)
	isEntryTerm := func(t term) bool { return t.shape == wordTerm && isEntry(t.text) }
	if !whole.isPlainList() || n == 0 || slices.ContainsFunc(whole.items, func(row term) bool {
		return !row.isPlainList() || len(row.items) != n || countFunc(row.items, isEntryTerm) != n
	}) {
		return nil, errNotSquare
	}
	return []square{{order: n, row: func(v int) ([]string, int) {
		entries := make([]string, n)
		for w, item := range whole.items[v].items {
			entries[w] = canonicalName(item.text)
		}
		return entries, 0
	}}}, nil
}

// squaresOfBits reads rows such as 0110, which may have their count above them.
func (d *document) squaresOfBits() (squares []square) {
	var rows []line
	for l := range d.lines() {
		l.text = strings.TrimSpace(l.text)
		isBits := strings.Trim(l.text, "01") == ""
		switch {
		case rows == nil && (isWhole(l.text) && l.text[0] != '0' || nautyTitle.MatchString(start(l.text))):
			continue
		case !isBits || len(l.text) < 2 || rows != nil && len(l.text) != len(rows[0].text):
			return nil
		}
		rows = append(rows, l)
		if len(rows) == len(l.text) {
			all := rows
			squares = append(squares, square{order: len(all), row: func(v int) ([]string, int) { return strings.Split(all[v].text, ""), all[v].number }})
			rows = nil
		}
	}
	if rows != nil {
		return nil
	}
	return squares
}

// withoutTitles drops the first rows if they are words, and narrower than the rest.
func (s *sheet) withoutTitles() []row {
	rows, widest := s.rows, 0
	for _, r := range rows {
		widest = max(widest, r.width())
	}
	for len(rows) > leastCertainOrder && len(s.rows)-len(rows) < mostTitles && s.kinds[s.at(rows[0], 0)] == wordKind && rows[0].width() < widest-1 {
		rows = rows[1:]
	}
	return rows
}

// madeUpHeading matches the headings that R gives to columns and rows without names.
var madeUpHeading = regexp.MustCompile(`^(?:[VX]|\[,|\[)?(\d+)(?:,?\])?$`)

// squareOf takes rows that may have their count or headings above them, and
// headings before them. Empty cells are zeros only between headings.
func (s *sheet) squareOf(rows []row) (square, bool) {
	if n := len(rows) - 1; n > 1 && rows[0].width() == 1 && s.texts[s.at(rows[0], 0)] == strconv.Itoa(n) {
		rows = rows[1:]
	}
	if len(rows) == 0 {
		return square{}, false
	}
	n := len(rows)
	hasWidth := func(rows []row, width int) bool { return every(rows, func(r row) bool { return r.width() == width }) }
	var across, down []string
	switch top := rows[0]; {
	case n > 1 && top.width() == n && (s.at(top, 0) == emptyWord || !isEntry(s.texts[s.at(top, 0)])) && every(rows, func(r row) bool { return r.width() <= n }):
		across, rows = s.textsOf(top)[1:], rows[1:]
		down = s.column(rows, 0)
	case hasWidth(rows, n):
	case n > 1 && top.width() == n-1 && hasWidth(rows[1:], n):
		across, rows = s.textsOf(top), rows[1:]
		down = s.column(rows, 0)
	case n > 1 && hasWidth(rows, n-1):
		across, rows = s.textsOf(top), rows[1:]
	case hasWidth(rows, n+1):
		down = s.column(rows, 0)
	default:
		return square{}, false
	}
	skipped := min(len(down), 1)
	names, columns, ok := matchHeadings(across, down, len(rows))
	if !ok || !every(rows, func(r row) bool {
		return !slices.ContainsFunc(s.of(r)[skipped:], func(w word) bool { return !isEntry(s.texts[w]) || w == emptyWord && (across == nil || down == nil) })
	}) {
		return square{}, false
	}
	return square{order: len(rows), names: names, row: func(v int) ([]string, int) {
		entries := make([]string, len(rows))
		for w := range entries {
			entries[w] = s.texts[s.at(rows[v], skipped+columns[w])]
		}
		return entries, int(rows[v].number)
	}}, true
}

func (s *sheet) column(rows []row, column int) []string {
	texts := make([]string, len(rows))
	for i, r := range rows {
		texts[i] = s.texts[s.at(r, column)]
	}
	return texts
}

// matchHeadings returns the names of the pins, and the column of each. Either list
// of headings may be nil.
func matchHeadings(across, down []string, order int) (names []string, columns []int, ok bool) {
	places := make(map[string]int, len(across))
	for column, heading := range across {
		places[heading] = column
	}
	for column := range order {
		columns = append(columns, column)
	}
	names = down
	if down == nil || isMadeUp(down) && across != nil && !isWhole(across[0]) {
		names = across
	}
	if names == nil {
		return nil, columns, true
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) != order || slices.Contains(names, "") {
		return nil, nil, false
	}
	if across == nil || down == nil { // numbers on one side alone must be plain counting
		return names, columns, !slices.ContainsFunc(names, isNumber) || isMadeUp(names) && order >= leastCertainOrder
	}
	if !slices.ContainsFunc(down, func(heading string) bool { _, found := places[heading]; return !found }) {
		for v, heading := range down {
			columns[v] = places[heading]
		}
		return down, columns, len(slices.Compact(slices.Sorted(slices.Values(down)))) == order
	}
	return names, columns, isMadeUp(down) || isMadeUp(across)
}

// isMadeUp reports whether headings just count, from 0 or 1.
func isMadeUp(headings []string) bool {
	numbers := make([]string, len(headings))
	for i, heading := range headings {
		numbers[i] = madeUpHeading.ReplaceAllString(heading, "$1")
	}
	return slices.Equal(numbers, countingFrom(0, len(numbers))) || slices.Equal(numbers, countingFrom(1, len(numbers)))
}
