package kayles

import (
	"context"
	"fmt"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sequence"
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
// preperiod but at least 1. docs/theorems.md has the other families. For a rule that
// is a smaller one at a scale, Theorem is that which proves the smaller one's period;
// see [Game.Dilation].
type Period struct {
	Status    Status `json:"status"`
	Preperiod int64  `json:"preperiod"`
	Period    int64  `json:"period"`
	Saltus    Nimber `json:"saltus"`

	Heaps      int64  `json:"heaps"`                 // how many were computed: heaps 0 to Heaps-1
	ProofHeaps int64  `json:"proof_heaps,omitempty"` // if proved, how many of them the proof reads
	Theorem    string `json:"theorem,omitempty"`     // if proved, the theorem's name in docs/theorems.md

	// Refuted is set if an Apparent pattern is known to fail at some later heap.
	Refuted bool `json:"refuted,omitempty"`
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
// From 8,192 on, a limit does not stand in the way of a proof that the [Game.Dilation]
// gives within 512 heaps of the smaller game, as for K(100000,100001).
//
// A long game with few rare heaps is proved by the window theorem, in a few
// megabytes and half the heaps; Heaps then counts those that the proof reads.
// A finite code without splits, such as a subtraction game, takes memory that
// follows its largest move and not its period: only the first heaps are stored.
func (s *Sequence) Period(ctx context.Context, limit int64) (Period, error) {
	return findPeriod(ctx, s.inner(), limit)
}

func findPeriod(ctx context.Context, s *sequence.Sequence, limit int64) (Period, error) {
	limit, err := limitOrMax(limit)
	if err != nil {
		return Period{}, err
	}
	found, err := s.Period(ctx, limit+1)
	p := Period{Preperiod: found.Preperiod, Period: found.Period, Saltus: Nimber(found.Saltus), Heaps: found.Heaps}
	switch {
	case found.Proved:
		p.Status, p.ProofHeaps, p.Theorem = Proved, found.Needs, found.Theorem
	case found.Period > 0:
		p.Status, p.Refuted = Apparent, found.Refuted
	}
	return p, err
}

// limitOrMax reads a last heap, for which 0 means none.
func limitOrMax(limit int64) (int64, error) {
	if limit == 0 {
		return MaxHeap, nil
	}
	return limit, rule.CheckHeap(limit)
}
