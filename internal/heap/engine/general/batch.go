package general

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A batch gathers values that come one at a time, and appends them together.
type batch struct {
	values *table.Table
	fresh  []uint32
	poller budget.Poller
	looks  int // at the context, in this batch
}

// A batch ends after this many heaps, or this many looks at the context, which
// come about ten times a millisecond.
const (
	batchHeaps = 4096
	batchLooks = 50
)

// extend is Engine.Extend for a function that computes one heap. That function
// tells the poller of its work.
func (b *batch) extend(ctx context.Context, length int64, next func(heap int64) (uint32, error)) error {
	b.poller, b.looks = budget.Poller{Context: ctx, Tick: func() { b.looks++ }}, 0
	defer func() {
		table.Append(b.values, b.fresh...)
		b.fresh = b.fresh[:0]
	}()
	first := b.values.Len()
	for heap := first; heap < min(length, first+batchHeaps) && b.looks < batchLooks; heap++ {
		value, err := next(heap)
		if err != nil {
			return err
		}
		b.fresh = append(b.fresh, value)
		if err := b.poller.After(1); err != nil {
			return err
		}
	}
	return nil
}

// at returns the value of a heap in the table or the batch.
func (b *batch) at(heap int64) uint32 {
	if i := heap - b.values.Len(); i >= 0 {
		return b.fresh[i]
	}
	return b.values.At(heap)
}

func (b *batch) bytes() int64 { return 4 * int64(cap(b.fresh)) }
