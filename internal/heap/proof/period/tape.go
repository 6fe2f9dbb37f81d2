package period

import (
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Fill extends a table of a rule's values to the given length.
type Fill func(ctx context.Context, values *table.Table, length int64) error

// A source has all the values of a rule with bounded state: from its table, and
// past the table's end by computing them from the last few.
type source struct {
	values *table.Table
	width  int64 // how many values decide the next: the largest take
	fill   Fill  // nil if only the table is to be read
}

// leastStride spreads the cost of starting an engine over many heaps.
const leastStride = 1 << 15

// stride is how many heaps a tape moves at a time.
func (s source) stride() int64 { return max(s.width, leastStride) }

// A tape moves a window along the values of a source, and keeps no others.
type tape struct {
	source
	first  int64 // the heap at which the window begins
	window []uint32
	buffer []uint32
}

// tapeAt returns a tape whose window begins at the given heap.
func (s source) tapeAt(ctx context.Context, first int64) (*tape, error) {
	t := &tape{source: s, first: min(first, s.values.Len()-s.width)}
	t.window = read(&t.buffer, s.values, t.first, s.width)
	for t.first < first {
		if _, err := t.advance(ctx, min(first-t.first, s.stride())); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// end returns the heap after the window.
func (t *tape) end() int64 { return t.first + t.width }

// advance moves the window by count heaps. It returns the values from the old
// window's start to the new one's end. After an error the tape has not moved.
func (t *tape) advance(ctx context.Context, count int64) ([]uint32, error) {
	if err := budget.Stopped(ctx); err != nil {
		return nil, err
	}
	t.buffer = slices.Grow(append(t.buffer[:0], t.window...), int(count))[:t.width+count]
	t.window = t.buffer[:t.width]
	stored := min(max(t.values.Len()-t.first-t.width, 0), count)
	table.Read(t.values, t.buffer[t.width:][:stored], t.first+t.width)
	if stored < count {
		// Past the largest take, a value does not depend on where its window lies.
		var scratch table.Table
		table.Append(&scratch, uint32(0))
		table.Append(&scratch, t.buffer[stored:][:t.width]...)
		if err := t.fill(ctx, &scratch, 1+t.width+count-stored); err != nil {
			return nil, err
		}
		table.Read(&scratch, t.buffer[t.width+stored:], 1+t.width)
	}
	t.first, t.window = t.first+count, t.buffer[count:]
	return t.buffer, nil
}

// seek moves the window on until it equals target, which it reports, or begins
// at heap last.
func (t *tape) seek(ctx context.Context, target []uint32, last int64) (bool, error) {
	for t.first < last {
		from := t.first
		values, err := t.advance(ctx, min(last-from, t.stride()))
		if err != nil {
			return false, err
		}
		if at := index(values[1:], target); at >= 0 {
			t.first, t.window = from+1+int64(at), values[1+at:][:t.width]
			return true, nil
		}
	}
	return false, nil
}

// index returns where target first occurs in values, which are no fewer, or -1.
// It slides a rolling hash and checks each hit.
func index(values, target []uint32) int {
	const base = 0x9e3779b97f4a7c15
	var want, hash uint64
	power := uint64(1)
	for i, value := range target {
		want, hash, power = want*base+uint64(value), hash*base+uint64(values[i]), power*base
	}
	entering := values[len(target):]
	for at := 0; ; at++ {
		if hash == want && slices.Equal(values[at:][:len(target)], target) {
			return at
		}
		if at >= len(entering) {
			return -1
		}
		hash = hash*base + (uint64(entering[at]) - power*uint64(values[at]))
	}
}
