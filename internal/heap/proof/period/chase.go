package period

import (
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Chase is the search for the period of a rule with bounded state past the end of its
// table. It stores nothing. It is Brent's search for a cycle: a tape runs on until it
// meets the window that it had at the mark, and the mark moves up each time the
// distance doubles.
type Chase struct {
	source source
	start  int64 // the heap that the tape's first window ends at
	heaps  int64

	tape   *tape
	mark   int64
	marked []uint32
	period int64 // once met
}

// ChaseBytes bounds the memory that a Chase takes.
func ChaseBytes(r rule.Rule) int64 {
	const tapes = 6 // with the mark, and the table and engine that fill a tape
	s := newSource(r, nil, nil)
	return tapes * 4 * (s.width + s.stride())
}

// NewChase returns a chase that sets out after start heaps. The table must be longer
// than the largest take, but need not reach that far.
func NewChase(r rule.Rule, values *table.Table, start int64, fill Fill) *Chase {
	return &Chase{source: newSource(r, values, fill), start: start}
}

// Heaps returns how many heaps the chase has seen.
func (c *Chase) Heaps() int64 { return c.heaps }

// Look is Finder.Find for a table of the given length, which it does without.
func (c *Chase) Look(ctx context.Context, length int64) (Result, error) {
	result, err := findCycle(ctx, c.source, length)
	if err == nil {
		c.heaps = max(c.heaps, length)
	}
	return result, err
}

// Run looks for the period in the first length heaps, which are more than the start.
// It tells report how many it has seen, and a later call carries on.
func (c *Chase) Run(ctx context.Context, length int64, report func(heaps int64)) (Result, error) {
	s := c.source
	if c.tape == nil {
		var err error
		if c.tape, err = s.tapeAt(ctx, c.start-s.width); err != nil {
			return Result{}, err
		}
	}
	for t := c.tape; c.period == 0 && t.end() < length; {
		if t.first >= 2*c.mark {
			c.mark, c.marked = t.first, slices.Clone(t.window)
		}
		met, err := t.seek(ctx, c.marked, min(t.first+s.stride(), 2*c.mark, length-s.width))
		if err != nil {
			return Result{}, err
		}
		if met {
			c.period = t.first - c.mark
		}
		c.heaps = t.end()
		report(c.heaps)
	}
	if c.period == 0 { // the cycle may have closed without passing the mark
		return s.lookBack(ctx, c.tape)
	}
	return s.provePeriod(ctx, c.period)
}
