package sparse

import (
	"slices"
	"sort"

	"github.com/kayles-go/kayles/internal/kernel"
)

// A band is this many codes: two planes of bits.
const bandSize = 16

// A tier applies some rare heaps to many totals at a time, from the window's planes.
// Each rare heap is a term: the common heap that far below a total gives the total a
// split, whose code is the XOR of the two heaps' codes. No distance is less than the
// number of totals, so every heap that a tier reads is known.
//
// The splits go to target planes of bits, of blockSize bytes each.
type tier struct {
	// The terms, in order of their codes.
	distances []int32
	codes     []uint16
	flips     []uint8 // the codes' low nibbles
	reach     int64   // the longest distance

	groups   []group
	active   []bool        // the window's planes that the steps read
	steps    []kernel.Step // in order of the band that they write to
	bandEnds []int         // those of band b lie from bandEnds[b] up to bandEnds[b+1]
}

// A group is the terms that one step can serve: those of one band if planes hold
// nibbles, and otherwise those of one code.
type group struct{ code, first, end int32 }

func (t *tier) size() int { return len(t.distances) }

// add takes in a term that is further than all others. The tier must then be compiled.
func (t *tier) add(distance int32, code uint16) {
	at := sort.Search(t.size(), func(i int) bool { return t.codes[i] > code })
	t.distances, t.codes = slices.Insert(t.distances, at, distance), slices.Insert(t.codes, at, code)
	t.flips, t.reach = slices.Insert(t.flips, at, uint8(code%bandSize)), int64(distance)
}

// compile prepares the tier for a window's planes and so many bands of targets.
func (t *tier) compile(w *window, bands int) {
	span := 1
	if w.nibbles {
		span = bandSize
	}
	t.groups = t.groups[:0]
	for first := 0; first < t.size(); {
		code := int(t.codes[first]) / span * span
		end := sort.Search(t.size(), func(i int) bool { return int(t.codes[i]) >= code+span })
		t.groups = append(t.groups, group{code: int32(code), first: int32(first), end: int32(end)})
		first = end
	}
	t.active, t.bandEnds = resize(t.active, w.planeCount()), resize(t.bandEnds, bands+1)
	clear(t.active)
	t.listSteps(w)
}

// aim lists the steps for the totals from first on. They skip the planes that are
// empty within reach.
func (t *tier) aim(w *window, first int64) {
	changed := false
	for plane, lastUse := range w.lastUse {
		active := lastUse >= first-t.reach
		changed = changed || active != t.active[plane]
		t.active[plane] = active
	}
	if changed {
		t.listSteps(w)
	}
}

func (t *tier) listSteps(w *window) {
	width := int32(w.planeWidth())
	t.steps, t.bandEnds[0] = t.steps[:0], 0
	for target := int32(0); int(target/bandSize) < len(t.bandEnds)-1; target += width {
		for _, g := range t.groups {
			if plane := int((target ^ g.code) / width); plane < len(t.active) && t.active[plane] {
				t.steps = append(t.steps, kernel.Step{
					Source: int64(plane) * int64(w.size), Target: target / 8 * blockSize,
					Flip: g.code % 8, First: g.first, End: g.end,
				})
			}
		}
		t.bandEnds[target/bandSize+1] = len(t.steps)
	}
}

func (t *tier) band(b int) []kernel.Step { return t.steps[t.bandEnds[b]:t.bandEnds[b+1]] }

// apply ORs into targets what some of its steps give to count totals from first on,
// which is a run or a multiple of two.
func (t *tier) apply(targets []byte, steps []kernel.Step, w *window, first int64, count int) {
	at := w.index(first)
	if !w.nibbles {
		for i, width := 0, min(count, 2*runSize); i < count; i += width {
			kernel.Gather(targets[i:], w.planes, at+i, steps, t.distances, width)
		}
		return
	}
	kernel.Lookup(targets, blockSize, w.planes, at, steps, t.distances, t.flips, count/runSize)
}
