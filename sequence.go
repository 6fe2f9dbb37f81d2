package kayles

import (
	"context"
	"iter"
	"sync"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/seal"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sequence"
)

// A Sequence solves one game in normal play. It computes the values of heaps 0,
// 1, 2, ... as they are needed and keeps its work, also when a call is cancelled. As
// it grows it looks for a period; once one is proved, every heap up to [MaxHeap]
// has an answer.
//
// It stores the first three million values of any game. If rare heaps have long ended
// by then, as in most octal games that get so far, it streams the rest in a few
// megabytes: it saves a window of values now and then, and computes a stretch again
// from the window before it when that is read.
//
// A rule that is a smaller one at a scale (see [Game.Dilation]) takes only the time and
// memory of that one. Limits and numbers of heaps still count the rule's own heaps.
//
// A heap too large for memory can only be answered by a period. Such a call looks
// for one until the context's deadline, or for 5 seconds if there is none, and
// then gives up with [ErrLimit]. [Sequence.Period] looks for as long as it is told.
//
// A context that has already ended does not keep [Sequence.Value], [Sequence.Values] or
// [Sequence.PositionValue] from reading the heaps that have been computed.
//
// Goroutines may share a Sequence. Reads of computed heaps do not wait for growth,
// and calls that need more heaps take turns at computing them. The zero Sequence
// solves the zero Game. A Sequence must not be copied.
type Sequence struct {
	//lint:ignore U1000 package seal reads it
	sealedSequence
	setUp sync.Once
}

type sealedSequence = seal.Box[*sequence.Sequence]

// NewSequence returns the sequence of a game's values. It computes nothing yet.
func NewSequence(game Game, settings ...Setting) *Sequence {
	s := budget.Read(settings)
	return seal.Put(new(Sequence), sequence.ForRule(rule.Of(game), s.Budget, s.Checkpoint))
}

// inner returns what does the work, which the zero Sequence has yet to be given.
func (s *Sequence) inner() *sequence.Sequence {
	s.setUp.Do(func() {
		if seal.Open(s) == nil {
			seal.Put(s, seal.Open(NewSequence(Game{})))
		}
	})
	return seal.Open(s)
}

// Game returns the game that s solves.
func (s *Sequence) Game() Game { return gameOf(s.inner().Rule()) }

// Len returns how many values have been computed: those of heaps 0 to Len()-1.
func (s *Sequence) Len() int64 { return s.inner().Known().Len() }

// Value returns the value of one heap.
func (s *Sequence) Value(ctx context.Context, heap int64) (Nimber, error) {
	value, err := s.inner().Value(ctx, heap)
	return Nimber(value), err
}

// Values returns the values of the heaps first to last, both included.
func (s *Sequence) Values(ctx context.Context, first, last int64) ([]Nimber, error) {
	return sequence.Collect(ctx, s.inner(), first, last, func(value uint64) Nimber { return Nimber(value) })
}

// All yields the values of the heaps first to last, computing them a little ahead
// of the loop. An error ends the sequence.
func (s *Sequence) All(ctx context.Context, first, last int64) iter.Seq2[Nimber, error] {
	return func(yield func(Nimber, error) bool) {
		more := true
		err := s.inner().Each(ctx, first, last, func(values []uint64) bool {
			for i := 0; more && i < len(values); i++ {
				more = yield(Nimber(values[i]), nil)
			}
			return more
		})
		if err != nil && more {
			yield(0, err)
		}
	}
}

// Counts returns, for each value from 0 to the largest that occurs, how many of
// the heaps first to last have it. With a proved period any range takes about
// the time of one lap.
func (s *Sequence) Counts(ctx context.Context, first, last int64) ([]int64, error) {
	return s.inner().Counts(ctx, first, last)
}
