package sparse

import (
	"context"
	"math/bits"

	"github.com/kayles-go/kayles/internal/kernel"
)

// A checker is the state of one of the goroutines that confirm a chunk.
type checker struct {
	searcher
	leftovers []leftover   // of its stretches, in order
	far       []farWitness // those that it found in the current chunk
	rowless   []uint16     // values that would have made a view if they had had a row
	wasted    int64        // its share of confirmer.wasted

	verdict
}

// A leftover is the heaps of a stretch that need a move to a value, and that the views
// learnt so far do not serve.
type leftover struct {
	need  kernel.Stretch
	start int64
	value uint16
	tried viewCount
}

// sweep applies the views of each rare value to the chunk's heaps, in the stretch that
// begins at start, whose guess is above that value. It changes nothing that is shared.
func (k *checker) sweep(c *confirmer, start int64, largest uint16) {
	// among[p] are the heaps at which a value is rare, if it is so at heaps of parity p.
	var among [2]kernel.Stretch
	pattern := [2]uint64{^uint64(0), ^uint64(0)}
	if c.mask.Parity {
		pattern = [2]uint64{0x5555555555555555, 0xaaaaaaaaaaaaaaaa}
	}
	first, end := c.chunk.first()-start, c.chunk.end()-start
	for i := range int64(kernel.StretchWords) {
		inChunk := ^uint64(0) << max(first-wordBits*i, 0) &^ (^uint64(0) << max(end-wordBits*i, 0))
		among[0][i], among[1][i] = inChunk&pattern[0], inChunk&pattern[1]
	}

	b, at := &c.bitmaps, c.bitmaps.word(start)
	var need kernel.Stretch
	for value := range largest {
		switch {
		case c.mask.Rare(0, value):
			b.slices.Above(&need, &among[0], at, value)
		case c.mask.Rare(1, value):
			b.slices.Above(&need, &among[1], at, value)
		default:
			continue
		}
		if v := &c.views[value]; !v.cover(&need, b, at, viewCount{}) {
			k.leftovers = append(k.leftovers, leftover{need: need, start: start, value: value, tried: v.count()})
		}
	}
}

// finish finds a move for each heap of a leftover, and learns its view. It lowers the
// checker's verdict to the first heap that has none. No other checker may have the value.
func (k *checker) finish(ctx context.Context, c *confirmer, left *leftover) {
	b, v, at := &c.bitmaps, &c.views[left.value], c.bitmaps.word(left.start)
	if !v.listed {
		v.whole, v.listed = c.shortlist.candidates(b, left.value), true
	}
	need := &left.need
	v.cover(need, b, at, left.tried)
	for i := range need {
		for need[i] != 0 {
			heap := left.start + int64(wordBits*i+bits.TrailingZeros64(need[i]))
			need[i] &= need[i] - 1
			before := v.count()
			if heap > k.end || !v.tryCandidates(b, heap) && !k.search(ctx, c, heap, left.value) {
				return
			}
			if v.count() != before {
				v.cover(need, b, at, before)
			}
		}
	}
}

// search looks through a heap's moves for one to a value, and learns its view if it
// can. If there is none it lowers the verdict, and reports false.
func (k *checker) search(ctx context.Context, c *confirmer, heap int64, value uint16) bool {
	k.searched = 0
	w, found, err := k.find(ctx, &c.chunk, heap, value)
	if !found {
		k.verdict = k.merge(verdict{end: heap, miss: err == nil, rare: value, err: err})
		return false
	}
	if w.small > longestReach {
		k.far = append(k.far, farWitness{heap: heap, value: value, bound: (w.small + longestBatch - 1) &^ (longestBatch - 1)})
	}
	b, large := &c.bitmaps, value^c.chunk.at(w.small)
	row, hasRow := b.rowAt[large]
	switch {
	case !b.reaches(w):
		k.wasted += k.searched
	case !hasRow:
		k.rowless = append(k.rowless, large)
	default:
		k.wasted += k.searched * int64(c.views[value].learn(b.view(w, row)))
	}
	return true
}
