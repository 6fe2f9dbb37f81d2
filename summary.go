package kayles

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// A Summary describes the values of heaps 0 to Heaps-1 without listing them.
type Summary struct {
	Heaps int64  `json:"heaps"`
	Max   Nimber `json:"max"`    // the largest value
	MaxAt int64  `json:"max_at"` // the first heap that has it
	Zeros int64  `json:"zeros"`  // how many heaps have value 0

	Digest Digest `json:"digest"`

	// Mask is the sparse-space mask that makes the fewest heaps rare. A heap is
	// rare if its value has an even number of the mask's bits; with MaskParity,
	// one more is counted when the heap's size plus that of a splitting move is odd.
	// These four are zero unless the game is a finite code whose moves leave two
	// heaps at most, and sometimes two.
	Mask       Nimber `json:"mask"`
	MaskParity bool   `json:"mask_parity"`
	RareHeaps  int64  `json:"rare_heaps"` // how many are rare, not counting heap 0
	LastRare   int64  `json:"last_rare"`  // the largest of them, or 0
}

// A Digest lets two runs be compared. Starting from h = 0xcbf29ce484222325, each
// heap in turn makes h = (h XOR value) * 0x100000001b3 mod 2^64.
type Digest uint64

// MarshalText returns 16 hex digits, as many readers of JSON would round a number.
func (d Digest) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", d), nil }

// UnmarshalText reads hex digits.
func (d *Digest) UnmarshalText(text []byte) error {
	number, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil {
		return fault.Invalidf("%s is not a digest of 16 hex digits", fault.Quote(string(text)))
	}
	*d = Digest(number)
	return nil
}

// Summarize computes the values of heaps 0 to last and sums them up. After an
// error the Summary covers the heaps that were done.
//
// A game with a sparse space is streamed: only its first and its latest few million
// values are kept, and every value is still confirmed. If a heap turns out to need
// the others, they are computed again and kept, memory allowing.
func Summarize(ctx context.Context, game Game, last int64, settings ...Setting) (Summary, error) {
	return summarize(ctx, NewSequence(game, settings...), last, streamedHeaps)
}

// streamedHeaps is the least number of heaps that a stream keeps at either end.
const streamedHeaps = 1 << 22

// A stream is the state of a Sequence that serves a summary.
type stream struct {
	tally *tally.Tally
	keep  int64 // heaps at either end
}

func summarize(ctx context.Context, s *Sequence, last, keep int64) (Summary, error) {
	if err := checkRange(0, last); err != nil {
		return Summary{}, err
	}
	s.stream = &stream{tally: tally.New(), keep: keep}
	err := s.resumeStream(ctx, last)
	if err == nil {
		err = s.runStream(ctx, last)
	}
	return s.summary(), s.saveAfter(err)
}

// runStream tallies the heaps up to last.
func (s *Sequence) runStream(ctx context.Context, last int64) error {
	for t := s.stream.tally; t.Heaps <= last; s.restartStream() {
		err := s.eachChunk(ctx, t.Heaps, last, func(values []Nimber) bool {
			tally.Add(t, values)
			return true
		})
		if !errors.Is(err, table.ErrDropped) {
			return err
		}
	}
	return nil
}

// summary describes the heaps that have been tallied.
func (s *Sequence) summary() Summary {
	t := s.stream.tally
	mask, rare, lastRare := t.Rare(s.rule)
	return Summary{
		Heaps: t.Heaps, Max: Nimber(t.Max), MaxAt: t.MaxAt, Zeros: t.Zeros(), Digest: Digest(t.Digest),
		Mask: Nimber(mask.Bits), MaskParity: mask.Parity, RareHeaps: rare, LastRare: lastRare,
	}
}

// resumeStream carries on from the checkpoint, if there is one. A tally that has
// gone past heap last is of no use, but the first values are.
func (s *Sequence) resumeStream(ctx context.Context, last int64) error {
	saved, err := s.openCheckpoint(ctx)
	switch {
	case saved == nil:
		return err
	case saved.Tally == nil || saved.Tally.Heaps > last+1:
		s.values = saved.Head
		return nil
	}
	state := saved.Streamed()
	s.values, s.stream.tally = *state.Values, state.Tally
	if s.values.Head() < s.Len() && state.Tally.Heaps <= last {
		s.engine, err = engine.Resume(ctx, s.rule, &s.values, state.Mask, s.settings().Budget)
	}
	if errors.Is(err, table.ErrDropped) {
		s.restartStream()
		return nil
	}
	return err
}

// dropMiddle lets a stream forget the values that its engine is unlikely to read.
func (s *Sequence) dropMiddle() {
	_, reach, isSparse := engine.Sparse(s.engine)
	if s.stream == nil || !isSparse || s.proof.Proved || s.stream.tally.Heaps < s.Len() {
		return
	}
	tail := max(s.stream.keep, 4*reach)
	head := tail
	if s.checkpoint != nil {
		head = max(head, s.checkpoint.Head())
	}
	s.values.DropMiddle(head, tail)
}

// restartStream begins again at heap 0, to keep the values that were dropped. The
// tally waits for the engine to catch up.
func (s *Sequence) restartStream() {
	s.stream.keep = s.Len()
	s.values, s.engine, s.proof, s.finder = table.Table{}, nil, period.Result{}, period.Finder{}
}
