package kayles

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/store/checkpoint"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Sequence solves one game in normal play. It computes the values of heaps 0,
// 1, 2, ... as they are needed and keeps them, also when a call is cancelled. As
// it grows it looks for a period; once one is proved, every heap up to [MaxHeap]
// is answered at once.
//
// A heap too large for memory can only be answered by a period. Such a call looks
// for one until the context's deadline, or for 5 seconds if there is none, and
// then gives up with [ErrLimit]. [Sequence.Period] looks for as long as it is told.
//
// A Sequence is for one goroutine at a time. The zero Sequence solves the zero Game.
type Sequence struct {
	rule   rule.Rule
	budget budget.Settings
	values table.Table
	engine engine.Engine // made when first needed, and dropped once a proof makes it idle
	proof  period.Result // of the latest search for a period
	finder period.Finder

	checkpoint *checkpoint.File // opened by the first step
	stream     *stream          // if not nil, s serves a summary and may drop values
	outcomes   *Sequence        // of wins and losses, once asked for
}

// NewSequence returns the sequence of a game's values. It computes nothing yet.
func NewSequence(game Game, settings ...Setting) *Sequence {
	return &Sequence{rule: rule.Of(game), budget: budget.Read(settings)}
}

// Game returns the game that s solves.
func (s *Sequence) Game() Game { return gameOf(s.rule) }

// Len returns how many values have been computed: those of heaps 0 to Len()-1.
func (s *Sequence) Len() int64 { return s.values.Len() }

// Value returns the value of one heap.
func (s *Sequence) Value(ctx context.Context, heap int64) (Nimber, error) {
	if err := s.reach(ctx, heap); err != nil {
		return 0, err
	}
	return s.at(heap), nil
}

// Values returns the values of the heaps first to last, both included.
func (s *Sequence) Values(ctx context.Context, first, last int64) ([]Nimber, error) {
	if err := checkRange(first, last); err != nil {
		return nil, err
	}
	const bytesEach = 8
	if last-first >= s.settings().Memory/bytesEach {
		return nil, fault.Limitf("the values of heaps %d to %d do not fit in %s of memory; iterate over them instead", first, last, s.memoryText())
	}
	if err := s.reach(ctx, last); err != nil {
		return nil, err
	}
	values := make([]Nimber, last-first+1)
	s.read(values, first)
	return values, nil
}

// All yields the values of the heaps first to last, computing them a little ahead
// of the loop. An error ends the sequence.
func (s *Sequence) All(ctx context.Context, first, last int64) iter.Seq2[Nimber, error] {
	return func(yield func(Nimber, error) bool) {
		more := true
		err := s.eachChunk(ctx, first, last, func(values []Nimber) bool {
			for i := 0; more && i < len(values); i++ {
				more = yield(values[i], nil)
			}
			return more
		})
		if err = s.saveAfter(err); err != nil && more {
			yield(0, err)
		}
	}
}

// eachChunk hands the values of a range to use, in order, until it returns false.
func (s *Sequence) eachChunk(ctx context.Context, first, last int64, use func([]Nimber) bool) error {
	if err := checkRange(first, last); err != nil {
		return err
	}
	if first > s.Len() {
		if err := s.reach(ctx, first); err != nil {
			return err
		}
	}
	meter := s.settings().Meter("heaps")
	buffer := make([]Nimber, min(last-first+1, 4096))
	for next := first; next <= last; {
		if err := budget.Stopped(ctx); err != nil {
			return s.stopped(err)
		}
		if !s.knows(next) {
			if err := s.step(ctx, min(last+1, 2*next+64)); err != nil {
				return err
			}
			continue
		}
		chunk := buffer[:min(int64(len(buffer)), last-next+1)]
		if !s.knows(last) {
			chunk = chunk[:min(int64(len(chunk)), s.Len()-next)]
		}
		if err := s.checkOverflow(next + int64(len(chunk)) - 1); err != nil {
			return err
		}
		if s.read(chunk, next); !use(chunk) {
			return nil
		}
		next += int64(len(chunk))
		meter.Report(next, last+1)
		if err := s.saveIfDue(); err != nil {
			return err
		}
	}
	return nil
}

func checkRange(first, last int64) error {
	for _, heap := range []int64{first, last} {
		if err := rule.CheckHeap(heap); err != nil {
			return err
		}
	}
	if first > last {
		return fault.Invalidf("the range of heaps %d to %d runs backwards", first, last)
	}
	return nil
}

// knows reports whether at can answer every heap up to the given one.
func (s *Sequence) knows(heap int64) bool {
	return heap < s.Len() || s.proof.Proved && s.proof.Preperiod+s.proof.Period <= s.Len()
}

// at returns the value of a heap that s knows.
func (s *Sequence) at(heap int64) Nimber {
	if heap < s.Len() {
		return Nimber(s.values.At(heap))
	}
	laps, offset := (heap-s.proof.Preperiod)/s.proof.Period, (heap-s.proof.Preperiod)%s.proof.Period
	return Nimber(s.values.At(s.proof.Preperiod+offset)) + Nimber(laps)*Nimber(s.proof.Saltus)
}

// read fills dst with the values from heap first on, all of which s knows.
func (s *Sequence) read(dst []Nimber, first int64) {
	stored := min(max(s.Len()-first, 0), int64(len(dst)))
	table.Read(&s.values, dst[:stored], first)
	for i, lap := stored, s.proof.Period; i < int64(len(dst)); {
		if i >= lap && first+i-lap >= s.proof.Preperiod {
			dst[i] = dst[i-lap] + Nimber(s.proof.Saltus)
			i++
			continue
		}
		laps, offset := (first+i-s.proof.Preperiod)/lap, (first+i-s.proof.Preperiod)%lap
		piece := dst[i:min(int64(len(dst)), i+lap-offset)]
		table.Read(&s.values, piece, s.proof.Preperiod+offset)
		for j := range piece {
			piece[j] += Nimber(laps) * Nimber(s.proof.Saltus)
		}
		i += int64(len(piece))
	}
}
