package kayles

import (
	"context"
	"fmt"
	"strconv"

	"github.com/kayles-go/kayles/internal/base/fault"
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
// A game whose rare heaps have ended is streamed, as [Sequence] describes, and every
// value is still confirmed.
func Summarize(ctx context.Context, game Game, last int64, settings ...Setting) (Summary, error) {
	return NewSequence(game, settings...).Summary(ctx, last)
}

// Summary is [Summarize] for the values of s, which it computes only if they are new.
func (s *Sequence) Summary(ctx context.Context, last int64) (Summary, error) {
	t, err := s.inner().Tally(ctx, last)
	if t.Heaps == 0 {
		return Summary{}, err
	}
	mask, rare, lastRare := t.Rare(s.inner().Rule())
	return Summary{
		Heaps: t.Heaps, Max: Nimber(t.Max), MaxAt: t.MaxAt, Zeros: t.Zeros(), Digest: Digest(t.Digest),
		Mask: Nimber(mask.Bits), MaskParity: mask.Parity, RareHeaps: rare, LastRare: lastRare,
	}, err
}
