package kayles

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// A Block gives all of a game's values as Winning Ways does: a block that repeats, and
// the few heaps that break it. Heap n, unless it is an exception, has the value
//
//	Values[n%p] + s*(n/p)
//
// where p is the period and s the saltus. With a saltus an entry may be negative.
type Block struct {
	Period     Period      `json:"period"` // if it is only apparent, so is the rest; if unknown, the rest is empty
	Values     []int64     `json:"values"`
	Exceptions []Exception `json:"exceptions"` // in order; the last is the heap before the preperiod
}

// An Exception is a heap whose value is not the one that a [Block] would give it.
type Exception struct {
	Heap  int64  `json:"heap"`
	Value Nimber `json:"value"`
}

// Block looks for the period as [Sequence.Period] does, and returns its repeating block
// and the exceptions. After an error only the Period is set. A block or a list of
// exceptions that does not fit in memory gives [ErrLimit].
func (s *Sequence) Block(ctx context.Context, limit int64) (Block, error) {
	found, err := s.Period(ctx, limit)
	if err != nil || found.Status == Unknown {
		return Block{Period: found}, err
	}
	const valueBytes, exceptionBytes = 8, 32 // with room for the list to grow
	block, room := Block{Period: found}, s.inner().Memory()
	tooLarge := fault.Limitf("the block and exceptions of %s, with preperiod %d and period %d, do not fit in %s of memory",
		fault.Quote(s.Game().String()), found.Preperiod, found.Period, fault.Bytes(room))
	if found.Period > room/valueBytes {
		return block, tooLarge
	}
	values, heap := make([]int64, found.Period), found.Preperiod
	climb := func(heap int64) int64 { return int64(found.Saltus) * (heap / found.Period) }
	for value, err := range s.All(ctx, heap, heap+found.Period-1) {
		if err != nil {
			return block, err
		}
		values[heap%found.Period] = int64(value) - climb(heap)
		heap++
	}

	var exceptions []Exception
	heap, room = 0, room-found.Period*valueBytes
	for value, err := range s.All(ctx, 0, found.Preperiod) {
		switch {
		case err != nil:
			return block, err
		case int64(len(exceptions)) > room/exceptionBytes:
			return block, tooLarge
		case int64(value) != values[heap%found.Period]+climb(heap):
			exceptions = append(exceptions, Exception{heap, value})
		}
		heap++
	}
	return Block{found, values, exceptions}, nil
}

// HeapsWithValue yields, in order, those of the heaps first to last that have a value.
// The value 0 gives the heaps that the player to move loses. Once a period is proved,
// the time follows the number of heaps found and not the range, so last may be [MaxHeap].
// An error ends the sequence.
func (s *Sequence) HeapsWithValue(ctx context.Context, value Nimber, first, last int64) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) {
		more := true
		err := s.inner().EachWithValue(ctx, uint64(value), first, last, func(heap int64) bool {
			more = yield(heap, nil)
			return more
		})
		if err != nil && more {
			yield(0, err)
		}
	}
}
