package hunt

import (
	"context"
	"sync/atomic"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/kernel"
)

// sampleTotals gives each total from first up to end the values of some of its splits into
// known heaps: all with a probe as a part, and below the horizon all that are sifted.
func (e *Engine) sampleTotals(ctx context.Context, first, end int) error {
	var claimed atomic.Int64
	claim := func() int { return first + kernel.MarkRows*int(claimed.Add(1)-1) }
	e.crew.Do(len(e.workers), func(w int) {
		for total := claim(); total < end && budget.Stopped(ctx) == nil; total = claim() {
			e.sampleRows(&e.workers[w].marks, total, min(total+kernel.MarkRows, end))
		}
	})
	return budget.Stopped(ctx)
}

// sampleRows is sampleTotals for at most kernel.MarkRows totals.
func (e *Engine) sampleRows(marks *kernel.Marks, first, end int) {
	kernel.Mark(marks, e.strip.values, e.strip.pad+first, e.probes)
	kernel.Mark(marks, e.strip.values, e.strip.pad+first, e.layout.marked)
	for total := first; total < end; total++ {
		set, row := e.sets.of(total), marks[total-first][:e.strip.bound]
		clear(set)
		for page := range len(row) / kernel.PageSize {
			kernel.Pack(set.page(page), (*[kernel.PageSize]byte)(row[page*kernel.PageSize:]))
		}
	}
	for row := range marks {
		clear(marks[row][:e.strip.bound])
	}
	// All totals take one piece before any takes the next, which is then in the cache.
	for _, piece := range e.layout.sifted {
		for total := first; total < end; total++ {
			e.sift(e.sets.of(total), total, piece, 0, e.layout.horizon)
		}
	}
	if e.unequal {
		for total := first; total < end; total++ {
			e.decideZero(total)
		}
	}
}

// sift adds to a set the values, from the page of lowest up to below, of some of a total's
// splits. below is a multiple of 64.
func (e *Engine) sift(set valueSet, total int, piece span, lowest, below int) {
	splits := e.strip.splits(total)
	for page := lowest / kernel.PageSize; page*kernel.PageSize < below; page++ {
		kernel.Sift(set.page(page), page, min(below-page*kernel.PageSize, kernel.PageSize), &splits, piece.first, piece.end)
	}
}

// decideZero says exactly whether a total splits into two known heaps of one value that
// are not equal. It is for rules with an unequal split, where the kernels would count the
// split into equal heaps as well.
func (e *Engine) decideZero(total int) {
	first, end := max(total-e.strip.length+1, 1), (total+1)/2
	set := e.sets.of(total)
	set.remove(0)
	if kernel.FindPair(e.strip.heaps(first, end), e.strip.heaps(total-end+1, total-first+1), 0) >= 0 {
		set.add(0)
	}
}

// samplesDecide reports whether a value that the samples of a heap's totals lack is a gap,
// with no need for a hunt.
func (e *Engine) samplesDecide(heap, value int) bool {
	return value >= e.strip.bound || e.plan.covers(heap, uint16(value)) || value == 0 && e.unequal
}
