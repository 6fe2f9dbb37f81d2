package table

import (
	"errors"
	"slices"
)

// ErrDropped says that work needs values that a table's gap leaves out.
var ErrDropped = errors.New("values are needed that were dropped")

// Gap returns the heaps, first up to end, that the table no longer holds. They must
// not be read. The two are equal if there are none.
func (t *Table) Gap() (first, end int64) {
	return t.gapAt << pageBits, (t.gapAt + t.gapPages) << pageBits
}

// Holds reports whether the table has the values of the heaps first up to end.
func (t *Table) Holds(first, end int64) bool {
	gapFirst, gapEnd := t.Gap()
	return gapFirst == gapEnd || end <= gapFirst || first >= gapEnd
}

// Head returns how many values the table holds before its gap, if it has one.
func (t *Table) Head() int64 {
	if t.gapPages == 0 {
		return t.length
	}
	return t.gapAt << pageBits
}

// DropMiddle forgets the pages that lie outside the first head and the last tail
// heaps, where tail is not 0. Once a table has a gap, only the gap's end moves.
func (t *Table) DropMiddle(head, tail int64) {
	if t.gapPages == 0 {
		t.gapAt = (head + PageSize - 1) >> pageBits
	}
	count := (t.length-tail)>>pageBits - t.gapAt - t.gapPages
	if count <= 0 {
		return
	}
	for _, p := range t.full[t.gapAt : t.gapAt+count] {
		t.bytes -= p.bytes()
	}
	t.full = slices.Concat(t.full[:t.gapAt], t.full[t.gapAt+count:])
	t.gapPages += count
}

// Join takes over the values of tail, which is not empty, as those from heap first on.
// Both first and the length of t, which has no gap, are positive multiples of
// PageSize. No value in the gap between them may be above largest.
func (t *Table) Join(tail *Table, first int64, largest uint32) {
	t.gapAt, t.gapPages = t.length>>pageBits, (first-t.length)>>pageBits
	t.full, t.open = slices.Concat(t.full, []page{t.open}, tail.full), tail.open
	t.length, t.bytes, t.largest = first+tail.length, t.bytes+tail.bytes, max(t.largest, tail.largest, largest)
}
