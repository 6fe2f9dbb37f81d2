package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// When a stream begins depends on the values alone, and never on memory or threads, so
// that an answer does not either.
const (
	// alwaysStored is how many heaps are kept of any game. That takes a few megabytes,
	// and is enough for all but a few periods by Guy-Smith. Starting a stream takes as
	// long as a million heaps, so this is no power of two: many jobs end just past one.
	alwaysStored = 3 << 20
	// A game streams once its table is this many windows long. Rare heaps come in ever
	// wider steps, so one that is far behind is likely the last.
	windowsBeforeStream = 16
)

// A scout examines a growing table for a sparse space whose rare heaps have ended.
type scout struct {
	rule   rule.Rule
	census *tally.Tally
	due    int64 // the length of table at which to examine it next
}

func newScout(j job) scout {
	s := scout{rule: j.Rule(), census: tally.New(), due: j.source.stored}
	if !engine.CanStream(s.rule) {
		s.due = rule.MaxHeap + 1
	}
	return s
}

// findSpace returns the space in which the game can stream from the table's end, or nil.
func (s *scout) findSpace(ctx context.Context, values *table.Table) (*space, error) {
	for s.census.Heaps < values.Len() {
		if err := budget.Stopped(ctx); err != nil {
			return nil, err
		}
		tally.AddRange(s.census, values, s.census.Heaps, min(s.census.Heaps+table.PageSize, values.Len()))
	}
	mask, _, lastRare := s.census.Rare(s.rule)
	if values.Max() > engine.MaxStreamed || windowsBeforeStream*window.Width(lastRare, int64(s.rule.Last())) > values.Len() {
		s.due = 2 * values.Len()
		return nil, nil
	}
	return newSpace(ctx, s.rule, mask, values, lastRare+1)
}
