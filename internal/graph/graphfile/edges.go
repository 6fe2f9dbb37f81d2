package graphfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// resemblesEdges holds for a text with two fields in some line, unless it is a picture
// or has a pin and a colon on each.
func resemblesEdges(d *document) bool {
	if d.isLiteral() {
		return true
	}
	if d.isAllPicture() && !d.hasOnlyLetters() || d.hasClearHeads() {
		return false
	}
	s, err := d.asSheet()
	return err != nil || slices.ContainsFunc(s.rows, func(r row) bool { return r.width() > 1 })
}

// hasOnlyLetters reports whether every line is two different letters, as in "x o".
func (d *document) hasOnlyLetters() bool {
	for l := range d.lines() {
		fields := strings.Fields(start(l.text))
		if len(fields) != 2 || fields[0] == fields[1] || len(fields[0]+fields[1]) != 2 || strings.Trim(fields[0]+fields[1], "oOIxX") != "" {
			return false
		}
	}
	return true
}

// readEdges reads a list of pairs, or a table with an edge or a lone pin in each row.
func readEdges(d *document) (reading, error) {
	if d.isLiteral() {
		return one(readLiteralEdges(d))
	}
	s, err := d.asSheet()
	switch {
	case err != nil:
		return reading{}, err
	case len(s.rows) == 0:
		return reading{}, errNoFigure
	case nautyTitle.MatchString(start(d.firstLine().text)):
		return s.readNautyEdges()
	}
	switch pairs, err := s.cellsArePairs(); {
	case err != nil:
		return reading{}, err
	case pairs:
		return one(s.readPairs())
	}
	s.closeUpTabs()
	t, err := s.findTable()
	if err != nil {
		return reading{}, err
	}
	list := edgeList{table: t, builder: d.newBuilder(), pins: make([]int32, len(s.texts)), spellings: map[string]string{}}
	return list.read()
}

// closeUpTabs drops the empty cells that stray tabs make in a list of two columns.
func (s *sheet) closeUpTabs() {
	if !every(s.rows, func(r row) bool {
		filled := 0
		for _, w := range s.of(r) {
			if w != emptyWord {
				filled++
			}
		}
		return filled <= 2 && r.width() == filled || filled == 2 && r.is(tabbed)
	}) {
		return
	}
	for i, r := range s.rows {
		s.rows[i].end = r.start + int32(len(slices.DeleteFunc(s.of(r), func(w word) bool { return w == emptyWord })))
	}
}

// An edgeList turns a table into a graph.
type edgeList struct {
	table
	builder   *builder
	pins      []int32           // 1 + the pin of each word, or 0
	degrees   []int32           // the rows that each pin is in
	spellings map[string]string // the names so far, by what a slip of the hand leaves of them
}

func (e *edgeList) read() (reading, error) {
	b := e.builder
	for _, r := range e.rows {
		if e.isHeader(r) { // tables were joined
			continue
		}
		b.at = int(r.number)
		e.checkShape(r)
		from, to := e.at(r, e.ends[0]), e.at(r, e.ends[1])
		if v := e.pin(from); to != emptyWord {
			b.join(v, e.pin(to), false)
		}
		if b.err != nil {
			return reading{}, b.err
		}
	}
	record, err := b.record()
	if err != nil {
		return reading{}, err
	}
	if record.Graph.Order() == 0 {
		return reading{}, errNoFigure
	}
	for _, check := range []func(Record) error{e.checkSeparators, e.checkBlanks, e.checkFirstRow, e.checkStrayRows, e.checkComments} {
		if err := check(record); err != nil {
			return reading{}, err
		}
	}
	return reading{records: []Record{record}, doubt: e.doubt(record)}, nil
}

// checkShape refuses a row that is neither an edge nor a lone pin.
func (e *edgeList) checkShape(r row) {
	from, to := e.at(r, e.ends[0]), e.at(r, e.ends[1])
	switch b := e.builder; {
	case e.header == nil && r.width() > max(e.ends[1], e.weight)+1:
		b.refuseLine("has %d fields, but an edge is two names and, in every row or none, a weight; other columns need a header row, such as from,to,colour, and lists of neighbours need --input adjacency", r.width())
	case e.header != nil && r.width() > len(e.headings):
		b.refuseLine("has %d fields, but the header has %d", r.width(), len(e.headings))
	case from == emptyWord:
		b.refuseLine("lacks its first name")
	case to == emptyWord && (r.is(attributed) || e.header == nil && r.width() > e.ends[1]):
		b.refuseLine("lacks its second name")
	case from == to && e.weight >= 0 && e.isNumbering(e.ends[0]):
		b.refuseLine("joins a pin to itself; if the first column numbers the rows, add the header id,from,to")
	case from == to:
		b.refuseLine("joins a pin to itself")
	}
}

// pin returns the pin of a word, which must be fit for a name.
func (e *edgeList) pin(w word) int32 {
	if e.pins[w] == 0 {
		e.checkName(e.texts[w])
		e.pins[w] = 1 + e.builder.add(e.texts[w])
		e.degrees = append(e.degrees, 0)
	}
	e.degrees[e.pins[w]-1]++
	return e.pins[w] - 1
}

// decorated matches a name in stray quotes or in Markdown's emphasis.
var decorated = regexp.MustCompile("^['‘“*`]+(.+?)['’”*`]+$")

// checkName also refuses a new name that may be an earlier one, mistyped. Short names
// are exempt: a and A are often meant to differ.
func (e *edgeList) checkName(name string) {
	if flaw := flawOf(name); flaw != "" {
		e.builder.refuseLine("has %s", flaw)
	}
	if !isWord(name) {
		return
	}
	plain := strings.ToLower(decorated.ReplaceAllString(strings.TrimSuffix(name, "."), "$1"))
	if earlier, clash := e.spellings[plain]; clash {
		e.builder.refuseLine("has %s, which may or may not be the pin %s; spell them alike, or further apart", fault.Quote(name), fault.Quote(earlier))
	}
	e.spellings[plain] = name
}
