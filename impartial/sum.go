package impartial

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/opponent"
)

// A Part is a position of some game, together with the rules. It never changes: a move
// gives another Part. Its moves come lazily, and an error ends their sequence.
//
// You may implement it, for a game whose values you have a formula for. To be searched
// in misère play, such a part and all that it leads to must be comparable.
type Part interface {
	// Value returns the value in normal play.
	Value(ctx context.Context) (kayles.Nimber, error)
	// Moves yields the legal moves.
	Moves(ctx context.Context) iter.Seq2[Move, error]
	// MovesTo yields those of the moves that leave a value.
	MovesTo(ctx context.Context, value kayles.Nimber) iter.Seq2[Move, error]
	// String names the position.
	String() string
}

// A Move changes one part of a sum. To make it:
//
//	sum[move.Index] = move.After
type Move struct {
	// Index is the part's index in its Sum, which sets it. A Part leaves it 0.
	Index int
	// Action is the move as its own game knows it: a kayles.Move in a [HeapPart], a
	// figure.NamedMove on a figure, and otherwise just something to print.
	Action fmt.Stringer
	// After is what the move leaves of the part.
	After Part
}

// String returns the part, counted from 1, and the action: "part 2: take pins 3-4".
func (m Move) String() string { return fmt.Sprintf("part %d: %v", m.Index+1, m.Action) }

// MarshalJSON writes "part", counted from 1, and "action" and "after" as they print.
func (m Move) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Part   int    `json:"part"`
		Action string `json:"action"`
		After  string `json:"after"`
	}{m.Index + 1, fmt.Sprint(m.Action), fmt.Sprint(m.After)})
}

// A Sum is games side by side: a move is made in just one of them. Its methods play
// normal play, where the last move wins, and a [MisereSolver] plays misère play.
//
// Each part works within the budget of its own solver; [kayles.SharedBudget] gives
// several solvers one. A loop over a sum's moves must end once it has changed the sum.
type Sum []Part

// MarshalJSON writes the parts as they print.
func (s Sum) MarshalJSON() ([]byte, error) {
	texts := make([]string, len(s))
	for i, part := range s {
		texts[i] = fmt.Sprint(part)
	}
	return json.Marshal(texts)
}

// Value returns the nim-sum of the parts' values.
func (s Sum) Value(ctx context.Context) (kayles.Nimber, error) {
	values, err := s.values(ctx)
	return kayles.NimSum(values...), err
}

func (s Sum) values(ctx context.Context) ([]kayles.Nimber, error) {
	if err := s.check(ctx); err != nil {
		return nil, err
	}
	values := make([]kayles.Nimber, len(s))
	for i, part := range s {
		var err error
		if values[i], err = part.Value(ctx); err != nil {
			return nil, inPart(i, err)
		}
	}
	return values, nil
}

func (s Sum) check(ctx context.Context) error {
	if i := slices.Index(s, nil); i >= 0 {
		return inPart(i, fault.Nil("part"))
	}
	return budget.Stopped(ctx)
}

func inPart(index int, err error) error { return fmt.Errorf("part %d: %w", index+1, err) }

// Outcome tells who wins.
func (s Sum) Outcome(ctx context.Context) (kayles.Outcome, error) {
	value, err := s.Value(ctx)
	return outcomeIf(value == 0, err)
}

// Moves yields the legal moves, lazily, part by part. An error ends the sequence.
func (s Sum) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return lazily(func() (iter.Seq2[Move, error], error) {
		return byPart(len(s), func(i int) iter.Seq2[Move, error] { return s[i].Moves(ctx) }), s.check(ctx)
	})
}

// WinningMoves is [Sum.MovesTo] the value 0. A lost sum has none.
func (s Sum) WinningMoves(ctx context.Context) iter.Seq2[Move, error] { return s.MovesTo(ctx, 0) }

// MovesTo yields the moves that leave the whole sum with a value, in the order of
// [Sum.Moves]. The first moves in a huge heap come at once. There are some for each
// value below the sum's own, and none for that one. An error ends the sequence.
func (s Sum) MovesTo(ctx context.Context, value kayles.Nimber) iter.Seq2[Move, error] {
	return lazily(func() (iter.Seq2[Move, error], error) {
		values, err := s.values(ctx)
		change := kayles.NimSum(values...) ^ value
		if err != nil || change == 0 {
			return nil, err
		}
		return byPart(len(s), func(i int) iter.Seq2[Move, error] { return s[i].MovesTo(ctx, values[i]^change) }), nil
	})
}

// byPart yields the moves that are chosen in each part, and makes them and any error name it.
func byPart(parts int, choose func(index int) iter.Seq2[Move, error]) iter.Seq2[Move, error] {
	return sequence(func(yield func(Move) bool) error {
		for i := range parts {
			for move, err := range choose(i) {
				if err != nil {
					return inPart(i, err)
				}
				move.Index = i
				if !yield(move) {
					return nil
				}
			}
		}
		return nil
	})
}

// BestMove returns the move of a perfect player, chosen as by [kayles.BestMove]; ok is
// false if there is no legal move.
func (s Sum) BestMove(ctx context.Context) (move Move, ok bool, err error) {
	return s.bestMove(ctx, func(sum Sum) iter.Seq2[Move, error] { return sum.WinningMoves(ctx) })
}

func (s Sum) bestMove(ctx context.Context, winning func(Sum) iter.Seq2[Move, error]) (Move, bool, error) {
	return opponent.Choice[Move]{
		Winning: winning(s),
		Legal:   s.Moves(ctx),
		Replies: func(m Move) (iter.Seq2[Move, error], error) { return winning(s.with(m.Index, m.After)), nil },
	}.Best()
}

// with returns a copy of s that has another part at an index.
func (s Sum) with(index int, part Part) Sum {
	changed := slices.Clone(s)
	changed[index] = part
	return changed
}
