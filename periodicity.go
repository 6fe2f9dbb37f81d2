package kayles

import (
	"context"
	"fmt"
	"time"

	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Status says how much is known of a claim about all heaps.
type Status uint8

// The statuses print as "unknown", "apparent", "proved" and "refuted".
const (
	Unknown  Status = iota // the heaps computed do not tell
	Apparent               // they suggest it, but it may fail later
	Proved                 // they meet the hypothesis of a theorem in docs/theorems.md
	Refuted                // they hold a counterexample; only for a claim that was put to the test
)

func (s Status) String() string {
	if s > Refuted {
		return "?"
	}
	return [...]string{"unknown", "apparent", "proved", "refuted"}[s]
}

// MarshalText returns [Status.String].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [Status.String] writes.
func (s *Status) UnmarshalText(text []byte) error {
	return unmarshalName(s, "a status", text, Unknown, Apparent, Proved, Refuted)
}

// A Period says that G(n+Period) = G(n)+Saltus for every heap n >= Preperiod,
// where G(n) is the value of heap n. Both numbers are the least possible, and
// heap 0 counts. With the status Unknown only Heaps is set.
//
// For an octal game whose largest move takes t counters, the theorem of Guy and
// Smith proves it from the cases n0 <= n < 2*n0 + Period + t, where n0 is the
// preperiod but at least 1. docs/theorems.md has the other families.
type Period struct {
	Status    Status `json:"status"`
	Preperiod int64  `json:"preperiod"`
	Period    int64  `json:"period"`
	Saltus    Nimber `json:"saltus"`

	Heaps      int64  `json:"heaps"`                 // how many were computed: heaps 0 to Heaps-1
	ProofHeaps int64  `json:"proof_heaps,omitempty"` // if proved, how many of them the proof reads
	Theorem    string `json:"theorem,omitempty"`     // if proved, the theorem's name in docs/theorems.md
}

// String returns a line such as "proved: preperiod 71, period 12".
func (p Period) String() string {
	if p.Status == Unknown {
		return fmt.Sprintf("unknown after %d heaps", p.Heaps)
	}
	text := fmt.Sprintf("%v: preperiod %d, period %d", p.Status, p.Preperiod, p.Period)
	if p.Saltus != 0 {
		text += fmt.Sprintf(", saltus %d", p.Saltus)
	}
	return text
}

// Period computes values until a period is proved or heap limit is reached, and
// returns what is known. A limit of 0 means none. Finding no period is no error.
// If the context ends or memory runs out first, the error comes with what was
// known at that point.
//
// A finite code without splits, such as a subtraction game, takes memory that
// follows its largest move and not its period: only the first heaps are stored.
func (s *Sequence) Period(ctx context.Context, limit int64) (Period, error) {
	if err := rule.CheckHeap(limit); err != nil {
		return Period{}, err
	}
	if limit == 0 {
		limit = MaxHeap
	}
	err := s.searchUpTo(ctx, limit+1)
	if err != nil && !s.proof.Proved {
		s.lastLook(ctx)
	}
	found := Period{Heaps: max(s.Len(), s.finder.Chased())}
	switch p := s.proof; {
	case p.Proved:
		found.Status, found.ProofHeaps, found.Theorem = Proved, p.Needs, p.Theorem
	case p.Period > 0:
		found.Status = Apparent
	}
	found.Preperiod, found.Period, found.Saltus = s.proof.Preperiod, s.proof.Period, Nimber(s.proof.Saltus)
	return found, err
}

// searchUpTo looks for a proof in as many as length heaps.
func (s *Sequence) searchUpTo(ctx context.Context, length int64) error {
	if s.proof.Proved {
		return nil
	}
	if err := s.growUntil(ctx, min(length, s.heapsToStore()), func() bool { return s.proof.Proved }); err != nil {
		return err
	}
	if !s.proof.Proved {
		if err := s.lookForPeriod(ctx); err != nil {
			return err
		}
	}
	if s.proof.Proved || s.Len() >= length {
		return nil
	}
	return s.chasePeriod(ctx, length)
}

// heapsToStore returns how long the table may grow in a search for the period.
func (s *Sequence) heapsToStore() int64 {
	const enough = 1 << 22 // for nearly every subtraction game
	memory := s.settings().Memory
	if !period.HasBoundedState(s.rule) || s.settings().Source != nil || period.ChaseBytes(s.rule) > memory {
		return MaxHeap + 1
	}
	return max(min(enough, memory/16), 2*int64(s.rule.Last())+2)
}

// lookForPeriod searches the values computed so far.
func (s *Sequence) lookForPeriod(ctx context.Context) error {
	result, err := s.finder.Find(ctx, s.rule, &s.values)
	if err != nil {
		return s.stopped(err)
	}
	s.accept(result)
	return nil
}

// lastLook brings the pattern up to date after work has stopped: the heaps since
// the search before may have broken it, or shown one.
func (s *Sequence) lastLook(ctx context.Context) {
	const grace = 50 * time.Millisecond
	s.proof.Pattern = period.Pattern{}
	if period.HasBoundedState(s.rule) { // its period is proved as soon as it shows
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	result, _ := s.finder.Find(ctx, s.rule, &s.values) // out of time, it gives what it has
	s.proof.Pattern = result.Pattern
	if result.Proved {
		s.accept(result)
	}
}

// chasePeriod carries the search on past the table, without storing values.
func (s *Sequence) chasePeriod(ctx context.Context, length int64) error {
	fill := func(ctx context.Context, values *table.Table, length int64) (err error) {
		for e := s.newEngine(values); err == nil && values.Len() < length; {
			err = e.Extend(ctx, length)
		}
		return err
	}
	meter, total := s.settings().Meter("heaps"), length
	if total > MaxHeap {
		total = 0
	}
	result, err := s.finder.Chase(ctx, s.rule, &s.values, length, fill, func(heaps int64) { meter.Report(heaps, total) })
	if err != nil {
		return fmt.Errorf("stopped after %d heaps of %s: %w", s.finder.Chased(), s.ruleText(), err)
	}
	s.accept(result)
	return nil
}

func (s *Sequence) accept(result period.Result) {
	if s.proof = result; result.Proved {
		s.engine = nil
	}
}
