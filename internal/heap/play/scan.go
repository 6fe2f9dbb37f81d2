package play

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
)

// A Scan is the Guide for a game without a proved period, whose heaps have many
// splits. It runs through the splits in two at the speed of memory, and leaves
// the other choices to the search.
type Scan struct {
	values []uint32
	target uint64
	poller budget.Poller
}

// NewScan returns the guide to the options that have the target value. The values
// must reach the heap that is searched.
func NewScan(ctx context.Context, values []uint32, target uint64) *Scan {
	return &Scan{values: values, target: target, poller: budget.Poller{Context: ctx}}
}

// NextTake skips nothing.
func (s *Scan) NextTake(_, first int64) (int64, error) { return first, s.poller.After(1) }

// NextPart skips the splits in two that have another value.
func (s *Scan) NextPart(beside, rest int64, count int, first int64) (int64, error) {
	if count != 2 {
		return first, nil
	}
	target, values := s.target^uint64(s.values[beside]), s.values[:rest]
	small, large := int(first), int(rest-first)
	for small <= large && uint64(values[small]^values[large]) != target {
		small, large = small+1, large-1
	}
	return int64(small), s.poller.After(small - int(first) + 1)
}
