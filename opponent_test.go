package kayles_test

import (
	"errors"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/misere"
	"pgregory.net/rapid"
)

// Whoever should win, and plays BestMove, beats any opponent under either convention.
func TestBestMoveWinsWhatCanBeWon(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := anyKindOfGame.Draw(t, "game")
		position := drawPosition(t, game)
		var solver kayles.Solver = kayles.NewSequence(game)
		lastMoveLoses := rapid.Bool().Draw(t, "misère")
		if lastMoveLoses {
			solver = misere.NewSolver(game)
		}
		outcome, err := solver.Outcome(t.Context(), position)
		if err != nil {
			t.Fatal(err)
		}
		for winnersTurn := outcome == kayles.Win; ; winnersTurn = !winnersTurn {
			moves := collectMoves(t, game.Moves(position))
			move, ok, err := kayles.BestMove(t.Context(), solver, position)
			if err != nil || ok != (len(moves) > 0) {
				t.Fatalf("%v has %d moves, but got %t, %v", position, len(moves), ok, err)
			}
			if !ok {
				if winnersTurn != lastMoveLoses {
					t.Fatal("the winner has lost")
				}
				return
			}
			if !winnersTurn && rapid.Bool().Draw(t, "at random") {
				move = rapid.SampledFrom(moves).Draw(t, "move")
			}
			position = mustApply(t, game, position, move)
		}
	})
}

func TestBestMoveWhenLostLeavesFewestReplies(t *testing.T) {
	game := kayles.Kayles()
	seq := kayles.NewSequence(game)
	for _, text := range []string{"ooooo.ooooo", "o.ooo.ooooooo", "11+11", "ring:12"} {
		position := kayles.MustParsePosition(text)
		replies := func(move kayles.Move) int {
			return len(collectMoves(t, seq.WinningMoves(t.Context(), mustApply(t, game, position, move))))
		}
		best, _, err := kayles.BestMove(t.Context(), seq, position)
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range collectMoves(t, game.Moves(position)) {
			if replies(move) < replies(best) {
				t.Errorf("%s: %v leaves fewer winning replies than %v", text, move, best)
			}
		}
	}
}

func TestBestMoveInAHugeLostPosition(t *testing.T) {
	position := kayles.Heaps(1e18, 1e18)
	move, ok, err := kayles.BestMove(t.Context(), kayles.NewSequence(kayles.Kayles()), position)
	if !ok || err != nil {
		t.Fatalf("got %t, %v", ok, err)
	}
	mustApply(t, kayles.Kayles(), position, move)
}

func TestBestMoveRefusesNilSolvers(t *testing.T) {
	for _, solver := range []kayles.Solver{nil, (*kayles.Sequence)(nil), (*misere.Solver)(nil)} {
		if _, ok, err := kayles.BestMove(t.Context(), solver, kayles.Heaps(3)); ok || !errors.Is(err, kayles.ErrInvalid) {
			t.Errorf("%T gives %v, %v", solver, ok, err)
		}
	}
}
