package general

import (
	"context"
	"slices"
	"time"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// function takes the mex of the options that a user's function lists.
type function struct {
	batch
	rule    rule.Rule
	ceiling uint32
	sums    []uint32
	seen    []bool
}

func (e *function) Bytes() int64 { return e.bytes() + int64(4*cap(e.sums)+cap(e.seen)) }

func (e *function) Extend(ctx context.Context, length int64) error {
	// Nothing tells how long the function takes, so the clock ends the batch.
	const longest = 10 * time.Millisecond
	start := time.Now()
	return e.extend(ctx, length, func(heap int64) (uint32, error) {
		if time.Since(start) > longest {
			e.looks = batchLooks
		}
		return e.next(heap)
	})
}

func (e *function) next(heap int64) (uint32, error) {
	e.sums = e.sums[:0]
	for option, err := range e.rule.Options(heap) {
		if err == nil {
			err = e.poller.After(8)
		}
		if err != nil {
			return 0, err
		}
		if len(option) > 1 && e.ceiling == 1 {
			return 0, fault.Unsupportedf("rule %s splits heap %d into %v; outcomes alone decide only a game without splits", fault.Quote(e.rule.Name()), heap, option)
		}
		var sum uint32
		for _, part := range option {
			sum ^= e.at(part)
		}
		e.sums = append(e.sums, sum)
	}
	e.seen = append(e.seen[:0], make([]bool, len(e.sums)+1)...)
	for _, sum := range e.sums {
		if uint64(sum) < uint64(len(e.sums)) {
			e.seen[sum] = true
		}
	}
	return min(uint32(slices.Index(e.seen, false)), e.ceiling), nil
}
