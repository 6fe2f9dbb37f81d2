package misere

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/misere/quotient"
)

// BenchmarkWinningMoves and BenchmarkGenus show the effect of these numbers.
const (
	// firstTurn is how long each method works before the other has a turn. Turns
	// double, so that the work which an interruption wastes stays a fixed share.
	firstTurn = time.Millisecond
	// While heaps fit into the quotient it is far the faster method, and the search
	// gets turns this many times shorter.
	quotientLead = 8
	// A quotient that has spent this long on one heap is most often infinite, and its
	// turns are then searchLead times shorter.
	longStall  = 50 * time.Millisecond
	searchLead = 4
)

// A method works on a question until it has the answer, or the context ends, or it
// finds that it cannot answer. It resumes where it stopped.
type method func(context.Context) error

// race gives turns to a quotient, which builder returns, and to the search, until
// one of them has the answer.
func (s *Solver) race(ctx context.Context, parts []play.Part, byQuotient method, builder func() *quotient.Builder, bySearch method) error {
	size := largest(parts)
	var quotientErr, searchErr error // why each has given up
	bounded, huge := ctx, size >= s.budget.Memory/memoryShares/quotient.GameBytes
	if huge && !quotient.HasPeriodicityTheorem(s.rule) {
		quotientErr = fault.Limitf("no period can be proved for it")
	}
	if huge {
		var cancel context.CancelFunc
		bounded, cancel = budget.WithPatience(ctx)
		defer cancel()
	}
	heapMeter, searchMeter := s.budget.Meter("heaps"), s.budget.Meter("positions")
	s.ctx = bounded
	s.report = func() {
		if quotientErr == nil && builder().Stalled() == 0 || searchErr != nil {
			heapMeter.Report(builder().Heap(), 0)
		} else {
			searchMeter.Report(s.search.Positions(), 0)
		}
	}
	for turn := firstTurn; budget.Stopped(bounded) == nil && (quotientErr == nil || searchErr == nil); turn *= 2 {
		quotientTurn, searchTurn := turn, turn
		if builder().Stalled() > longStall && searchErr == nil {
			quotientTurn /= searchLead
		}
		if quotientErr == nil {
			var done bool
			done, quotientErr = takeTurn(bounded, quotientTurn, byQuotient)
			if done {
				return quotientErr
			}
			if quotientErr == nil && builder().Stalled() == 0 {
				searchTurn /= quotientLead
			}
		}
		if searchErr == nil {
			var done bool
			done, searchErr = takeTurn(bounded, searchTurn, bySearch)
			if done {
				return searchErr
			}
		}
	}

	game := s.ruleText()
	reached := fmt.Sprintf("the misère quotient of %s is known to heap %d", game, builder().Heap())
	if builder() == s.wider {
		game += s.purpose.String()
		reached = fmt.Sprintf("the misère quotient of %s is not finished", game)
	}
	stopped := budget.Stopped(ctx)
	switch {
	case quotientErr != nil && searchErr != nil:
		return fault.Limitf("cannot solve this position of %s in misère play: %v, and %v", game, quotientErr, searchErr)
	case stopped == nil:
		return fault.Limitf("%d is too large to search, and %s", size, reached)
	case huge && errors.Is(stopped, context.DeadlineExceeded):
		return fault.Limitf("%d is too large to search, and %s: %w", size, reached, stopped)
	}
	return fmt.Errorf("stopped when %s and %d positions are searched: %w", reached, s.search.Positions(), stopped)
}

// takeTurn runs a method for a while. It is done if it has the answer or has found
// a fault in the rule. If it is not, an error is the limit at which it gave up.
func takeTurn(ctx context.Context, turn time.Duration, run method) (done bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, turn)
	defer cancel()
	err = run(ctx)
	switch {
	case errors.Is(err, fault.ErrLimit):
		return false, err
	case budget.IsStop(err):
		return false, nil
	default:
		return true, err
	}
}

func (s *Solver) ruleText() string { return fault.Quote(s.Game().String()) }
