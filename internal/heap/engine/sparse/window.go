package sparse

import (
	"math"
	"slices"

	"github.com/kayles-go/kayles/internal/kernel"
)

// A window holds the codes of the heaps from base on, with kernel.NoCode for a heap
// that is rare or empty. It may hold them in planes too, a byte a heap, each of which
// is about a range of codes: 16 in a plane of nibbles, and 8 in a plane of bits.
type window struct {
	base    int64 // may be negative
	size    int
	codes   []uint16
	nibbles bool
	planes  []byte
	lastUse []int64 // for each plane, a heap that none with a code in it comes after
}

// planeWidth returns how many codes a plane is about.
func (w *window) planeWidth() int {
	if w.nibbles {
		return 16
	}
	return 8
}

func (w *window) planeCount() int { return len(w.lastUse) }

func (w *window) bytes() int64 { return int64(2*cap(w.codes) + cap(w.planes)) }

func (w *window) index(heap int64) int { return int(heap - w.base) }

func (w *window) end() int64 { return w.base + int64(w.size) }

// reset makes room for at least size heaps from base on, and drops the planes.
func (w *window) reset(base int64, size int) {
	w.base, w.size = base, size&^127+192 // an odd number of cache lines keeps planes out of each other's way
	w.codes = resize(w.codes, w.size)
	w.dropPlanes()
}

func (w *window) dropPlanes() { w.planes, w.lastUse = w.planes[:0], w.lastUse[:0] }

// makePlanes enters the heaps below end in as many new planes.
func (w *window) makePlanes(count int, end int64) {
	w.planes, w.lastUse = resize(w.planes, count*w.size), slices.Repeat([]int64{math.MinInt64}, count)
	for heap := w.base; heap < end; heap += runSize {
		w.mark(heap)
	}
}

// mark enters in the planes the run of heaps that begins at first.
func (w *window) mark(first int64) {
	at := w.index(first)
	if w.nibbles {
		kernel.SpreadNibbles(w.planes[at:], w.size, (*[runSize]uint16)(w.codes[at:]), w.lastUse, first+runSize)
		return
	}
	for end := at + runSize; at < end; at += 32 {
		kernel.Spread(w.planes[at:], w.size, (*[32]uint16)(w.codes[at:]), w.lastUse, first+runSize)
	}
}

// slide moves the base up to a heap, keeping those from there up to end.
func (w *window) slide(base, end int64) {
	from, to := w.index(base), w.index(end)
	copy(w.codes, w.codes[from:to])
	for plane := range slices.Chunk(w.planes, w.size) {
		copy(plane, plane[from:to])
	}
	w.base = base
}

// resize returns a slice of n elements of any value, in the old one's memory if it fits.
func resize[T any](old []T, n int) []T {
	if n <= cap(old) {
		return old[:n]
	}
	return make([]T, n)
}
