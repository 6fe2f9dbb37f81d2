package kayles

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/engine/general"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// Outcomes returns who wins each of the single heaps first to last, both included.
// In a game without splits it needs no values, so it may reach heaps that
// [Sequence.Values] cannot.
func (s *Sequence) Outcomes(ctx context.Context, first, last int64) ([]Outcome, error) {
	source := s
	if s.rule.MaxParts() <= 1 {
		source = s.winsAndLosses()
	}
	values, err := source.Values(ctx, first, last)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(values))
	for i, value := range values {
		outcomes[i] = [...]Outcome{Loss, Win}[min(value, 1)]
	}
	return outcomes, nil
}

// OutcomePeriod is [Sequence.Period] for the sequence of [Sequence.Outcomes]. Its
// period and preperiod may be smaller than those of the values; it has no saltus.
// A game with splits is refused with [ErrUnsupported]. No checkpoint is kept.
func (s *Sequence) OutcomePeriod(ctx context.Context, limit int64) (Period, error) {
	if s.rule.MaxParts() > 1 {
		return Period{}, fault.Unsupportedf("rule %s splits heaps, so its wins and losses have no rule of their own; they follow the values, where 0 is a loss", s.ruleText())
	}
	return s.winsAndLosses().Period(ctx, limit)
}

// winsAndLosses returns the sequence that holds 0 for a lost heap and 1 for a won
// one, in a game without splits.
func (s *Sequence) winsAndLosses() *Sequence {
	if s.outcomes == nil {
		c := s.settings()
		s.outcomes = &Sequence{rule: s.rule, budget: budget.Settings{Budget: c.Budget}}
		s.outcomes.finder.Outcomes = true
	}
	return s.outcomes
}

// newEngine returns the engine that extends a table of what s holds.
func (s *Sequence) newEngine(values *table.Table) engine.Engine {
	if s.finder.Outcomes {
		return general.NewOutcomes(s.rule, values)
	}
	if source := s.settings().Source; source != nil {
		return engine.Copy(source, values)
	}
	return engine.New(s.rule, values, s.settings().Budget)
}
