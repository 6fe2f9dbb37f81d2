package graphfile

import (
	"slices"
	"strconv"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// cellsArePairs reports whether each cell is an edge, as in "1-2, 2-3, 3-4". The
// same cells may be the names of pins, as in "(0, 0) (0, 1)"; but names recur.
func (s *sheet) cellsArePairs() (bool, error) {
	widest := 0
	for _, r := range s.rows {
		if r.is(paired) && r.width() == 2 {
			continue
		}
		if r.is(attributed) && s.groupsAreCells || slices.ContainsFunc(s.of(r), func(w word) bool { return !s.isPair(w) }) {
			return false, nil
		}
		widest = max(widest, r.width())
	}
	uses := s.uses()
	recurs := func(r row) bool {
		return !r.is(paired) && slices.ContainsFunc(s.of(r), func(w word) bool { return uses[w] > 1 })
	}
	switch {
	case widest < 2:
		return false, nil
	case len(s.rows) > 1 && slices.ContainsFunc(s.rows, recurs):
		return false, nil
	case widest > 2:
		return true, nil
	case len(s.rows) == 1 && s.sharesAnEnd(s.rows[0]):
		return true, nil
	case s.kinds[s.cells[0]] == wordKind && !s.rows[0].is(paired): // Jean-Luc,Mary-Ann
		return false, nil
	case !every(s.rows, func(r row) bool { return r.width() == 2 && !r.is(paired) }):
		return true, nil
	}
	return false, s.errorf(s.rows[0], "may be two edges, or one between pins with such names; write one edge on a line, or put the header from,to above it")
}

func (s *sheet) isPair(w word) bool {
	if s.kinds[w] != pairKind && s.kinds[w] != wordKind {
		return false
	}
	_, ok := endsOf(s.texts[w])
	return ok
}

func (s *sheet) sharesAnEnd(r row) bool {
	a, _ := endsOf(s.texts[s.at(r, 0)])
	b, _ := endsOf(s.texts[s.at(r, 1)])
	return slices.Contains(a[:], b[0]) || slices.Contains(a[:], b[1])
}

func (s *sheet) readPairs() (Record, error) {
	b := s.newBuilder()
	join := func(ends [2]string) { b.join(b.checkedPin(ends[0]), b.checkedPin(ends[1]), false) }
	for _, r := range s.rows {
		b.at = int(r.number)
		if r.is(paired) && r.width() == 2 {
			join([2]string(s.textsOf(r)))
			continue
		}
		for _, w := range s.of(r) {
			ends, _ := endsOf(s.texts[w])
			join(ends)
		}
	}
	return b.record()
}

// checkedPin is pin for a name that was not in quotation marks.
func (b *builder) checkedPin(name string) int32 {
	if _, known := b.numbers[name]; !known && flawOf(name) != "" {
		b.failf("%s has %s", fault.Quote(name), flawOf(name))
	}
	return b.pin(name)
}

// readNautyEdges reads what showg -e prints: for each graph a title, the counts of
// vertices and edges, and the ends of the edges.
func (s *sheet) readNautyEdges() (reading, error) {
	var found reading
	for _, rows := range s.blocks() {
		counts, ok := wholeNumbers(s.textsOf(rows[0]))
		ends := s.cells[rows[0].end:rows[len(rows)-1].end]
		if !ok || len(counts) != 2 || int64(len(ends)) != 2*counts[1] {
			return reading{}, s.errorf(rows[0], "is not the counts of the vertices and of the edges that follow")
		}
		first := 0
		if slices.Contains(ends, s.find(strconv.FormatInt(counts[0], 10))) {
			first = 1
		}
		b := s.newBuilder()
		b.at = int(rows[0].number)
		b.number(counts[0], first)
		for edge := range slices.Chunk(ends, 2) {
			b.join(b.numbered(s.texts[edge[0]]), b.numbered(s.texts[edge[1]]), false)
		}
		record, err := b.record()
		if err != nil {
			return reading{}, err
		}
		found.records = append(found.records, record)
	}
	return found, nil
}
