package sequence

import (
	"context"
	"errors"
	"fmt"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// Reach returns what is known once that covers every heap up to the given one.
func (s *Sequence) Reach(ctx context.Context, heap int64) (*Known, error) {
	if err := s.Admit(ctx, heap); err != nil {
		return nil, err
	}
	if err := s.growUntil(ctx, heap+1, func(k *Known) bool { return k.Covers(heap) }); err != nil {
		return nil, err
	}
	known := s.Known()
	return known, known.checkOverflow(heap)
}

// Value returns the value of one heap.
func (s *Sequence) Value(ctx context.Context, heap int64) (uint64, error) {
	known, err := s.Reach(ctx, heap)
	if err != nil {
		return 0, err
	}
	value, err := known.At(forReading(ctx), heap)
	return value, s.stopped(err)
}

// forReading returns the context in which to read covered heaps. One that ends during the
// reading stops it. One that has ended before does not, so that a caller whose time ran
// out can still collect what was computed, whether that is stored or streamed.
func forReading(ctx context.Context) context.Context {
	if budget.Stopped(ctx) != nil {
		return context.WithoutCancel(ctx)
	}
	return ctx
}

// Admit refuses a heap that growth cannot get to. Past what memory could store, it
// first looks for a period that would answer the heap.
func (s *Sequence) Admit(ctx context.Context, heap int64) error {
	if err := rule.CheckHeap(heap); err != nil {
		return err
	}
	if s.Known().Covers(heap) {
		return nil
	}
	return s.supplier.admit(ctx, heap)
}

func (c *computer) admit(ctx context.Context, heap int64) error {
	if heap < c.Memory() { // a value takes at least a byte
		return nil
	}
	if err := c.awaitProof(ctx, heap); err != nil {
		return err
	}
	known := c.Known()
	if lap := known.Proof.Preperiod + known.Proof.Period; !known.Covers(heap) && lap >= c.Memory() {
		return fault.Limitf("heap %d is past what %s of memory can hold, and so are the %d heaps of the preperiod and period of %s", heap, c.memoryText(), lap, c.ruleText())
	}
	return nil
}

// awaitProof looks for a period until there is one, or a stream has got to the heap.
func (c *computer) awaitProof(ctx context.Context, heap int64) error {
	tooLarge := fmt.Sprintf("heap %d is past what %s of memory can hold", heap, c.memoryText())
	if kind := c.Rule().Kind(); kind == rule.Function || kind == rule.InfiniteSet {
		return fault.Limitf("%s, and no period can be proved for %s", tooLarge, c.ruleText())
	}
	bounded, cancel := budget.WithPatience(ctx)
	defer cancel()
	_, err := c.search(bounded, rule.MaxHeap+1, func(k *Known) bool { return k.Covers(heap) })
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	reason := fmt.Sprintf("%s, and %s has no proved period in heaps 0 to %d", tooLarge, c.ruleText(), max(c.Known().Len()-1, 0))
	if cause := budget.Stopped(ctx); cause != nil {
		return fault.Limitf("%s: %w", reason, cause)
	}
	return fault.Limitf("%s", reason)
}

// growUntil computes values until they are enough or have the given length.
func (s *Sequence) growUntil(ctx context.Context, length int64, enough func(*Known) bool) error {
	finished := func() bool {
		known := s.Known()
		return enough(known) || known.Len() >= length
	}
	if finished() {
		return nil
	}
	meter := s.budget.Meter("heaps")
	var err error
	for err == nil && !finished() {
		err = s.supplier.step(ctx, length)
		meter.Report(s.Known().Len(), s.expected(length))
	}
	return s.saver.finish(s.Known(), nil, err)
}

// expected returns a length as the total of a report, or 0 if work will end sooner.
func (s *Sequence) expected(length int64) int64 {
	if length > rule.MaxHeap || !s.supplier.mayGrowTo(length) {
		return 0
	}
	return length
}
