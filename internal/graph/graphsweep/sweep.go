// Package graphsweep solves a game on every subset of a few dozen vertices at
// once, with one bit for each subset. It serves games in which a move takes one
// of a fixed list of vertex sets, whatever that leaves.
//
// A subset has value v exactly when it has no smaller value and none of its
// options has value v. So one pass over the subsets in increasing order finds all
// those of value v, and a move carries 64 of them to their parents with one shift.
// The time depends on little but the number of vertices, which makes this the
// better way wherever a search would visit more than about one subset in a thousand.
package graphsweep

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/crew"
)

const (
	// MaxVertices is past what any memory holds: a plane of that order is 128 GiB.
	MaxVertices = 40

	// A subset's lowest bits choose a bit in a word, the next a word in a block,
	// and the rest a block. A block fits in the first-level cache; see
	// BenchmarkValue in package figure.
	wordBits     = 6
	maxBlockBits = 11
)

// Words returns the length of a plane: one bit for each subset of n vertices.
func Words(n int) int64 { return 1 << max(n-wordBits, 0) }

// A Sweep finds the subsets of value 0, then 1, and so on. Subsets and moves are
// bit masks of vertices.
type Sweep struct {
	vertices  int
	blockBits int
	threads   int

	inWord  wordSolver
	within  [maxBlockBits][]step // moves within a block, by the highest bit of step.word
	across  []step               // moves between blocks
	moves   []step               // all of them
	found   []uint64             // the plane of the last pass
	earlier []uint64             // the union of the planes before it
}

// New prepares a sweep. The first pass allocates one plane, the second another.
func New(vertices int, moves []uint64, threads int) *Sweep {
	s := &Sweep{vertices: vertices, blockBits: min(max(vertices-wordBits, 0), maxBlockBits), threads: threads}
	var parents [64]uint64
	s.moves = make([]step, 0, len(moves))
	for _, move := range moves {
		st := step{block: int(move >> wordBits >> s.blockBits), word: int(move >> wordBits % (1 << s.blockBits)), shift: uint(move % 64), free: disjointFrom(move)}
		s.moves = append(s.moves, st)
		switch {
		case st.block != 0:
			s.across = append(s.across, st)
		case st.word != 0:
			top := bits.Len(uint(st.word)) - 1
			st.word ^= 1 << top
			s.within[top] = append(s.within[top], st)
		default:
			for free := st.free; free != 0; free &= free - 1 {
				parents[bits.TrailingZeros64(free)] |= (free & -free) << st.shift
			}
		}
	}
	s.inWord.fill(&parents)
	return s
}

// Found reports whether the last pass found a subset.
func (s *Sweep) Found(subset uint64) bool { return s.found[subset>>wordBits]>>(subset%64)&1 != 0 }

// Next finds the subsets of the next value in normal play. After an error the
// Sweep is of no more use.
func (s *Sweep) Next(ctx context.Context, meter *budget.Meter) error {
	if s.found == nil {
		s.found = make([]uint64, Words(s.vertices))
		// A fresh page costs the system less if it is written before it is read.
		return s.pass(ctx, meter, func(block int) { clear(s.block(s.found, block)) })
	}
	if s.earlier == nil {
		s.earlier = make([]uint64, len(s.found))
		return s.pass(ctx, meter, func(block int) { copy(s.block(s.earlier, block), s.block(s.found, block)) })
	}
	return s.pass(ctx, meter, func(block int) {
		found, earlier := s.block(s.found, block), s.block(s.earlier, block)
		for i := range found {
			earlier[i] |= found[i]
			found[i] = earlier[i]
		}
	})
}

// Misere finds the subsets that are lost in misère play.
func (s *Sweep) Misere(ctx context.Context, meter *budget.Meter) error {
	s.found = make([]uint64, Words(s.vertices))
	return s.pass(ctx, meter, s.markEnded)
}

// markEnded marks the subsets in a block that have no move.
func (s *Sweep) markEnded(block int) {
	words := s.block(s.found, block)
	for i := range words {
		ended := ^uint64(0)
		for _, st := range s.moves {
			if st.block&^block == 0 && st.word&^i == 0 {
				ended &^= st.free << st.shift
				if ended == 0 {
					break
				}
			}
		}
		words[i] = ended
	}
}

func (s *Sweep) block(plane []uint64, block int) []uint64 {
	return plane[block<<s.blockBits : (block+1)<<s.blockBits]
}

// pass solves every block, after prepare has marked the subsets in it that are
// ruled out from the start. Blocks with equally many vertices do not depend on
// each other, so the threads share them.
func (s *Sweep) pass(ctx context.Context, meter *budget.Meter, prepare func(block int)) error {
	blocks := len(s.found) >> s.blockBits
	var done atomic.Int64
	for size := range bits.Len(uint(blocks)) {
		var next atomic.Int64
		work := func(report bool) {
			for budget.Stopped(ctx) == nil {
				block := int(next.Add(1) - 1)
				if block >= blocks {
					return
				}
				if bits.OnesCount(uint(block)) != size {
					continue
				}
				prepare(block)
				s.solve(block)
				solved := done.Add(1)
				if report {
					meter.Report(solved<<s.blockBits<<wordBits, 1<<s.vertices)
				}
			}
		}
		workers := crew.Group{OnPanic: func() { next.Store(int64(blocks)) }} // the user's progress function may panic
		for range min(s.threads, blocks/4) - 1 {
			workers.Go(func() { work(false) })
		}
		workers.Do(func() { work(true) })
		workers.Wait()
	}
	return budget.Stopped(ctx)
}
