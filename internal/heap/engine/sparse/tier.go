package sparse

import (
	"cmp"
	"slices"

	"github.com/kayles-go/kayles/internal/kernel"
)

// A term says that the common heap distance below a total gives that total a split
// whose code is the heap's XOR code. Each rare heap is a term.
type term struct {
	distance int32
	code     uint16
}

// A tier applies the terms of a range of distances to width totals at a time. No
// distance is less than the width, so every heap that it reads is known.
type tier struct {
	width int
	terms []term // by code

	// The compiled form: the steps that read plane p end at planeEnds[p].
	reach     int64
	distances []int32
	steps     []kernel.Step
	planeEnds []int
}

func (t *tier) add(added term) {
	at, _ := slices.BinarySearchFunc(t.terms, added, func(a, b term) int {
		return cmp.Or(cmp.Compare(a.code, b.code), cmp.Compare(a.distance, b.distance))
	})
	t.terms = slices.Insert(t.terms, at, added)
}

// compile turns the terms into steps from the window's planes to as many target
// planes of blockSize bytes. The terms of one code share a step.
func (t *tier) compile(w *window, targets int) {
	type group struct{ code, first, end int32 }
	var groups []group
	t.distances, t.reach = t.distances[:0], 0
	for i, term := range t.terms {
		if i == 0 || term.code != t.terms[i-1].code {
			groups = append(groups, group{code: int32(term.code), first: int32(i)})
		}
		groups[len(groups)-1].end = int32(i + 1)
		t.distances = append(t.distances, term.distance)
		t.reach = max(t.reach, int64(term.distance))
	}
	t.steps, t.planeEnds = t.steps[:0], t.planeEnds[:0]
	for plane := range int32(w.planeCount()) {
		for _, g := range groups {
			if target := plane ^ g.code>>3; int(target) < targets {
				t.steps = append(t.steps, kernel.Step{
					Source: int64(plane) * int64(w.size), Target: target * blockSize,
					Flip: g.code & 7, First: g.first, End: g.end,
				})
			}
		}
		t.planeEnds = append(t.planeEnds, len(t.steps))
	}
}

// apply ORs into targets the splits of count totals from first on, where count is a
// multiple of the width. It skips the planes that are empty within its reach,
// going by lastUse.
func (t *tier) apply(targets []byte, w *window, lastUse []int64, first int64, count int) {
	at, column := w.index(first), int(first&(blockSize-1))
	gather := func(steps []kernel.Step) {
		for i := 0; i < count; i += t.width {
			kernel.Gather(targets[column+i:], w.planes, at+i, steps, t.distances, t.width)
		}
	}
	start, previous := 0, 0
	for plane, end := range t.planeEnds {
		if lastUse[plane] < first-t.reach {
			gather(t.steps[start:previous])
			start = end
		} else if count > t.width { // stay with one plane while it is in the cache
			gather(t.steps[start:end])
			start = end
		}
		previous = end
	}
	gather(t.steps[start:])
}
