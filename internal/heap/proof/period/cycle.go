package period

import (
	"context"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// HasBoundedState reports whether r is a finite code without splits. Its last
// few values decide all later ones, so they are periodic once those few recur.
func HasBoundedState(r rule.Rule) bool { return r.Kind() == rule.Finite && r.MaxParts() <= 1 }

func newSource(r rule.Rule, values *table.Table, fill Fill) source {
	return source{values: values, width: int64(max(r.Last(), 1)), fill: fill}
}

// findCycle is Find for the first length heaps of a rule with bounded state.
func findCycle(ctx context.Context, s source, length int64) (Result, error) {
	end, err := s.tapeAt(ctx, length-s.width)
	if err != nil {
		return Result{}, err
	}
	return s.lookBack(ctx, end)
}

// lookBack proves the period if the window of a tape has occurred before.
func (s source) lookBack(ctx context.Context, end *tape) (Result, error) {
	unknown := Result{Retry: 2 * end.end()}
	t, err := s.tapeAt(ctx, 0)
	if err != nil {
		return unknown, err
	}
	found, err := t.seek(ctx, end.window, end.first-1)
	if !found {
		return unknown, err
	}
	earliest := t.first
	if _, err := t.seek(ctx, end.window, end.first); err != nil {
		return unknown, err
	}
	return s.provePeriod(ctx, t.first-earliest)
}

// provePeriod finds the preperiod of what is known to be the least period: the
// heap from which a whole window of values repeats.
func (s source) provePeriod(ctx context.Context, period int64) (Result, error) {
	var tapes [2]*tape
	for i := range tapes {
		var err error
		if tapes[i], err = s.tapeAt(ctx, int64(i)*period); err != nil {
			return Result{}, err
		}
	}
	var heap, preperiod int64
	values := [2][]uint32{tapes[0].window, tapes[1].window}
	for {
		for i, value := range values[0] {
			if heap++; value != values[1][i] {
				preperiod = heap
			}
		}
		missing := max(preperiod, 1) + s.width - heap
		if missing <= 0 {
			pattern := Pattern{Preperiod: preperiod, Period: period}
			return Result{Pattern: pattern, Proved: true, Needs: max(preperiod, 1) + period + s.width, Theorem: noSplits}, nil
		}
		count := max(missing, min(heap, s.stride()))
		if s.fill == nil {
			count = min(count, s.values.Len()-period-heap)
		}
		for i, t := range tapes {
			passed, err := t.advance(ctx, count)
			if err != nil {
				return Result{}, err
			}
			values[i] = passed[s.width:]
		}
	}
}
