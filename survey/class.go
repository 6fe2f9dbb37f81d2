package survey

import (
	"context"
	"fmt"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/seal"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A class lists the rules that have one standard form, in order.
type class []member

type member struct {
	index int   // in the list of rules
	shift int64 // from the standard form
}

// classify returns the classes in the order of their first rules.
func classify(rules []Rule) []class {
	var classes []class
	numbers := map[kayles.Game]int{}
	for index, r := range rules {
		form, shift := r.Game.StandardForm()
		number, seen := numbers[form]
		if !seen {
			number, numbers[form] = len(classes), len(classes)
			classes = append(classes, nil)
		}
		classes[number] = append(classes[number], member{index, shift})
	}
	return classes
}

// A result is the row of the rule at an index, or why there is none.
type result struct {
	index int
	row   Row
	err   error
}

// compute delivers a result for each member. Only the first computes values. The
// others copy them but prove their own periods, since a shift can change the least
// preperiod, the length of the proof and so even the status.
func (c class) compute(ctx context.Context, s Survey, share budget.Budget, deliver func(result)) {
	settings := budget.Settings{Budget: share}
	var first *kayles.Sequence
	for _, m := range c {
		r := s.Rules[m.index]
		if first != nil && !outgrowsTable(r.Game, s.Limit) {
			settings.Source = shifted(first, c[0].shift-m.shift)
		}
		seq := kayles.NewSequence(r.Game, seal.As[kayles.Setting](budget.Setting(func(c *budget.Settings) { *c = settings })))
		if first == nil {
			first = seq
		}
		row, err := findRow(ctx, r, seq, s.Limit)
		if err != nil {
			err = fmt.Errorf("rule %s: %w", fault.Quote(r.name()), err)
		}
		deliver(result{m.index, row, err})
	}
}

// outgrowsTable reports whether the search for a period may run on without storing
// its values, so that there are none to copy.
func outgrowsTable(game kayles.Game, limit int64) bool {
	const alwaysStored = 1 << 16
	return limit > alwaysStored && period.HasBoundedState(rule.Of(game))
}

// shifted gives heap n the value of heap n+offset of seq, or 0 if there is none.
func shifted(seq *kayles.Sequence, offset int64) budget.Source {
	return func(ctx context.Context, dst []uint32, first int64) error {
		first += offset
		last := first + int64(len(dst)) - 1
		clear(dst)
		if last < 0 {
			return nil
		}
		values, err := seq.Values(ctx, max(first, 0), last)
		for i, value := range values {
			dst[len(dst)-len(values)+i] = uint32(value)
		}
		return err
	}
}

func findRow(ctx context.Context, r Rule, seq *kayles.Sequence, limit int64) (Row, error) {
	found, err := seq.Period(ctx, limit)
	if err != nil {
		return Row{}, err
	}
	r.Name = r.name()
	row := Row{Rule: r, Status: found.Status, Preperiod: found.Preperiod, Period: found.Period, Saltus: found.Saltus, Heaps: found.Heaps}
	distinct := found.Heaps
	if found.Status != kayles.Unknown && found.Saltus == 0 {
		distinct = min(distinct, found.Preperiod+found.Period)
	}
	for value, err := range seq.All(ctx, 0, distinct-1) {
		if err != nil {
			return Row{}, err
		}
		row.Max = max(row.Max, value)
	}
	return row, nil
}
