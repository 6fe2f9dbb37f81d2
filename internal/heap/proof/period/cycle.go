package period

import (
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// HasBoundedState reports whether r is a finite code without splits. Its last
// few values decide all later ones, so they are periodic once those few recur.
func HasBoundedState(r rule.Rule) bool { return r.Kind() == rule.Finite && r.MaxParts() <= 1 }

func newSource(r rule.Rule, values *table.Table, fill Fill) source {
	return source{values: values, width: int64(max(r.Last(), 1)), fill: fill}
}

// findCycle is Find for a rule with bounded state.
func findCycle(ctx context.Context, r rule.Rule, values *table.Table) (Result, error) {
	s := newSource(r, values, nil)
	end, err := s.tapeAt(ctx, values.Len()-s.width)
	if err != nil {
		return Result{}, err
	}
	return s.lookBack(ctx, end)
}

// lookBack proves the period if the window of a tape has occurred before.
func (s source) lookBack(ctx context.Context, end *tape) (Result, error) {
	unknown := Result{Retry: 2 * s.values.Len()}
	t, err := s.tapeAt(ctx, 0)
	if err != nil {
		return unknown, err
	}
	if found, err := t.seek(ctx, end.window, end.first-1); !found {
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

// A chase is Brent's search for a cycle: a tape runs on until it meets the window
// that it had at the mark, and the mark moves up each time the distance doubles.
type chase struct {
	*tape
	mark   int64
	marked []uint32
	period int64 // once met
}

// ChaseBytes bounds the memory that Chase takes.
func ChaseBytes(r rule.Rule) int64 {
	const tapes = 6 // with the mark, and the table and engine that fill a tape
	s := newSource(r, nil, nil)
	return tapes * 4 * (s.width + s.stride())
}

// Chase is Find for the first length heaps of a rule with bounded state. It goes
// past the table, which must be longer than the largest take, and stores nothing.
// It tells report how many heaps it has seen, and a later call carries on.
func (f *Finder) Chase(ctx context.Context, r rule.Rule, values *table.Table, length int64, fill Fill, report func(heaps int64)) (Result, error) {
	s := newSource(r, values, fill)
	if f.Chased() < values.Len() {
		t, err := s.tapeAt(ctx, values.Len()-s.width)
		if err != nil {
			return Result{}, err
		}
		f.chase = &chase{tape: t}
	}
	c := f.chase
	for c.period == 0 && f.Chased() < length {
		if c.first >= 2*c.mark {
			c.mark, c.marked = c.first, slices.Clone(c.window)
		}
		met, err := c.seek(ctx, c.marked, min(c.first+s.stride(), 2*c.mark, length-s.width))
		if err != nil {
			return Result{}, err
		}
		if met {
			c.period = c.first - c.mark
		}
		report(f.Chased())
	}
	if c.period == 0 { // the cycle may have closed without passing the mark
		return s.lookBack(ctx, c.tape)
	}
	return s.provePeriod(ctx, c.period)
}

// Chased returns how many heaps Chase has seen.
func (f *Finder) Chased() int64 {
	if f.chase == nil {
		return 0
	}
	return f.chase.first + f.chase.width
}
