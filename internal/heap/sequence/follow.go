package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

const (
	// chunkSize is how many values are read at a time. They stay in the nearest cache.
	chunkSize = 4096
	// leastAhead is how far past its reader a sequence grows, besides doubling.
	leastAhead = 64
)

// CheckRange refuses the heaps first to last if they are no range of heaps.
func CheckRange(first, last int64) error {
	for _, heap := range []int64{first, last} {
		if err := rule.CheckHeap(heap); err != nil {
			return err
		}
	}
	if first > last {
		return fault.Invalidf("the range of heaps %d to %d runs backwards", first, last)
	}
	return nil
}

// A blockObserver is shown that the heaps first up to end are known. It takes in one
// or more of them and returns the heap that it wants next, or 0 if it wants no more.
type blockObserver func(k *Known, first, end int64) (next int64, err error)

// follow shows the heaps first to last to an observer, in order. It computes them a
// little ahead, so that a stream's values are seen before they are dropped.
func (s *Sequence) follow(ctx context.Context, first, last int64, observe blockObserver) error {
	if err := CheckRange(first, last); err != nil {
		return err
	}
	if first > s.Known().Len() {
		if _, err := s.Reach(ctx, first); err != nil {
			return err
		}
	}
	meter, grown := s.budget.Meter("heaps"), false
	err := budget.Stopped(ctx)
	for next := first; err == nil && next <= last; {
		known, end := s.Known(), last+1
		if !known.Covers(next) {
			grown, err = true, s.supplier.step(ctx, min(end, 2*next+leastAhead))
			continue
		}
		if !known.Complete() {
			end = min(end, known.Len())
		}
		next, err = observe(known, next, end)
		if next == 0 {
			break
		}
		meter.Report(next, last+1)
		if err == nil && next <= last {
			err = budget.Stopped(ctx)
		}
	}
	if !grown {
		return s.stopped(err)
	}
	return s.saver.finish(s.Known(), nil, s.stopped(err))
}

// Each hands the values of the heaps first to last to use, in order and some at a
// time, until it returns false.
func (s *Sequence) Each(ctx context.Context, first, last int64, use func(values []uint64) bool) error {
	var buffer []uint64
	return s.follow(ctx, first, last, func(k *Known, next, end int64) (int64, error) {
		if buffer == nil {
			buffer = make([]uint64, min(last-first+1, chunkSize))
		}
		chunk := buffer[:min(int64(len(buffer)), end-next)]
		if err := k.Read(ctx, chunk, next); err != nil || !use(chunk) {
			return 0, err
		}
		return next + int64(len(chunk)), nil
	})
}

// Collect returns what convert makes of each value of the heaps first to last.
func Collect[T ~uint8 | ~uint64](ctx context.Context, s *Sequence, first, last int64, convert func(uint64) T) ([]T, error) {
	if err := CheckRange(first, last); err != nil {
		return nil, err
	}
	const bytesEach = 8
	if last-first >= s.Memory()/bytesEach {
		return nil, fault.Limitf("the values of heaps %d to %d do not fit in %s of memory; iterate over them instead", first, last, s.memoryText())
	}
	// A slow game should not hold the slice while it works; a stream must not be read twice.
	isStreamed := func(k *Known) bool { return k.unstretched().stream != nil && k.Len() > first }
	if err := s.Admit(ctx, last); err != nil {
		return nil, err
	}
	if err := s.growUntil(ctx, last+1, func(k *Known) bool { return k.Covers(last) || isStreamed(k) }); err != nil {
		return nil, err
	}
	if s.Known().Covers(last) {
		ctx = forReading(ctx)
	}
	results := make([]T, 0, last-first+1)
	err := s.Each(ctx, first, last, func(values []uint64) bool {
		for _, value := range values {
			results = append(results, convert(value))
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}
