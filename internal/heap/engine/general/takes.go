package general

import (
	"context"
	"math"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// takes are the moves of a game without splits.
type takes struct {
	list        []int // the takes that may leave a heap, in increasing order
	whole       []int // those that may take a whole heap, likewise
	last, cycle int   // the takes above last recur with the cycle, if that is not 0
}

func takesOf(r rule.Rule) takes {
	return takes{list: r.Takes(rule.OneHeap), whole: r.Takes(rule.Nothing), last: r.Last(), cycle: r.Cycle()}
}

func (t takes) listBytes() int64 { return 8 * int64(cap(t.list)+cap(t.whole)) }

// clears reports whether a move may take the whole of a heap.
func (t takes) clears(heap int64) bool {
	if first := int64(t.last) + 1; heap >= first {
		if t.cycle == 0 {
			return false
		}
		heap = first + (heap-first)%int64(t.cycle)
	}
	_, found := slices.BinarySearch(t.whole, int(heap))
	return found
}

const (
	// edgeCost is about how many takes a marker handles while a counter handles
	// one edge; see BenchmarkNoSplits.
	edgeCost = 10
	// widestStride bounds the steps tried for runs such as 1, 3, 5, 7.
	widestStride = 8
)

// engine returns the faster of the two engines for these takes.
func (t takes) engine(values *table.Table, ceiling uint32) Engine {
	if t.cycle > 0 {
		return newCounter(t, t.cycle, values, ceiling)
	}
	best, cost := 0, len(t.list)
	for stride := 1; stride <= widestStride && cost > 4*edgeCost; stride++ {
		edges := 2 // the mex costs about as much
		t.eachEdge(stride, func(int, int32) { edges++ })
		if edges*edgeCost < cost {
			best, cost = stride, edges*edgeCost
		}
	}
	if best > 0 {
		return newCounter(t, best, values, ceiling)
	}
	return &marker{takes: t, values: values, ceiling: ceiling}
}

// eachEdge visits, in increasing order, where the runs of takes that lie a stride
// apart begin (+1) and end (-1): the takes k such that just one of k and k-stride
// is listed.
func (t takes) eachEdge(stride int, visit func(take int, change int32)) {
	begins, ends := t.list, t.list
	if t.cycle > 0 { // recurring runs have no end
		count, _ := slices.BinarySearch(t.list, t.last+1)
		ends = ends[:count]
	}
	for len(begins) > 0 || len(ends) > 0 {
		switch {
		case len(ends) == 0 || len(begins) > 0 && begins[0] < ends[0]+stride:
			visit(begins[0], +1)
			begins = begins[1:]
		case len(begins) == 0 || begins[0] > ends[0]+stride:
			visit(ends[0]+stride, -1)
			ends = ends[1:]
		default:
			begins, ends = begins[1:], ends[1:]
		}
	}
}

// infiniteSet treats the members up to a horizon as a finite set, and doubles the
// horizon when the heaps reach it.
type infiniteSet struct {
	rule    rule.Rule
	values  *table.Table
	ceiling uint32
	horizon int64
	finite  Engine
}

func (e *infiniteSet) Bytes() int64 {
	if e.finite == nil {
		return 0
	}
	return e.finite.Bytes()
}

func (e *infiniteSet) Extend(ctx context.Context, length int64) error {
	if e.finite == nil || e.values.Len() > e.horizon {
		if err := e.widen(ctx); err != nil {
			return err
		}
	}
	return e.finite.Extend(ctx, min(length, e.horizon+1))
}

func (e *infiniteSet) widen(ctx context.Context) error {
	horizon := min(2*e.values.Len()+1, math.MaxInt-block)
	if horizon < e.values.Len() {
		return fault.Limitf("heap %d is too large for a 32-bit program", e.values.Len())
	}
	var members []int
	poller := budget.Poller{Context: ctx}
	for take, err := range e.rule.TakesUpTo(horizon) {
		if err == nil {
			err = poller.After(1 << 12) // the iterator may be slow
		}
		if err != nil {
			return err
		}
		members = append(members, int(take.Count))
	}
	e.horizon, e.finite = horizon, takes{list: members, whole: members, last: int(horizon)}.engine(e.values, e.ceiling)
	return nil
}
