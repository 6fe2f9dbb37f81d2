package sparse

import (
	"context"
	"math/bits"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/kernel"
)

// What a search costs before it reads a split, and what a view of either kind costs
// for a stretch, in splits read. BenchmarkExtend is behind them.
const searchCost, wholeViewCost, shiftedViewCost = 1600, 64, 200

// A checker is the state of one of the tasks that confirm a chunk.
type checker struct {
	searcher
	leftovers []leftover   // of its stretches, in order
	far       []farWitness // those that it found in the current chunk
	rowless   []pattern    // those that would have made a view if they had had a row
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
	among := &c.classes
	if first, end := c.chunk.first()-start, c.chunk.end()-start; first > 0 || end < stretch {
		part := c.classes
		for i := range int64(kernel.StretchWords) {
			inChunk := ^uint64(0) << max(first-wordBits*i, 0) &^ (^uint64(0) << max(end-wordBits*i, 0))
			part[0][i], part[1][i] = part[0][i]&inChunk, part[1][i]&inChunk
		}
		among = &part
	}

	b, at := &c.bitmaps, c.bitmaps.word(start)
	var need kernel.Stretch
	for value := range largest {
		switch {
		case c.mask.Rare(0, value):
			b.slices.Above(&need, &among[0], at, value)
		case c.mask.Parity:
			b.slices.Above(&need, &among[1], at, value)
		default:
			continue
		}
		v := &c.views[value]
		covered := v.cover(&need, b, at, viewCount{})
		if !covered {
			k.leftovers = append(k.leftovers, leftover{need: need, start: start, value: value, tried: v.count()})
		}
	}
}

// finish finds a move for each heap of a leftover, and learns views. It lowers the
// checker's verdict to the first heap that has none. No other checker may have the value.
func (k *checker) finish(ctx context.Context, c *confirmer, left *leftover) {
	b, v, at := &c.bitmaps, &c.views[left.value], c.bitmaps.word(left.start)
	need := &left.need
	v.cover(need, b, at, left.tried)
	for i := range need {
		for need[i] != 0 {
			heap, waiting := left.start+int64(wordBits*i+bits.TrailingZeros64(need[i])), onesCount(need[i:])
			if heap > k.end {
				return
			}
			need[i] &= need[i] - 1
			before := v.count()
			served := k.serve(ctx, c, heap, left.value, waiting)
			if !served {
				return
			}
			if v.count() != before {
				v.cover(need, b, at, before)
			}
		}
	}
}

func onesCount(words []uint64) (count int) {
	for _, word := range words {
		count += bits.OnesCount64(word)
	}
	return count
}

// serve finds a heap a move to a value, for which so many heaps of its stretch are
// waiting. It learns the move's view if that is likely to save more than it costs. If
// there is no move it lowers the verdict, and reports false.
func (k *checker) serve(ctx context.Context, c *confirmer, heap int64, value uint16, waiting int) bool {
	if value == 0 && k.rule.Digit(heap)&rule.Nothing != 0 { // a recurring digit clears the heap
		return true
	}
	b, v := &c.bitmaps, &c.views[value]
	chances := float64(waiting * bits.OnesCount64(b.comb.teeth))
	if chances*c.shortlist.share(c.shortlist.frequent[0].value)*searchCost >= wholeViewCost {
		if !v.listed {
			v.whole, v.listed = append(v.whole, c.shortlist.candidates(b, value)...), true
		}
		if i := v.firstCandidate(b, heap); i >= 0 {
			v.promote(i)
			return true
		}
	}
	w, found := k.search(ctx, c, heap, value)
	if !found {
		return false
	}
	if !b.reaches(w) {
		k.wasted += k.searched
		return true
	}
	large := value ^ c.chunk.at(w.small)
	offset, p, hasRow := b.view(w, large)
	cost := float64(shiftedViewCost)
	if offset%8 == 0 {
		cost = wholeViewCost
	}
	switch {
	case chances*c.shortlist.share(large)*(searchCost+float64(k.searched)) < cost:
	case hasRow:
		forgotten := v.learn(offset)
		k.wasted += k.searched * int64(forgotten)
	default:
		k.rowless = append(k.rowless, p)
	}
	return true
}

// search looks through a heap's moves for one to a value. If there is none it lowers
// the verdict.
func (k *checker) search(ctx context.Context, c *confirmer, heap int64, value uint16) (witness, bool) {
	k.searched = 0
	w, found, err := k.find(ctx, &c.chunk, heap, value)
	switch {
	case !found:
		k.verdict = k.merge(verdict{end: heap, miss: err == nil, rare: value, err: err})
	case w.small > longestReach:
		k.far = append(k.far, farWitness{heap: heap, value: value, bound: (w.small + longestBatch - 1) &^ (longestBatch - 1)})
	}
	return w, found
}
