package kayles

import (
	"context"
	"iter"
	"math"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// A Solver decides the positions of one game. [Sequence] is the Solver for normal
// play, and package misere has the one for misère play.
type Solver interface {
	Game() Game
	Outcome(context.Context, Position) (Outcome, error)
	WinningMoves(context.Context, Position) iter.Seq2[Move, error]
}

// In a lost position BestMove weighs this many moves, and counts each one's winning
// replies this far. That is every move in a row of 64 Kayles pins.
const (
	mostCandidates = 128
	mostReplies    = 16
)

// BestMove returns the move of a perfect player; ok is false if there is no legal
// move. In a won position it is the first winning move. In a lost one it is the
// move, among the first 128, that leaves the opponent the fewest winning replies
// and so the most room for a mistake. The same position gives the same move.
func BestMove(ctx context.Context, solver Solver, p Position) (move Move, ok bool, err error) {
	if solver == nil {
		return Move{}, false, fault.Nil("solver")
	}
	for move, err := range solver.WinningMoves(ctx, p) {
		return move, err == nil, err
	}
	fewest, weighed := 0, 0
	for candidate, err := range solver.Game().Moves(p) {
		if err != nil {
			return Move{}, false, err
		}
		replies, err := winningReplies(ctx, solver, p, candidate)
		if err != nil {
			return Move{}, false, err
		}
		if weighed == 0 || replies < fewest {
			move, fewest = candidate, replies
		}
		if weighed++; weighed == mostCandidates || fewest == 1 {
			break
		}
	}
	return move, weighed > 0, nil
}

// winningReplies counts the winning replies to a losing move. A move that ends the
// game, as in misère play, leaves no room for a mistake and counts as the worst.
func winningReplies(ctx context.Context, solver Solver, p Position, losing Move) (int, error) {
	after, err := solver.Game().Apply(p, losing)
	if err != nil {
		return 0, err
	}
	replies := 0
	for _, err := range solver.WinningMoves(ctx, after) {
		if replies++; err != nil || replies == mostReplies {
			return replies, err
		}
	}
	if replies == 0 {
		return math.MaxInt, nil
	}
	return replies, nil
}
