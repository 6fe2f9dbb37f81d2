package figure

import (
	"iter"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// Paths and cycles are chains. Their options are those of a heap or ring: the
// sizes of the runs left, in increasing order.

// nodeRing reports whether a piece is a chain that the heap solvers do not know.
// Node-Kayles takes three pins from a cycle, where 0.137 might also take two.
func (r Rule) nodeRing(p piece) bool { return r.node && p.shape == cycle }

func (p piece) part() play.Part { return play.Part{Size: p.size, Ring: p.shape == cycle} }

// chainOptions yields each option of a chain once.
func (r Rule) chainOptions(p piece) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		if r.nodeRing(p) {
			yield([]int64{p.size - 3}[:min(p.size-3, 1)])
			return
		}
		for runs := range p.part().Options(rule.Of(r.game)) { // an octal rule gives no errors
			if !yield(runs) {
				return
			}
		}
	}
}

// placements yields every move in a chain that leaves the given runs.
func (r Rule) placements(p piece, runs []int64) iter.Seq[Move] {
	take := p.size
	for _, run := range runs {
		take -= run
	}
	return func(yield func(Move) bool) {
		if p.shape == cycle {
			for start := range p.size {
				if !yield(r.chainMove(p, start, take, 1)) || take == p.size && !r.node {
					return
				}
			}
			return
		}
		var starts [2]int64 // the sizes that the run before the pins taken may have
		copy(starts[2-len(runs):], runs)
		for i, start := range starts {
			chosen := int64(1)
			if take == 1 || take == 2 && i == 0 {
				chosen = 0 // an end of the path
			}
			repeats := i == 1 && start == starts[0] && !(r.node && take == 2)
			if !repeats && !yield(r.chainMove(p, start, take, chosen)) {
				return
			}
		}
	}
}

// chainMove takes consecutive pins. Node-Kayles chooses the one at start+chosen.
func (r Rule) chainMove(p piece, start, take, chosen int64) Move {
	m := Move{Pins: make([]int64, take)}
	for i := range take {
		m.Pins[i] = p.pin((start + i) % p.size)
	}
	slices.Sort(m.Pins)
	m.Pin = m.Pins[0]
	if r.node {
		m.Pin = p.pin((start + chosen) % p.size)
	}
	return m
}

// firstPlacement returns one move in a chain that leaves the given runs.
func (r Rule) firstPlacement(p piece, runs []int64) (first Move) {
	for first = range r.placements(p, runs) {
		break
	}
	return first
}
