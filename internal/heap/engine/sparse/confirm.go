package sparse

import (
	"context"
	"math/bits"
	"slices"

	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

const (
	// The bitmaps reach this far back; or further, if witnesses beyond cost much.
	usualReach, longestReach = 1 << 15, 1 << 17

	mostViews = 8192 // for one value; a longer list has gone stale and is learnt anew
)

// A confirmer checks that every rare value below a heap's guess is an option of
// that heap, and so that the guess is its value.
//
// A move that leaves a fixed small heap a reaches the value w from every heap whose
// other part has the value w XOR G(a). That is a shifted bitmap, a view, and a few
// dozen of them cover most heaps. Each heap that they miss is searched move by move,
// and the move found becomes one more view.
type confirmer struct {
	mask     sparsity.Mask
	chunk    chunk
	crew     *crew.Crew
	checkers []checker

	bitmaps   bitmaps
	shortlist shortlist
	views     [][]kernel.View // by the value that they reach

	witnessBound int64 // the largest bound of a far witness for a confirmed heap

	renewedAt, renewAt int64 // when the views were last learnt anew, and are next to be
}

// A checker is the state of one of the goroutines that share out the values.
type checker struct {
	searcher
	above, need [(longestChunk + 2*stretch) / 64]uint64
	wasted      int64        // its share of confirmer.wasted
	far         []farWitness // those of the current chunk

	verdict
}

// A verdict says that the heaps below end have their guessed values. If miss is
// set, heap end has that rare value instead; if err is, it is undecided.
type verdict struct {
	end  int64
	miss bool
	rare uint16
	err  error
}

// confirm appends the right part of the chunk to the table, and then the value of
// the heap that was guessed wrong, if any.
func (c *confirmer) confirm(ctx context.Context) verdict {
	largest := int(kernel.Max(c.chunk.guessed))
	c.prepare(largest)
	c.bitmaps.enter(c.chunk.guessed)
	c.crew.Do(len(c.checkers), func(i int) { c.check(ctx, i, largest) })

	v := c.checkers[0].verdict
	for i := range c.checkers[1:] {
		v = v.merge(c.checkers[i+1].verdict)
	}
	c.noteFarWitnesses(v)
	right := c.chunk.guessed[:v.end-c.chunk.first()]
	if len(right) < len(c.chunk.guessed) {
		c.bitmaps.retract(v.end, &c.chunk)
	}
	table.Append(c.chunk.confirmed, right...)
	if v.miss {
		c.bitmaps.enter([]uint16{v.rare})
		table.Append(c.chunk.confirmed, v.rare)
	}
	return v
}

// noteFarWitnesses counts the far witnesses that a verdict rests on. Which others
// were found is a matter of chance.
func (c *confirmer) noteFarWitnesses(v verdict) {
	for i := range c.checkers {
		k := &c.checkers[i]
		for _, w := range k.far {
			if w.heap < v.end || w.heap == v.end && v.miss && w.value < v.rare {
				c.witnessBound = max(c.witnessBound, w.bound)
			}
		}
		k.far = k.far[:0]
	}
}

// merge returns the verdict that follows from two about different values.
func (v verdict) merge(other verdict) verdict {
	if other.end < v.end || other.end == v.end && v.err == nil && (other.err != nil || other.rare < v.rare) {
		return other
	}
	return v
}

// prepare brings the bitmaps up to the chunk, whose largest value is given.
func (c *confirmer) prepare(largest int) {
	first := c.chunk.first()
	rows := max(largest, int(c.chunk.confirmed.Max())) + 1
	reach := min(first/2, usualReach)
	if c.wasted() > 4*first {
		reach = min(first/2, longestReach)
	}
	// Which values are frequent changes as the game goes on. But a view takes about
	// as long to learn as a heap to compute, so many views are kept for longer.
	stale := first >= c.renewAt && first-c.renewedAt >= c.viewCount()
	switch {
	case stale || reach >= 2*c.bitmaps.reach:
		c.renewedAt, c.renewAt, c.views = first, first+min(16*first, 1<<26), nil
		recent := c.rebuild(reach, rows)
		c.shortlist.renew(c.chunk.confirmed, c.bitmaps.reach, recent)
	case rows > c.bitmaps.values:
		c.rebuild(c.bitmaps.reach, rows)
	}
	c.bitmaps.makeRoom(len(c.chunk.guessed))
}

// wasted returns how many splits were searched for witnesses that left no lasting view.
func (c *confirmer) wasted() (splits int64) {
	for i := range c.checkers {
		splits += c.checkers[i].wasted
	}
	return splits
}

func (c *confirmer) viewCount() (count int64) {
	for _, views := range c.views {
		count += int64(len(views))
	}
	return count
}

// rebuild makes new bitmaps from the table, and returns the values that it entered.
func (c *confirmer) rebuild(reach int64, rows int) []uint16 {
	c.bitmaps.reset(c.chunk.first(), reach, rows+rows/16+2)
	c.views = append(c.views, make([][]kernel.View, c.bitmaps.values-len(c.views))...)
	values := make([]uint16, c.chunk.first()-c.bitmaps.end)
	table.Read(c.chunk.confirmed, values, c.bitmaps.end)
	c.bitmaps.enter(values)
	return values
}

// check gives the verdict of checker i on its share of the values below largest.
func (c *confirmer) check(ctx context.Context, i, largest int) {
	k, b := &c.checkers[i], &c.bitmaps
	k.verdict = verdict{end: c.chunk.end()}
	first := c.chunk.first()
	start := first &^ (stretch - 1)
	above := k.above[:(c.chunk.end()-start+stretch-1)/stretch*kernel.CoverWords]
	clear(above)
	for value, turn := largest-1, 0; value >= 0; value-- {
		for j, word := range b.row(value + 1)[b.word(start):][:len(above)] {
			above[j] |= word
		}
		var rareAt uint64 // the heaps of a word at which the value is a rare one
		for parity := range int64(2) {
			if c.mask.Rare(parity, uint16(value)) {
				rareAt |= 0x5555555555555555 << parity
			}
		}
		if rareAt == 0 {
			continue
		}
		if turn++; turn%len(c.checkers) != i {
			continue
		}
		need := k.need[:len(above)]
		for j, word := range above {
			need[j] = word & rareAt
		}
		clear(need[:(first-start)/64])
		need[(first-start)/64] &= ^uint64(0) << (first & 63)
		c.cover(ctx, k, need, start, uint16(value))
	}
}

// cover finds a move to the value from each heap in need, whose bit 0 is heap start,
// and lowers the checker's verdict to the first heap that has none.
func (c *confirmer) cover(ctx context.Context, k *checker, need []uint64, start int64, value uint16) {
	b := &c.bitmaps
	if kernel.Cover(need, b.bits, b.word(start), c.views[value]) {
		return
	}
	for j := range need {
		for need[j] != 0 {
			heap := start + int64(64*j+bits.TrailingZeros64(need[j]))
			if heap > k.end {
				return
			}
			need[j] &= need[j] - 1
			w, found := c.shortlist.find(b, k.splits, heap, value)
			var err error
			k.searched = 0
			if !found {
				w, found, err = k.find(ctx, &c.chunk, heap, value)
			}
			if !found {
				k.verdict = k.merge(verdict{end: heap, miss: err == nil, rare: value, err: err})
				return
			}
			if w.small > longestReach {
				k.far = append(k.far, farWitness{heap: heap, value: value, bound: (w.small + longestBatch - 1) &^ (longestBatch - 1)})
			}
			view, ok := b.view(w, value^c.chunk.at(w.small))
			if !ok {
				k.wasted += k.searched
				continue
			}
			if len(c.views[value]) == mostViews {
				c.views[value] = slices.Delete(c.views[value], 0, mostViews/2)
				k.wasted += mostViews / 2 * k.searched
			}
			c.views[value] = append(c.views[value], view)
			from := j &^ (kernel.CoverWords - 1)
			kernel.Cover(need[from:], b.bits, b.word(start)+from, []kernel.View{view})
		}
	}
}
