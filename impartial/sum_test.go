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
	"github.com/kayles-go/kayles/figure"
	"github.com/kayles-go/kayles/impartial"
	"github.com/kayles-go/kayles/misere"
	"pgregory.net/rapid"
)

// checkMoves compares some moves with the legal ones that leave the right kind of sum.
func checkMoves(t *rapid.T, sum impartial.Sum, moves iter.Seq2[impartial.Move, error], right func(impartial.Sum) bool) {
	want := slices.DeleteFunc(collect(sum.Moves(background)), func(m impartial.Move) bool { return !right(after(sum, m)) })
	if got, want := must(json.Marshal(append(want[:0:0], collect(moves)...))), must(json.Marshal(want)); string(got) != string(want) {
		t.Fatalf("in %v got %s, want %s", sum, got, want)
	}
}

func TestSumsAgreeWithASearchOfTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sum := sums.Draw(t, "sum")
		twin := newWholeSearch(sum)
		want := twin.value(sum)
		if value, outcome := must(sum.Value(background)), must(sum.Outcome(background)); value != want || outcome != outcomeIf(want == 0) {
			t.Fatalf("%v is %v and %v, want %v", sum, value, outcome, want)
		}
		for value := range want + 4 {
			checkMoves(t, sum, sum.MovesTo(background, value), func(s impartial.Sum) bool { return twin.value(s) == value })
		}
	})
}

func TestMisereSumsAgreeWithASearchOfTheWhole(t *testing.T) {
	var solver impartial.MisereSolver // kept from one sum to the next
	rapid.Check(t, func(t *rapid.T) {
		sum := sums.Draw(t, "sum")
		twin := newWholeSearch(sum)
		if got, want := must(solver.Outcome(background, sum)), outcomeIf(twin.misereLost(sum)); got != want {
			t.Fatalf("%v is %v, want %v", sum, got, want)
		}
		checkMoves(t, sum, solver.WinningMoves(background, sum), twin.misereLost)
	})
}

func TestTheLawsOfSums(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, h := sums.Draw(t, "g"), sums.Draw(t, "h")
		both := slices.Concat(g, h)
		value := must(both.Value(background))
		if value != must(g.Value(background))^must(h.Value(background)) {
			t.Errorf("the value of %v is not the nim-sum", both)
		}
		if twice := slices.Concat(g, g); must(twice.Outcome(background)) != kayles.Loss || collect(twice.WinningMoves(background)) != nil {
			t.Errorf("%v is not lost", twice)
		}
		for target := range value + 1 {
			if reachable := len(collect(both.MovesTo(background, target))) > 0; reachable != (target < value) {
				t.Errorf("%v has the value %v, and a move to %v: %t", both, value, target, reachable)
			}
		}
	})
}

func TestBestMovesPlayASumToItsKnownEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sum, isMisere := sums.Draw(t, "sum"), rapid.Bool().Draw(t, "misère")
		outcome, best := must(sum.Outcome(background)), sum.BestMove
		if solver := impartial.NewMisereSolver(); isMisere {
			outcome = must(solver.Outcome(background, sum))
			best = func(ctx context.Context) (impartial.Move, bool, error) { return solver.BestMove(ctx, sum) }
		}
		firstMovedLast := false
		for move, ok, err := best(background); ok || err != nil; move, ok, err = best(background) {
			sum[move.Index], firstMovedLast = must(move, err).After, !firstMovedLast
		}
		if collect(sum.Moves(background)) != nil || outcome != outcomeIf(firstMovedLast == isMisere) {
			t.Fatalf("the outcome is %v, but play ends at %v; the first player moved last: %t", outcome, sum, firstMovedLast)
		}
	})
}

// Larger than the slow twin can check: a path as a figure beside a row is two heaps of one game.
func TestMisereSumsAgreeWithQuotients(t *testing.T) {
	solver := impartial.NewMisereSolver()
	for _, rule := range []string{"0.77", "0.07", "0.123"} {
		quotient := misere.NewSolver(kayles.MustParse(rule))
		for i := range int64(26 * 12) {
			a, b := i/12, i%12
			sum := impartial.Sum{heaps(rule, fmt.Sprint(a)), onFigure(rule, fmt.Sprint("path:", b))}
			if got, want := must(solver.Outcome(background, sum)), must(quotient.Outcome(background, kayles.Heaps(a, b))); got != want {
				t.Errorf("%v is %v, want %v", sum, got, want)
			}
		}
	}
}

// The same for graphs, which reach the figure's own misère search as one figure.
func TestMisereSumsAgreeWithFigures(t *testing.T) {
	for _, rule := range []string{"kayles", "cram", "node", "0.36"} {
		for _, text := range [][2]string{{"grid:3x4", "wheel:4"}, {"gp:5,2", "cycle:7"}, {"star:70", "spider:2,2,3"}} {
			sum := impartial.Sum{onFigure(rule, text[0]), onFigure(rule, text[1])}
			whole := figure.NewMisereSolver(must(figure.ParseRule(rule))).WinningMoves(background, figure.MustParse(text[0]+"+"+text[1]))
			if got, want := len(collect(impartial.NewMisereSolver().WinningMoves(background, sum))), len(collect(whole)); got != want {
				t.Errorf("%v has %d winning moves, want %d", sum, got, want)
			}
		}
	}
}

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
		{impartial.Sum{heaps("kayles", "1e18"), onFigure("kayles", "path:1e18")}.MovesTo(background, 64), "[]"},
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
		{impartial.Sum{onFigure("node", "cycle:1e18"), impartial.Nim(2)}, "searched together"},
		{impartial.Sum{heaps("kayles", "3000"), impartial.Nim(2)}, "memory budget"},
		{impartial.Sum{heaps("kayles", "60+50"), heaps("0.07", "60")}, "memory budget"},
		{impartial.Sum{onFigure("cram", "grid:7x7"), impartial.Nim(2)}, "memory budget"},
	} {
		if _, err := small.Outcome(background, c.sum); !errors.Is(err, kayles.ErrLimit) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%v gives %v, want %q", c.sum, err, c.cause)
		}
		if got, err := small.Outcome(background, impartial.Sum{heaps("kayles", "5"), impartial.Nim(1)}); got != kayles.Loss {
			t.Errorf("after %v, a small sum gives %v, %v", c.sum, got, err)
		}
	}
}

// uncomparable is a Part that == cannot be used on.
type uncomparable struct {
	halves
	_ []int
}

func TestBadPartsAreNamed(t *testing.T) {
	var noSolver *impartial.Solver[int]
	var noFigures *figure.Solver
	for _, bad := range []impartial.Part{
		nil, impartial.HeapPart{}, noSolver.Part(1), noFigures.Part(figure.Path(1)), heaps("grundy", "ring:5"),
		impartial.Heaps(kayles.NewSequence(kayles.Kayles()), kayles.Heaps(-1)), new(figure.Solver).Part(figure.Grid(-1, 1)),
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
	for _, part := range []impartial.Part{impartial.Nim(1e18), heaps("nim", "1e18"), onFigure("kayles", "path:1e18")} {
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
	sum := impartial.Sum{heaps("kayles", "1+1"), onFigure("cram", "grid:1x2"), impartial.Nim(0), figure.Part{}}
	got := must(json.Marshal([]any{sum, collect(sum.WinningMoves(background))[1]}))
	if want := `[["0.77@1+1","0.07@grid:1x2","*0","0.0@path:0"],{"part":2,"action":"take r1c1 r1c2","after":"0.07@grid:1x2 without r1c1,r1c2"}]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
