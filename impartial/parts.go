package impartial

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// Nim is the [Part] that is one Nim heap: Nim(2) is *2.
type Nim kayles.Nimber

// String returns "*0", "*1", "*2" and so on.
func (n Nim) String() string { return fmt.Sprintf("*%d", uint64(n)) }

// Value returns the size of the heap.
func (n Nim) Value(context.Context) (kayles.Nimber, error) { return kayles.Nimber(n), nil }

// Moves yields the moves to each smaller heap, from 0 up.
func (n Nim) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return sequence(func(yield func(Move) bool) error {
		for smaller := range n {
			if err := budget.Stopped(ctx); err != nil || !yield(n.moveTo(smaller)) {
				return err
			}
		}
		return nil
	})
}

// MovesTo yields the one move to a value, if that is smaller than the heap.
func (n Nim) MovesTo(_ context.Context, value kayles.Nimber) iter.Seq2[Move, error] {
	return func(yield func(Move, error) bool) {
		if Nim(value) < n {
			yield(n.moveTo(Nim(value)), nil)
		}
	}
}

func (n Nim) moveTo(smaller Nim) Move {
	return Move{Action: step[Nim]{n, []Nim{smaller}}, After: smaller}
}

// A step is the action that replaces a position by a sum of others.
type step[P any] struct {
	from P
	to   []P
}

func (s step[P]) String() string { return fmt.Sprintf("%v -> %s", s.from, spellSum(s.to)) }

func spellSum[P any](positions []P) string {
	if len(positions) == 0 {
		return "0"
	}
	texts := make([]string, len(positions))
	for i, p := range positions {
		texts[i] = fmt.Sprint(p)
	}
	return strings.Join(texts, "+")
}

// A HeapPart is the [Part] that is a position of a heap game.
type HeapPart struct {
	seq      *kayles.Sequence
	position kayles.Position
}

// Heaps returns heaps, rows of pins and rings as a part, under the game that seq solves.
func Heaps(seq *kayles.Sequence, p kayles.Position) HeapPart { return HeapPart{seq, p} }

// Position returns the heaps, rows and rings.
func (h HeapPart) Position() kayles.Position { return h.position }

// String returns the rule and the position: "0.77@5+3".
func (h HeapPart) String() string {
	if h.seq == nil {
		return h.position.String()
	}
	return fmt.Sprintf("%v@%v", h.seq.Game(), h.position)
}

// Value is [kayles.Sequence.PositionValue].
func (h HeapPart) Value(ctx context.Context) (kayles.Nimber, error) {
	if h.seq == nil {
		return 0, fault.Nil("sequence")
	}
	return h.seq.PositionValue(ctx, h.position)
}

// Moves yields the moves of [kayles.Game.Moves].
func (h HeapPart) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return h.moves(ctx, func() iter.Seq2[kayles.Move, error] { return h.seq.Game().Moves(h.position) })
}

// MovesTo yields the moves of [kayles.Sequence.MovesTo].
func (h HeapPart) MovesTo(ctx context.Context, value kayles.Nimber) iter.Seq2[Move, error] {
	return h.moves(ctx, func() iter.Seq2[kayles.Move, error] { return h.seq.MovesTo(ctx, h.position, value) })
}

// moves turns some of the heap game's moves into those of a part.
func (h HeapPart) moves(ctx context.Context, choose func() iter.Seq2[kayles.Move, error]) iter.Seq2[Move, error] {
	return lazily(func() (iter.Seq2[Move, error], error) {
		if h.seq == nil {
			return nil, fault.Nil("sequence")
		}
		return convert(choose(), func(m kayles.Move) (Move, error) {
			if err := budget.Stopped(ctx); err != nil {
				return Move{}, err
			}
			after, err := h.seq.Game().Apply(h.position, m)
			return Move{Action: m, After: Heaps(h.seq, after)}, err
		}), nil
	})
}

// A GamePart is the [Part] that is one or more positions of a [Solver]'s game.
type GamePart[P any] struct {
	solver    *Solver[P]
	positions []P
}

// Part returns a position, or the sum of several, as a part.
func (s *Solver[P]) Part(positions ...P) GamePart[P] { return GamePart[P]{s, slices.Clone(positions)} }

// Positions returns the positions. A move puts its option in the place of one of them.
func (g GamePart[P]) Positions() []P { return slices.Clone(g.positions) }

// String returns the positions as they print, with + between them, or "0" if there is none.
func (g GamePart[P]) String() string { return spellSum(g.positions) }

// Value is [Solver.Value].
func (g GamePart[P]) Value(ctx context.Context) (kayles.Nimber, error) {
	return g.solver.Value(ctx, g.positions...)
}

// Moves yields a move for each option of each position.
func (g GamePart[P]) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return g.moves(func(p P) iter.Seq2[[]P, error] { return g.solver.options(ctx, p) })
}

// MovesTo yields the moves that leave the sum of the positions with a value.
func (g GamePart[P]) MovesTo(ctx context.Context, value kayles.Nimber) iter.Seq2[Move, error] {
	return lazily(func() (iter.Seq2[Move, error], error) {
		total, err := g.Value(ctx)
		return g.moves(func(p P) iter.Seq2[[]P, error] {
			return lazily(func() (iter.Seq2[[]P, error], error) {
				own, err := g.solver.Value(ctx, p)
				return g.solver.MovesTo(ctx, p, total^own^value), err
			})
		}), err
	})
}

// moves yields the moves to the options that are chosen for each position.
func (g GamePart[P]) moves(choose func(P) iter.Seq2[[]P, error]) iter.Seq2[Move, error] {
	return chain(len(g.positions), func(i int) iter.Seq2[Move, error] {
		return convert(choose(g.positions[i]), func(option []P) (Move, error) {
			after := slices.Concat(g.positions[:i], option, g.positions[i+1:])
			return Move{Action: step[P]{g.positions[i], option}, After: GamePart[P]{g.solver, after}}, nil
		})
	})
}
