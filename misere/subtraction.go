package misere

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/heap/play"
)

// Subtraction games play like misère Nim on their normal-play values (Ferguson's
// theorem, proved in docs/misere.md). No other game is given that rule.

// A tameSum is what misère Nim needs to know of a position.
type tameSum struct {
	value kayles.Nimber // in normal play
	large int           // how many parts have a value above 1
}

func (t tameSum) misereValue() kayles.Nimber {
	if t.large == 0 {
		return t.value ^ 1
	}
	return t.value
}

func (s *Solver) tameSum(ctx context.Context, p kayles.Position) (t tameSum, err error) {
	if t.value, err = s.normal.PositionValue(ctx, p); err != nil {
		return t, err
	}
	for _, part := range play.Of(p).Parts() {
		value, err := s.normal.Value(ctx, part.Size) // a ring has the options of a heap
		if err != nil {
			return t, err
		}
		if value > 1 {
			t.large++
		}
	}
	return t, nil
}

// tameMoves yields the winning moves. Beside a large part they lead to value 0, as in
// normal play. With none beside them they lead to value 1.
func (s *Solver) tameMoves(ctx context.Context, p kayles.Position) iter.Seq2[kayles.Move, error] {
	t, err := s.tameSum(ctx, p)
	if err != nil {
		return failed(err)
	}
	if t.large > 1 {
		return s.normal.WinningMoves(ctx, p)
	}
	return s.moves(p, func(part play.Part) play.Options {
		return func(yield func([]int64, error) bool) {
			own, err := s.normal.Value(ctx, part.Size)
			if err != nil {
				yield(nil, err)
				return
			}
			wanted := t.value ^ own
			if own > 1 || t.large == 0 {
				wanted ^= 1
			}
			for move, err := range s.normal.MovesTo(ctx, kayles.Heaps(part.Size), wanted) {
				if !yield(move.Leave, err) {
					return
				}
			}
		}
	})
}
