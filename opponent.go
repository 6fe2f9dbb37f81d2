package kayles

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/opponent"
)

// A Solver decides the positions of one game. [Sequence] is the Solver for normal
// play, and package misere has the one for misère play.
type Solver interface {
	Game() Game
	Outcome(context.Context, Position) (Outcome, error)
	WinningMoves(context.Context, Position) iter.Seq2[Move, error]
}

// BestMove returns the move of a perfect player; ok is false if there is no legal
// move. In a won position it is the first winning move. In a lost one it is the
// move, among the first 128, that leaves the opponent the fewest winning replies
// and so the most room for a mistake. The same position gives the same move.
func BestMove(ctx context.Context, solver Solver, p Position) (move Move, ok bool, err error) {
	if solver == nil {
		return Move{}, false, fault.Nil("solver")
	}
	return opponent.Choice[Move]{
		Winning: solver.WinningMoves(ctx, p),
		// A nil pointer has no game to give, and has failed before this is asked for.
		Legal: func(yield func(Move, error) bool) { solver.Game().Moves(p)(yield) },
		Replies: func(m Move) (iter.Seq2[Move, error], error) {
			after, err := solver.Game().Apply(p, m)
			return solver.WinningMoves(ctx, after), err
		},
	}.Best()
}
