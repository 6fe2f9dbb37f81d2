package kayles

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// reach makes s know every heap up to the given one.
func (s *Sequence) reach(ctx context.Context, heap int64) error {
	if err := rule.CheckHeap(heap); err != nil {
		return err
	}
	if !s.knows(heap) && heap >= s.settings().Memory { // a value takes at least a byte
		if err := s.awaitProof(ctx, heap); err != nil {
			return err
		}
	}
	if lap := s.proof.Preperiod + s.proof.Period; !s.knows(heap) && min(heap, lap) >= s.settings().Memory {
		return fault.Limitf("heap %d is past what %s of memory can hold, and so are the %d heaps of the preperiod and period of %s", heap, s.memoryText(), lap, s.ruleText())
	}
	if !s.knows(heap) {
		if err := s.growUntil(ctx, heap+1, func() bool { return s.knows(heap) }); err != nil {
			return err
		}
	}
	return s.checkOverflow(heap)
}

// awaitProof looks for a period on behalf of a heap that memory cannot reach.
func (s *Sequence) awaitProof(ctx context.Context, heap int64) error {
	if kind := s.rule.Kind(); kind == rule.Function || kind == rule.InfiniteSet {
		return fault.Limitf("heap %d is past what %s of memory can hold, and no period can be proved for %s", heap, s.memoryText(), s.ruleText())
	}
	bounded, cancel := budget.WithPatience(ctx)
	defer cancel()
	_, err := s.Period(bounded, 0)
	const format = "heap %d is past what %s of memory can hold, and %s has no proved period in heaps 0 to %d"
	switch args := []any{heap, s.memoryText(), s.ruleText(), max(s.Len()-1, 0)}; {
	case errors.Is(err, context.DeadlineExceeded) && budget.Stopped(ctx) != nil:
		return fault.Limitf(format+": %w", append(args, ctx.Err())...)
	case errors.Is(err, context.DeadlineExceeded):
		return fault.Limitf(format, args...)
	}
	return err
}

// growUntil computes values until done says so or the table has the given length.
func (s *Sequence) growUntil(ctx context.Context, length int64, done func() bool) error {
	meter, total := s.settings().Meter("heaps"), length
	if total > s.settings().Memory {
		total = 0
	}
	var err error
	for err == nil && !done() && s.Len() < length {
		if err = s.step(ctx, length); err == nil {
			meter.Report(s.Len(), total)
			err = s.saveIfDue()
		}
	}
	return s.saveAfter(err)
}

// step computes a few milliseconds' worth of values, short of the given length,
// and looks for the period when that is due.
func (s *Sequence) step(ctx context.Context, length int64) error {
	if err := budget.Stopped(ctx); err != nil {
		return s.stopped(err)
	}
	if saved, err := s.openCheckpoint(ctx); err != nil {
		return err
	} else if saved != nil {
		s.values = saved.Head
		return nil
	}
	s.dropMiddle()
	if s.engine == nil {
		s.engine = s.newEngine(&s.values)
	}
	if s.values.Bytes()+s.engine.Bytes() > s.settings().Memory {
		return fault.Limitf("heaps 0 to %d of %s fill the %s of memory allowed", s.Len()-1, s.ruleText(), s.memoryText())
	}
	if !s.proof.Proved && s.values.Head() == s.Len() {
		if s.Len() >= max(s.proof.Retry, firstLook) {
			return s.lookForPeriod(ctx)
		}
		length = min(length, max(s.proof.Retry, firstLook))
	}
	return s.stopped(s.engine.Extend(ctx, length))
}

// firstLook is the number of heaps at which a period is first looked for.
const firstLook = 16

// stopped adds to a cancellation how far the work got.
func (s *Sequence) stopped(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("stopped after %d heaps of %s: %w", s.Len(), s.ruleText(), err)
	}
	return err
}

// checkOverflow refuses a known heap whose value a saltus takes past a Nimber.
func (s *Sequence) checkOverflow(heap int64) error {
	if p := s.proof; heap >= s.Len() && p.Saltus > 0 {
		if laps := uint64((heap - p.Preperiod) / p.Period); laps > (math.MaxUint64-uint64(s.values.Max()))/p.Saltus {
			return fault.Limitf("the value of heap %d of %s does not fit in 64 bits", heap, s.ruleText())
		}
	}
	return nil
}

// settings returns the configuration, which the zero Sequence has yet to be given.
func (s *Sequence) settings() budget.Settings {
	if s.budget.Threads == 0 {
		s.budget.Budget = budget.Default()
	}
	return s.budget
}

func (s *Sequence) ruleText() string { return fault.Quote(s.Game().String()) }

func (s *Sequence) memoryText() string { return fault.Bytes(s.settings().Memory) }
