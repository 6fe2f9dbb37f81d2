// Package tally sums up a run of values that is too long to keep.
package tally

import (
	"slices"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/kernel"
)

// MaxCounted is the largest value whose heaps are counted.
const MaxCounted = 1<<16 - 1

// A Tally describes the values of heaps 0 to Heaps-1.
type Tally struct {
	Heaps  int64
	Digest uint64
	Max    uint64
	MaxAt  int64 // the first heap with that value

	// Cells[2*v+n%2] is about the heaps n of value v.
	Cells []Cell
}

// A Cell counts some heaps, and names the last of them.
type Cell struct{ Count, Last int64 }

// New returns the tally of no heaps.
func New() *Tally { return &Tally{Digest: 0xcbf29ce484222325, Cells: make([]Cell, 2)} }

// Clone returns a copy that shares nothing with t.
func (t *Tally) Clone() *Tally {
	clone := *t
	clone.Cells = slices.Clone(t.Cells)
	return &clone
}

// Add takes in the values of the next heaps.
func Add[V ~uint64](t *Tally, values []V) {
	heap, digest, cells := t.Heaps, t.Digest, t.Cells
	for _, v := range values {
		value := uint64(v)
		digest = (digest ^ value) * kernel.DigestPrime
		if value > t.Max {
			t.raiseMax(value, heap)
			cells = t.Cells
		}
		if value <= MaxCounted {
			cell := &cells[2*value+uint64(heap&1)]
			cell.Count, cell.Last = cell.Count+1, heap
		}
		heap++
	}
	t.Heaps, t.Digest = heap, digest
}

// raiseMax notes the first heap of a new largest value.
func (t *Tally) raiseMax(value uint64, heap int64) {
	t.Max, t.MaxAt = value, heap
	t.Cells = append(t.Cells, make([]Cell, 2*int(min(value, MaxCounted)+1)-len(t.Cells))...)
}

// Zeros returns how many heaps have the value 0.
func (t *Tally) Zeros() int64 { return t.Cells[0].Count + t.Cells[1].Count }

// Rare returns the best mask, how many heaps above 0 it makes rare, and the last of
// them. All are zero unless r is a finite code that leaves two heaps at most, and
// sometimes two.
func (t *Tally) Rare(r rule.Rule) (mask sparsity.Mask, count, last int64) {
	if !sparsity.Applies(r) || t.Max > MaxCounted || t.Heaps == 0 {
		return sparsity.Mask{}, 0, 0
	}
	census := make(sparsity.Census, len(t.Cells))
	for i, cell := range t.Cells {
		census[i] = cell.Count
	}
	census[0]-- // heap 0
	mask, count = census.BestMask(r)
	return mask, count, t.LastRare(mask)
}

// LastRare returns the last counted heap that a mask makes rare, or 0.
func (t *Tally) LastRare(mask sparsity.Mask) (last int64) {
	for i, cell := range t.Cells {
		if mask.Rare(int64(i%2), uint16(i/2)) {
			last = max(last, cell.Last)
		}
	}
	return last
}
