package kayles

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sequence"
)

// Outcomes returns who wins each of the single heaps first to last, both included.
// In a game without splits it needs no values, so it may reach heaps that
// [Sequence.Values] cannot.
func (s *Sequence) Outcomes(ctx context.Context, first, last int64) ([]Outcome, error) {
	source := s.inner()
	if r := source.Rule(); r.Kind() != rule.Function && r.MaxParts() <= 1 { // a function may split
		source = source.WinsAndLosses()
	}
	return sequence.Collect(ctx, source, first, last, outcomeOf)
}

func outcomeOf(value uint64) Outcome {
	if value == 0 {
		return Loss
	}
	return Win
}

// OutcomePeriod is [Sequence.Period] for the sequence of [Sequence.Outcomes]. Its
// period and preperiod may be smaller than those of the values; it has no saltus.
// A game with splits is refused with [ErrUnsupported]. No checkpoint is kept.
func (s *Sequence) OutcomePeriod(ctx context.Context, limit int64) (Period, error) {
	if s.inner().Rule().MaxParts() > 1 {
		return Period{}, fault.Unsupportedf("rule %s splits heaps, so its wins and losses have no rule of their own; they follow the values, where 0 is a loss", fault.Quote(s.Game().String()))
	}
	return findPeriod(ctx, s.inner().WinsAndLosses(), limit)
}
