package sequence

import (
	"context"
	"sync/atomic"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

const (
	// chaseFrom is enough heaps for the period of nearly every subtraction game.
	chaseFrom = 1 << 22
	// tableShare is the part of the memory that a chaser's table may take, in heaps.
	tableShare = 16
)

// A chaser searches for the period of a finite code without splits past the stored
// values. It looks at the same lengths however few of those memory allows, so that it
// reports the same number of heaps.
type chaser struct {
	job
	heaps atomic.Int64 // how many it has seen

	chasing turn // guards the rest
	pursuit *period.Chase
	latest  period.Result
	account *budget.Account
}

func newChaser(j job) *chaser { return &chaser{job: j, chasing: newTurn(), account: j.budget.Open()} }

// shortest returns the length of the shortest table that a chase can set out from.
func (c *chaser) shortest() int64 { return 2*int64(c.Rule().Last()) + 2 }

// heapsToStore returns how long the table may grow in a search for the period.
func (c *chaser) heapsToStore() int64 {
	switch {
	case !period.HasBoundedState(c.Rule()):
		return rule.MaxHeap + 1
	case period.ChaseBytes(c.Rule()) > c.Memory():
		return max(chaseFrom, c.shortest())
	}
	return max(min(chaseFrom, c.Memory()/tableShare), c.shortest())
}

// chase searches the first length heaps, which are more than are known.
func (c *chaser) chase(ctx context.Context, known *Known, length int64) (result period.Result, err error) {
	if err := c.chasing.take(ctx); err != nil {
		return result, c.stoppedAfter(known.Len(), err)
	}
	defer c.chasing.release()
	if c.latest.Proved { // while this goroutine waited
		return c.latest, nil
	}
	start := max(chaseFrom, c.shortest(), known.Len())
	if c.pursuit == nil || c.pursuit.Heaps() < known.Len() {
		c.pursuit = period.NewChase(c.Rule(), known.stored, start, c.fill)
	}
	result, err = c.lookUpTo(ctx, max(known.Proof.Retry, known.Len()), min(start, length))
	if err == nil && !result.Proved && length > start {
		result, err = c.run(ctx, length)
	}
	c.latest = result
	c.heaps.Store(max(c.pursuit.Heaps(), known.Len()))
	return result, c.stoppedAfter(c.heaps.Load(), err)
}

// lookUpTo takes the looks that a table would get as it grew to a length, from the one
// that is due.
func (c *chaser) lookUpTo(ctx context.Context, due, length int64) (result period.Result, err error) {
	for c.pursuit.Heaps() < length && err == nil && !result.Proved {
		result, err = c.pursuit.Look(ctx, min(due, length))
		due = result.Retry
	}
	return result, err
}

func (c *chaser) run(ctx context.Context, length int64) (period.Result, error) {
	defer c.account.Hold(0)
	if !c.account.Hold(period.ChaseBytes(c.Rule())) {
		return period.Result{}, fault.Limitf("a search for the period of %s past heap %d needs more than the %s of memory allowed", c.ruleText(), c.pursuit.Heaps()-1, c.memoryText())
	}
	meter, total := c.budget.Meter("heaps"), length
	if total > rule.MaxHeap {
		total = 0
	}
	return c.pursuit.Run(ctx, length, func(heaps int64) { meter.Report(heaps, total) })
}

// fill is a period.Fill.
func (j job) fill(ctx context.Context, values *table.Table, length int64) (err error) {
	for e := j.source.compute(values, j.budget); err == nil && values.Len() < length; {
		err = e.Extend(ctx, length)
	}
	return err
}
