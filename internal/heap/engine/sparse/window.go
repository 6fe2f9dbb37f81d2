package sparse

import (
	"math"

	"github.com/kayles-go/kayles/internal/kernel"
)

// A window holds the common heaps among those from base on, as codes and as
// planes: byte i of plane p has bit b set if heap base+i has the code 8p+b. A heap
// that is rare or empty has kernel.NoCode.
type window struct {
	base    int64 // may be negative
	size    int
	codes   []uint16
	planes  []byte
	lastUse []int64 // for each plane, a heap that none with a bit in it comes after
}

func newWindow(base int64, size, planes int) *window {
	size = size&^127 + 192 // an odd number of cache lines keeps planes out of each other's way
	w := &window{base: base, size: size, codes: make([]uint16, size), planes: make([]byte, planes*size), lastUse: make([]int64, planes)}
	for i := range w.codes {
		w.codes[i] = kernel.NoCode
	}
	for plane := range w.lastUse {
		w.lastUse[plane] = math.MinInt64
	}
	return w
}

// windowBytes returns the memory of a window.
func windowBytes(size int64, planes int) int64 { return size * int64(planes+2) }

func (w *window) planeCount() int { return len(w.lastUse) }

func (w *window) index(heap int64) int { return int(heap - w.base) }

func (w *window) end() int64 { return w.base + int64(w.size) }

// mark enters in the planes the run of heaps that begins at first.
func (w *window) mark(first int64) {
	at := w.index(first)
	kernel.Spread(w.planes[at:], w.size, (*[runSize]uint16)(w.codes[at:]), w.lastUse, first+runSize)
}

// slide moves the base up to a heap, keeping those from there up to end.
func (w *window) slide(base, end int64) {
	from, to := w.index(base), w.index(end)
	copy(w.codes, w.codes[from:to])
	for row := 0; row < len(w.planes); row += w.size {
		copy(w.planes[row:], w.planes[row+from:row+to])
	}
	w.base = base
}
