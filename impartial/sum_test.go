package impartial_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/impartial"
	"github.com/kayles-go/kayles/internal/testkit/sumtest"
)

func TestSums(t *testing.T) { sumtest.Check(t, sumtest.Parts) }

func firstMoves(moves iter.Seq2[impartial.Move, error]) (texts []string) {
	for move, err := range moves {
		if texts = append(texts, must(move, err).String()); len(texts) == 2 {
			break
		}
	}
	return texts
}

func TestHugeHeaps(t *testing.T) {
	var solver impartial.MisereSolver
	wild := heaps("kayles", "5") // of genus 4^146: lost beside *1 alone
	for i, c := range []struct {
		moves iter.Seq2[impartial.Move, error]
		want  string
	}{
		{impartial.Sum{heaps("kayles", "1e18"), impartial.Nim(1<<64 - 1)}.MovesTo(background, 1<<63), "[part 2: *18446744073709551615 -> *9223372036854775809]"},
		{impartial.Sum{heaps("kayles", "1e18"), heaps("0.07", "1e18")}.MovesTo(background, 64), "[]"},
		{impartial.Sum{heaps("nim", "1e18"), heaps("kayles", "3")}.MovesTo(background, 1e17), "[part 1: 1000000000000000000 -> 100000000000000003]"},
		{solver.WinningMoves(background, impartial.Sum{wild, impartial.Nim(1e18)}), "[part 2: *1000000000000000000 -> *1]"},
		{solver.WinningMoves(background, impartial.Sum{heaps("nim", "1e18"), wild}), "[part 1: 1000000000000000000 -> 1]"},
		{solver.WinningMoves(background, impartial.Sum{heaps("S(1,2)", "1e18+1"), wild}), "[part 1: 1000000000000000000 -> 999999999999999999 part 1: 1 -> 0]"},
		{solver.WinningMoves(background, impartial.Sum{heaps("nim", "1e18"), impartial.Nim(1e17)}), "[part 1: 1000000000000000000 -> 100000000000000000]"},
		{solver.WinningMoves(background, impartial.Sum{heaps("kayles", "1e18"), heaps("kayles", "25")}), "[]"},
	} {
		if got := fmt.Sprint(firstMoves(c.moves)); got != c.want {
			t.Errorf("case %d gives %s, want %s", i, got, c.want)
		}
	}
}

func TestMisereSumsStopAtTheirLimits(t *testing.T) {
	small := impartial.NewMisereSolver(kayles.WithMemory(1 << 18))
	for _, c := range []struct {
		sum   impartial.Sum
		cause string
	}{
		{impartial.Sum{impartial.Nim(2), heaps("kayles", "1e18")}, "part 2: a heap of 1000000000000000000"},
		{impartial.Sum{heaps("kayles", "5"), impartial.Nim(1e18), impartial.Nim(1e18)}, "only one Nim heap"},
		{impartial.Sum{heaps("kayles", "3000"), impartial.Nim(2)}, "memory budget"},
		{impartial.Sum{heaps("kayles", "60+50"), heaps("0.07", "60")}, "memory budget"},
	} {
		if _, err := small.Outcome(background, c.sum); !errors.Is(err, kayles.ErrLimit) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%v gives %v, want %q", c.sum, err, c.cause)
		}
		if got, err := small.Outcome(background, impartial.Sum{heaps("kayles", "5"), impartial.Nim(1)}); got != kayles.Loss {
			t.Errorf("after %v, a small sum gives %v, %v", c.sum, got, err)
		}
	}
}

// A loop is a user's Part whose one move changes nothing.
type loop struct{ sumtest.Halves }

func (l loop) Moves(context.Context) iter.Seq2[impartial.Move, error] {
	return func(yield func(impartial.Move, error) bool) { yield(impartial.Move{After: l}, nil) }
}

func TestACycleInAPartIsShown(t *testing.T) {
	_, err := impartial.NewMisereSolver().Outcome(background, impartial.Sum{impartial.Nim(1), loop{}})
	if _, ok := errors.AsType[*impartial.CycleError[impartial.Part]](err); !ok || !strings.HasPrefix(err.Error(), "part 2: ") {
		t.Errorf("got %v", err)
	}
}

func TestPartsGiveTheirPositionsAfterAMove(t *testing.T) {
	moves := collect(impartial.Sum{heaps("kayles", "oo"), impartial.NewSolver(countdown).Part(7, 1)}.Moves(background))
	row, own := moves[0].After.(impartial.HeapPart).Position(), moves[3].After.(impartial.GamePart[int]).Positions()
	if pin := moves[0].Action.(kayles.Move).Pin; pin != 1 || row.String() != ".o" || !slices.Equal(own, []int{6, 1}) {
		t.Errorf("got pin %d, %v and %v", pin, row, own)
	}
}

// uncomparable is a Part that == cannot be used on.
type uncomparable struct {
	sumtest.Halves
	_ []int
}

func TestBadPartsAreNamed(t *testing.T) {
	var noSolver *impartial.Solver[int]
	for _, bad := range []impartial.Part{
		nil, impartial.HeapPart{}, noSolver.Part(1), heaps("grundy", "ring:5"),
		impartial.Heaps(kayles.NewSequence(kayles.Kayles()), kayles.Heaps(-1)),
	} {
		sum, solver := impartial.Sum{impartial.Nim(1), bad}, impartial.NewMisereSolver()
		_, _, bestErr := sum.BestMove(background)
		for i, err := range []error{
			errorOf(sum.Outcome(background)), lastError(sum.Moves(background)), lastError(sum.MovesTo(background, 1)), bestErr,
			errorOf(solver.Outcome(background, sum)), lastError(solver.WinningMoves(background, sum)),
		} {
			if !errors.Is(err, kayles.ErrInvalid) || !strings.HasPrefix(err.Error(), "part 2: ") {
				t.Errorf("call %d with %v gives %v", i, bad, err)
			}
		}
	}
	if _, err := impartial.NewMisereSolver().Outcome(background, impartial.Sum{uncomparable{}}); !errors.Is(err, kayles.ErrUnsupported) {
		t.Errorf("a part that is not comparable gives %v", err)
	}
}

func TestLoopsOverMovesEndWithTheContext(t *testing.T) {
	for _, part := range []impartial.Part{impartial.Nim(1e18), heaps("nim", "1e18")} {
		ctx, cancel := context.WithCancel(background)
		var last error
		for _, last = range (impartial.Sum{part}).Moves(ctx) {
			cancel()
		}
		if cancel(); !errors.Is(last, context.Canceled) {
			t.Errorf("%v ends with %v", part, last)
		}
	}
}

func TestSumsAndMovesAsJSON(t *testing.T) {
	sum := impartial.Sum{heaps("kayles", "1+1"), impartial.NewSolver(countdown).Part(4, 3), impartial.Nim(0)}
	got := must(json.Marshal([]any{sum, collect(sum.WinningMoves(background))[1]}))
	if want := `[["0.77@1+1","4+3","*0"],{"part":2,"action":"4 -\u003e 3","after":"3+3"}]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
