package sparse

import (
	"context"
	"unsafe"

	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

// BenchmarkExtend is behind these numbers.
const (
	// The bitmaps reach this far back; or further, once searches beyond have read
	// so many splits a heap.
	usualReach, longestReach = 1 << 16, 1 << 17
	mostWasted               = 4

	// Views are learnt anew when the reach could be so many times longer,
	reachGrowth = 4
	// and when the table is so many times longer, or longer by so many heaps.
	renewalGrowth, longestRenewal = 32, 1 << 26

	// The work is shared out in more parts than there are threads, as some come late.
	checkersPerThread = 3
	// Leftovers are shared out if there are many, or if a search may be long.
	leastSharedLeftovers, longSearchesFrom = 64, 1 << 18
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

	// classes[p] are the heaps of a stretch at which a value is rare, if it is so at heap p.
	classes [2]kernel.Stretch

	bitmaps   bitmaps
	shortlist shortlist
	views     []views // by the value that they reach

	witnessBound int64 // the largest bound of a far witness for a confirmed heap

	renewedAt, renewAt int64 // when the views were last learnt anew, and are next to be
	wastedBefore       int64 // what had been wasted by then
}

func newConfirmer(r rule.Rule, mask sparsity.Mask, values *table.Table, workers *crew.Crew) confirmer {
	singles, splits := r.Takes(rule.OneHeap), r.Takes(rule.TwoHeaps)
	count := 1
	if workers.Size() > 1 {
		count = min(checkersPerThread*workers.Size(), longestChunk/stretch)
	}
	checkers := make([]checker, count)
	for i := range checkers {
		checkers[i].rule, checkers[i].singles, checkers[i].splits = r, singles, splits
	}
	c := confirmer{mask: mask, chunk: chunk{confirmed: values}, crew: workers, checkers: checkers, bitmaps: bitmaps{comb: newComb(splits)}}
	even, odd := ^uint64(0), ^uint64(0)
	if mask.Parity {
		even, odd = 0x5555555555555555, 0xaaaaaaaaaaaaaaaa
	}
	for i := range kernel.StretchWords {
		c.classes[0][i], c.classes[1][i] = even, odd
	}
	return c
}

func (c *confirmer) bytes() int64 {
	bytes := c.bitmaps.bytes() + c.shortlist.bytes() + 2*int64(len(c.chunk.buffer))
	for i := range c.views {
		bytes += c.views[i].bytes()
	}
	for i := range c.checkers {
		bytes += int64(unsafe.Sizeof(checker{})) + int64(cap(c.checkers[i].leftovers))*int64(unsafe.Sizeof(leftover{}))
	}
	return bytes
}

// A verdict says that the heaps below end have their guessed values. If miss is
// set, heap end has that rare value instead; if err is, it is undecided.
type verdict struct {
	end  int64
	miss bool
	rare uint16
	err  error
}

// merge returns the verdict that follows from two about different values.
func (v verdict) merge(other verdict) verdict {
	if other.end < v.end || other.end == v.end && v.err == nil && (other.err != nil || other.rare < v.rare) {
		return other
	}
	return v
}

// confirm takes a chunk of codes. It appends the right part of their values to the
// table, and then the value of the heap that was guessed wrong, if any.
func (c *confirmer) confirm(ctx context.Context, codes []uint16) verdict {
	c.chunk.resize(len(codes))
	decode(c.mask, c.chunk.guessed, codes, c.chunk.first())
	largest := kernel.Max(c.chunk.guessed)
	if err := c.prepare(largest); err != nil {
		return verdict{end: c.chunk.first(), err: err}
	}
	c.sweep(largest)
	v := c.finish(ctx)
	c.noteFarWitnesses(v)
	table.Append(c.chunk.confirmed, c.chunk.guessed[:v.end-c.chunk.first()]...)
	if v.miss {
		table.Append(c.chunk.confirmed, v.rare)
	}
	return v
}

// sweep shares out the chunk's stretches, which are independent, among the checkers.
func (c *confirmer) sweep(largest uint16) {
	start := c.chunk.first() &^ (stretch - 1)
	stretches := int((c.chunk.end() - start + stretch - 1) / stretch)
	for i := range c.checkers {
		c.checkers[i].leftovers = c.checkers[i].leftovers[:0]
	}
	tasks := min(stretches, len(c.checkers))
	c.crew.Do(tasks, func(task int) {
		for i := task * stretches / tasks; i < (task+1)*stretches/tasks; i++ {
			c.checkers[task].sweep(c, start+int64(i)*stretch, largest)
		}
	})
}

// finish shares out the leftovers by their values, and returns the verdict on the chunk.
func (c *confirmer) finish(ctx context.Context) verdict {
	v, count := verdict{end: c.chunk.end()}, 0
	for i := range c.checkers {
		count += len(c.checkers[i].leftovers)
	}
	tasks := min(count, len(c.checkers))
	if count < leastSharedLeftovers && c.chunk.first() < longSearchesFrom {
		tasks = min(count, 1)
	}
	c.crew.Do(tasks, func(task int) {
		k := &c.checkers[task]
		k.verdict = v
		for i := range c.checkers {
			for j := range c.checkers[i].leftovers {
				if left := &c.checkers[i].leftovers[j]; int(c.mask.Code(left.value))%tasks == task && left.start <= k.end {
					k.finish(ctx, c, left)
				}
			}
		}
	})
	for i := range tasks {
		k := &c.checkers[i]
		v = v.merge(k.verdict)
		c.bitmaps.addRows(k.rowless)
		k.rowless = k.rowless[:0]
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

// prepare enters the chunk, whose largest value is given, in the bitmaps.
func (c *confirmer) prepare(largest uint16) error {
	b, first := &c.bitmaps, c.chunk.first()
	if reach, due := c.renewal(); due {
		if err := c.renew(reach); err != nil {
			return err
		}
	}
	if !b.fits(c.chunk.end()) {
		b.slide(first)
	}
	values, from := c.chunk.padded()
	b.enter(from, values, max(largest, uint16(c.chunk.confirmed.Max())))
	if missing := int(largest) - len(c.views); missing > 0 {
		c.views = append(c.views, make([]views, missing)...)
	}
	return nil
}

// renewal reports whether the views should be learnt anew, and with what reach.
func (c *confirmer) renewal() (reach int64, due bool) {
	first, longest := c.chunk.first(), int64(usualReach)
	if c.bitmaps.reach >= usualReach && c.wasted()-c.wastedBefore > mostWasted*first {
		longest = longestReach
	}
	reach = min(first/2, max(longest, c.bitmaps.reach))
	if reach >= min(reachGrowth*c.bitmaps.reach, longest) && reach > c.bitmaps.reach {
		return reach, true
	}
	// Which values are frequent changes as the game goes on. But a view takes about
	// as long to learn as a heap to compute, so many views are kept for longer.
	return reach, first >= c.renewAt && first-c.renewedAt >= c.viewCount()
}

// renew forgets the views, and makes new bitmaps from the table.
func (c *confirmer) renew(reach int64) error {
	values, b, first := c.chunk.confirmed, &c.bitmaps, c.chunk.first()
	from, end := max(baseFor(first, reach), 0), first&^(wordBits-1)
	if !values.Holds(from, first) {
		return table.ErrDropped
	}
	recent := make([]uint16, end-from)
	table.Read(values, recent, from)
	b.reset(first, reach)
	b.enter(from, recent, uint16(values.Max()))
	c.shortlist.renew(values, b, recent[len(recent)/2:])
	clear(c.views)
	c.wastedBefore = c.wasted()
	c.renewedAt, c.renewAt = first, first+min(renewalGrowth*min(first, longestRenewal), longestRenewal)
	return nil
}

// wasted returns how many splits were searched for witnesses that left no lasting view.
func (c *confirmer) wasted() (splits int64) {
	for i := range c.checkers {
		splits += c.checkers[i].wasted
	}
	return splits
}

func (c *confirmer) viewCount() (count int64) {
	for i := range c.views {
		count += int64(c.views[i].learnt + len(c.views[i].shifted))
	}
	return count
}
