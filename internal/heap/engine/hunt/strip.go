package hunt

import (
	"math/bits"

	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

// A strip holds the values of all heaps, in the forms that the kernels read.
type strip struct {
	// Heap n is at values[pad+n]. Heap 0, the places before it and the heaps that are
	// not yet known hold bound, so that a split with such a part has no real value.
	values []uint16
	pad    int

	// Heap n is at forward[n] and at backward[top-n], so that both parts of consecutive
	// splits are read upwards. Only smaller parts are read forwards.
	forward, backward kernel.Keys

	length int // heaps that are known
	top    int // the last heap that there is room for
	bound  int // a power of two above every value, and so above every XOR
}

// stripBytes is the memory that a strip takes for each heap.
const stripBytes = 5

// newStrip returns a strip of the table's values, with room for heaps up to top.
func newStrip(values *table.Table, top, pad int) *strip {
	keys := func(size int) kernel.Keys { return kernel.Keys{Index: make([]byte, size), Select: make([]byte, size)} }
	s := &strip{
		values: make([]uint16, pad+top+1), pad: pad,
		forward: keys(top/2 + kernel.PairStep), backward: keys(top + 1),
		length: 1, top: top, bound: boundOf(values.Max()),
	}
	for i := range s.values {
		s.values[i] = uint16(s.bound)
	}
	known := s.heaps(1, int(values.Len()))
	table.Read(values, known, 1)
	for _, value := range known {
		s.append(value)
	}
	return s
}

func boundOf(largest uint32) int { return max(1<<bits.Len32(largest), kernel.PageSize) }

// append adds the value of the next heap, which is below bound.
func (s *strip) append(value uint16) {
	heap := s.length
	s.length++
	s.values[s.pad+heap] = value
	s.backward.Set(s.top-heap, value)
	if heap < len(s.forward.Index) {
		s.forward.Set(heap, value)
	}
}

func (s *strip) at(heap int) uint16 { return s.values[s.pad+heap] }

// heaps returns the values of the heaps from first up to end.
func (s *strip) heaps(first, end int) []uint16 { return s.values[s.pad+first : s.pad+end] }

// splits returns the splits of a total: pair a is that into a and total-a.
func (s *strip) splits(total int) kernel.Pairs {
	return kernel.Pairs{A: &s.forward, B: &s.backward, Shift: s.top - total, Bound: s.bound}
}
