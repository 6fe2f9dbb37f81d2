package figure_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/figure"
	"pgregory.net/rapid"
)

func ExampleSolver_BestMove() {
	cram, board := figure.Octal(kayles.MustParse("0.07")), figure.Grid(2, 3)
	move, _, err := figure.NewSolver(cram).BestMove(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	if board, err = cram.Apply(board, move); err != nil {
		log.Fatal(err)
	}
	text, err := board.MarshalText()
	fmt.Println(string(text), err)
	// Output: grid:2x3 without r1c1,r2c1 <nil>
}

func TestApplyTakesJustTheLegalMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code, f := codes.Draw(t, "code"), figures(6).Draw(t, "figure")
		rule, twin := ruleOf(code), newSlow(code, f)
		legal := twin.moves(twin.all)
		checkMoves(t, collect(rule.Moves(background, f)), legal)
		for taken := uint64(1); taken < 1<<7; taken++ {
			pins := pinsOf(taken)
			for _, chosen := range pins {
				want := slices.ContainsFunc(legal, func(m figure.Move) bool {
					return maskOf(m.Pins) == taken && (m.Pin == chosen || code != "node")
				})
				after, err := rule.Apply(f, figure.Move{Pins: pins, Pin: chosen})
				if want && (err != nil || newSlow(code, after).all != twin.all&^taken) || !want && !errors.Is(err, kayles.ErrIllegalMove) {
					t.Fatalf("taking %v by %d leaves %v, %v", pins, chosen, after, err)
				}
			}
		}
	})
}

func TestIllegalMovesSayWhy(t *testing.T) {
	for _, c := range []struct {
		code, figure string
		move         figure.Move
		cause        string
	}{
		{"cram", "grid:2x3", figure.Move{}, "at least one pin"},
		{"cram", "grid:2x3", figure.Move{Pins: []int64{0}}, "no move that takes 1"},
		{"cram", "grid:2x3", figure.Move{Pins: []int64{4, 0}}, "not joined"},
		{"cram", "grid:2x3", figure.Move{Pins: []int64{1, 1}}, "r1c2 is named twice"},
		{"cram", "grid:2x3", figure.Move{Pins: []int64{5, 6}}, "no pin has the number 6"},
		{"cram", "grid:2x3 without r1c1", figure.Move{Pins: []int64{0, 1}}, "r1c1 is already down"},
		{"0.33", "path:1e18", figure.Move{Pins: []int64{7}}, "may not split"},
		{"node", "path:5", figure.Move{Pins: []int64{3}}, "the chosen pin, 1,"},
	} {
		if _, err := ruleOf(c.code).Apply(figure.MustParse(c.figure), c.move); !errors.Is(err, kayles.ErrIllegalMove) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%v in %s gives %v, want %q", c.move, c.figure, err, c.cause)
		}
	}
}

func TestBestMoveWinsOrLeavesTheFewestReplies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code, f := codes.Draw(t, "code"), figures(6).Draw(t, "figure")
		twin := newSlow(code, f)
		best, lost := figure.NewSolver(ruleOf(code)).BestMove, twin.normalLost
		if rapid.Bool().Draw(t, "misère") {
			best, lost = figure.NewMisereSolver(ruleOf(code)).BestMove, twin.misereLost
		}
		replies := func(m figure.Move) int { return len(newSlow(code, f.Without(m.Pins...)).winningMoves(lost)) }
		legal := twin.moves(twin.all)
		move, ok, err := best(background, f)
		if err != nil || ok != (len(legal) > 0) {
			t.Fatalf("got %t, %v with %d legal moves", ok, err, len(legal))
		}
		if !ok {
			return
		}
		must(ruleOf(code).Apply(f, move))
		if lost(twin.all&^maskOf(move.Pins)) == lost(twin.all) {
			t.Fatalf("%v throws the win away", move)
		}
		for _, other := range legal {
			if lost(twin.all) && replies(other) > 0 && replies(other) < min(replies(move), 16) {
				t.Fatalf("%v leaves fewer replies than %v", other, move)
			}
		}
	})
}

func TestMovesToAnyValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code, f := codes.Draw(t, "code"), figures(9).Draw(t, "figure")
		twin, solver := newSlow(code, f), figure.NewSolver(ruleOf(code)).Using(methods.Draw(t, "method"))
		for _, value := range rapid.Permutation([]kayles.Nimber{0, 1, 2, 3, 4, 5, 1 << 32, 1 << 63}).Draw(t, "values") {
			want := twin.winningMoves(func(position uint64) bool { return twin.value(position) == value })
			checkMoves(t, collect(solver.MovesTo(background, f, value)), want)
		}
	})
}
