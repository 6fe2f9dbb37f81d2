package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// mostCounts keeps the answer of Counts, in a game whose values climb, to 1 GiB.
const mostCounts = 1 << 27

// Counts returns, for each value from 0 to the largest that occurs, how many of the
// heaps first to last have it.
func (s *Sequence) Counts(ctx context.Context, first, last int64) ([]int64, error) {
	if err := CheckRange(first, last); err != nil {
		return nil, err
	}
	return s.supplier.counts(ctx, first, last)
}

func (c *computer) counts(ctx context.Context, first, last int64) ([]int64, error) {
	known, err := c.Reach(ctx, last)
	if err != nil {
		return nil, err
	}
	sum := counter{job: c.job, heap: first, cycle: last + 1, last: last, poller: budget.Poller{Context: ctx}}
	end := last
	if p := known.Proof; known.Complete() {
		sum.cycle, sum.lap, sum.saltus = max(first, p.Preperiod), p.Period, p.Saltus
		end = min(last, sum.cycle+sum.lap-1)
	}
	var failure error
	err = c.Each(ctx, first, end, func(values []uint64) bool {
		for i := 0; i < len(values) && failure == nil; i++ {
			failure = sum.add(values[i])
		}
		return failure == nil
	})
	if failure != nil {
		return nil, c.stopped(failure)
	}
	if err != nil {
		return nil, err
	}
	return sum.counts, nil
}

// A counter counts the heaps up to last. Those from cycle on are counted by their first
// lap alone.
type counter struct {
	job
	heap, cycle, last, lap int64
	saltus                 uint64
	counts                 []int64
	poller                 budget.Poller
}

// add counts the next heap, and those that lie whole laps after it.
func (c *counter) add(value uint64) error {
	laps := int64(1)
	if c.heap >= c.cycle {
		laps += (c.last - c.heap) / c.lap
	}
	c.heap++
	if largest := value + uint64(laps-1)*c.saltus; largest >= uint64(len(c.counts)) {
		if largest >= mostCounts || int64(largest) >= c.Memory()/8 {
			return fault.Limitf("the values of %s reach %d, too many to count one by one", c.ruleText(), largest)
		}
		c.lengthen(int(largest) + 1)
	}
	if c.saltus == 0 {
		c.counts[value] += laps
		return nil
	}
	for range laps {
		c.counts[value]++
		value += c.saltus
		if err := c.poller.After(1); err != nil {
			return err
		}
	}
	return nil
}

// lengthen adds counts of 0. Append would clear them, up to a gigabyte, in one step that
// no deadline can interrupt; make gets them from the system clear.
func (c *counter) lengthen(length int) {
	if length > cap(c.counts) {
		longer := make([]int64, length, max(length, len(c.counts)+len(c.counts)/4))
		copy(longer, c.counts)
		c.counts = longer
	}
	c.counts = c.counts[:length]
}
