package kayles

import (
	"context"
	"fmt"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A Claim says that G(n+Period) = G(n)+Saltus for every heap n >= Preperiod.
// Unlike those of a [Period], its numbers need not be the least possible. The zero
// Claim is refused, as a period is at least 1.
type Claim struct {
	Preperiod int64  `json:"preperiod"`
	Period    int64  `json:"period"`
	Saltus    Nimber `json:"saltus"`
}

// A Verdict is the answer of [Sequence.Check] or [Sequence.Compare].
type Verdict struct {
	Status Status `json:"status"` // Proved, Refuted or Unknown

	// Heap is the least heap at which a refuted statement fails. If the status is
	// Unknown it is the first that was not tested, and if Proved it is 0.
	Heap int64 `json:"heap"`
	// If refuted, Value is that of Heap, and Other that of the heap it was held
	// against: a period later, or in the other game.
	Value Nimber `json:"value"`
	Other Nimber `json:"other"`
}

// String returns a line such as "refuted at heap 4: values 2 and 5".
func (v Verdict) String() string {
	switch v.Status {
	case Refuted:
		return fmt.Sprintf("refuted at heap %d: values %d and %d", v.Heap, uint64(v.Value), uint64(v.Other))
	case Unknown:
		return fmt.Sprintf("unknown: no counterexample below heap %d", v.Heap)
	}
	return v.Status.String()
}

// Check proves a claim, or refutes it with its least counterexample as soon as
// that is computed. It computes no heap past limit; a limit of 0 means none. Once
// the game's own period is proved, every claim is decided, whatever its size.
//
// If the context ends or memory runs out first, the error comes with an Unknown
// verdict that says how far the claim holds.
func (s *Sequence) Check(ctx context.Context, claim Claim, limit int64) (Verdict, error) {
	switch {
	case claim.Period < 1:
		return Verdict{}, fault.Invalidf("period %d is no period; give one of at least 1", claim.Period)
	case claim.Preperiod < 0:
		return Verdict{}, fault.Invalidf("preperiod %d is negative", claim.Preperiod)
	case claim.Preperiod > MaxHeap-claim.Period:
		return Verdict{}, fault.Limitf("preperiod %d plus period %d is above the largest heap, %d", claim.Preperiod, claim.Period, MaxHeap)
	}
	limit, err := limitOrMax(limit)
	if err != nil {
		return Verdict{}, err
	}
	return equation{left: s, right: s, shift: claim.Period, saltus: claim.Saltus}.decide(ctx, claim.Preperiod, limit-claim.Period)
}

// Compare tests whether every heap n of this game has the value of heap n+shift
// of the other. A negative shift begins at n = -shift. The verdict is Refuted at
// the least n where they differ. It is Proved if both games have proved periods
// and agree for good, or if they share a [Game.StandardForm] at that shift.
//
// Heaps are computed until n reaches limit; a limit of 0 means none. Errors are
// as for [Sequence.Check].
func (s *Sequence) Compare(ctx context.Context, other *Sequence, shift, limit int64) (Verdict, error) {
	switch {
	case other == nil:
		return Verdict{}, fault.Invalidf("there is no sequence to compare %s with", s.ruleText())
	case shift < -MaxHeap || shift > MaxHeap:
		return Verdict{}, fault.Limitf("shift %d is past the largest heap, %d", shift, MaxHeap)
	}
	limit, err := limitOrMax(limit)
	if err != nil {
		return Verdict{}, err
	}
	form, ownShift := s.Game().StandardForm()
	if otherForm, otherShift := other.Game().StandardForm(); form == otherForm && shift == otherShift-ownShift {
		return Verdict{Status: Proved}, nil
	}
	first := max(-shift, 0)
	if err := other.reach(ctx, first+shift); err != nil { // the limit does not bound a shift
		return Verdict{Heap: first}, err
	}
	return equation{left: s, right: other, shift: shift}.decide(ctx, first, min(limit, MaxHeap-shift))
}

func limitOrMax(limit int64) (int64, error) {
	if limit == 0 {
		return MaxHeap, nil
	}
	return limit, rule.CheckHeap(limit)
}

// An equation says that right(n+shift) = left(n)+saltus.
type equation struct {
	left, right *Sequence
	shift       int64
	saltus      Nimber
}

// decide tests the equation for n >= first. It computes values for the cases up
// to last, and goes further only on proved periods.
func (e equation) decide(ctx context.Context, first, last int64) (Verdict, error) {
	verdict, err := e.scan(ctx, first, last)
	return verdict, e.left.saveAfter(e.right.saveAfter(err))
}

func (e equation) scan(ctx context.Context, first, last int64) (Verdict, error) {
	meter := e.left.settings().Meter("heaps")
	const chunk = 4096
	left, right := make([]Nimber, chunk), make([]Nimber, chunk)
	for n, lookedAtLimit := first, false; ; {
		end, settled := e.testable(first)
		var err error
		switch lagging, length := e.lagging(n, last); {
		case n < end:
			count := min(end-n, chunk)
			if err = e.read(ctx, left[:count], right[:count], n); err != nil {
				break
			}
			for i, value := range left[:count] {
				if right[i] < value || right[i]-value != e.saltus {
					return Verdict{Status: Refuted, Heap: n + int64(i), Value: value, Other: right[i]}, nil
				}
			}
			n += count
		case settled:
			return Verdict{Status: Proved}, nil
		case lagging != nil:
			if err = lagging.step(ctx, length); err == nil {
				err = lagging.saveIfDue()
			}
		case lookedAtLimit:
			return Verdict{Heap: n}, nil
		default:
			lookedAtLimit = true
			err = e.lookForPeriods(ctx)
		}
		if err != nil {
			return Verdict{Heap: n}, err
		}
		meter.Report(max(e.left.Len(), e.right.Len()), 0)
	}
}

// testable returns the first case that the known values cannot test. If both
// periods are proved, it returns the first that needs no test instead: sequences
// of differences with the periods p and q that agree p+q times agree for good.
func (e equation) testable(first int64) (end int64, settled bool) {
	if e.left.knows(MaxHeap) && e.right.knows(MaxHeap) {
		l, r := e.left.proof, e.right.proof
		return max(first, l.Preperiod, r.Preperiod-e.shift) + l.Period + r.Period + 1, true
	}
	end = MaxHeap
	if !e.left.knows(MaxHeap) {
		end = e.left.Len()
	}
	if !e.right.knows(MaxHeap) {
		end = min(end, e.right.Len()-e.shift)
	}
	return end, false
}

// lagging returns the sequence that case n waits for, and the length to grow it
// to: a little way only, so that a counterexample is soon seen. It returns nil if
// the cases up to last need nothing more.
func (e equation) lagging(n, last int64) (s *Sequence, length int64) {
	grow := func(s *Sequence, heap, lastHeap int64) bool {
		length = min(lastHeap+1, s.Len()+s.Len()/8+64)
		return !s.knows(min(heap, lastHeap))
	}
	switch {
	case grow(e.right, n+e.shift, last+e.shift):
		return e.right, length
	case grow(e.left, n, last):
		return e.left, length
	}
	return nil, 0
}

// read fills left and right with the two sides of the cases from n on.
func (e equation) read(ctx context.Context, left, right []Nimber, n int64) error {
	last := n + int64(len(left)) - 1
	if err := budget.Stopped(ctx); err != nil {
		return e.left.stopped(err)
	}
	if err := e.left.checkOverflow(last); err != nil {
		return err
	}
	if err := e.right.checkOverflow(last + e.shift); err != nil {
		return err
	}
	e.left.read(left, n)
	e.right.read(right, n+e.shift)
	return nil
}

// lookForPeriods gives each side a last chance of a proof from the values it has.
func (e equation) lookForPeriods(ctx context.Context) error {
	for _, s := range []*Sequence{e.left, e.right} {
		if s.Len() > 1 {
			if _, err := s.Period(ctx, s.Len()-1); err != nil {
				return err
			}
		}
	}
	return nil
}
