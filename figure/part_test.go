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
	"github.com/kayles-go/kayles/impartial"
	"github.com/kayles-go/kayles/internal/testkit/sumtest"
	"github.com/kayles-go/kayles/misere"
	"pgregory.net/rapid"
)

func ExampleSolver_Part() {
	cram := figure.NewSolver(figure.Octal(kayles.MustParse("0.07")))
	sum := impartial.Sum{impartial.Nim(0), cram.Part(figure.Grid(2, 3))}
	move, _, err := sum.BestMove(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(move)
	fmt.Print(move.After.(figure.Part).Figure().Draw())
	// Output:
	// part 2: take r1c1 r2c1
	// .oo
	// .oo
}

func onFigure(code, text string) impartial.Part {
	return figure.NewSolver(ruleOf(code)).Part(figure.MustParse(text))
}

func TestSumsWithFigures(t *testing.T) {
	parts := rapid.Custom(func(t *rapid.T) impartial.Part {
		return figure.NewSolver(ruleOf(codes.Draw(t, "code"))).Part(figures(5).Draw(t, "figure"))
	})
	sumtest.Check(t, rapid.OneOf(parts, sumtest.Parts))
}

// Larger than the slow twin can check: a path as a figure beside a row is two heaps of one game.
func TestMisereSumsAgreeWithQuotients(t *testing.T) {
	solver := impartial.NewMisereSolver()
	for _, rule := range []string{"0.77", "0.07", "0.123"} {
		quotient := misere.NewSolver(kayles.MustParse(rule))
		for i := range int64(26 * 12) {
			a, b := i/12, i%12
			sum := impartial.Sum{sumtest.Heaps(rule, fmt.Sprint(a)), onFigure(rule, fmt.Sprint("path:", b))}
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
			whole := figure.NewMisereSolver(ruleOf(rule)).WinningMoves(background, figure.MustParse(text[0]+"+"+text[1]))
			if got, want := len(collect(impartial.NewMisereSolver().WinningMoves(background, sum))), len(collect(whole)); got != want {
				t.Errorf("%v has %d winning moves, want %d", sum, got, want)
			}
		}
	}
}

func TestPartsThatFail(t *testing.T) {
	var noSolver *figure.Solver
	small := impartial.NewMisereSolver(kayles.WithMemory(1 << 18))
	for _, c := range []struct {
		part  impartial.Part
		kind  error
		cause string
	}{
		{noSolver.Part(figure.Path(1)), kayles.ErrInvalid, "nil"},
		{new(figure.Solver).Part(figure.Grid(-1, 1)), kayles.ErrInvalid, "negative"},
		{figure.NewSolver(figure.Octal(kayles.MustParse("nim"))).Part(figure.Path(3)), kayles.ErrUnsupported, "no largest move"},
		{onFigure("node", "cycle:1e18"), kayles.ErrLimit, "searched together"},
		{onFigure("cram", "grid:7x7"), kayles.ErrLimit, "memory budget"},
	} {
		_, err := small.Outcome(background, impartial.Sum{impartial.Nim(2), c.part})
		if !errors.Is(err, c.kind) || !strings.HasPrefix(err.Error(), "part 2: ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%v gives %v, want %q", c.part, err, c.cause)
		}
	}
}

func TestTheZeroPartIsEmpty(t *testing.T) {
	sum := impartial.Sum{figure.Part{}}
	if value, misere := must(sum.Value(background)), must(impartial.NewMisereSolver().Outcome(background, sum)); value != 0 || misere != kayles.Win {
		t.Errorf("%v is %v and %v", sum, value, misere)
	}
}

func TestANamedMoveBeginsWithItsChosenPin(t *testing.T) {
	if got := collect(onFigure("node", "edges:a-b-c").MovesTo(background, 0)); fmt.Sprint(got) != "[part 1: take b a c]" {
		t.Errorf("got %v", got)
	}
}

func BenchmarkMisereSum(b *testing.B) {
	for _, board := range []string{"grid:3x4", "grid:4x5"} {
		b.Run(board, func(b *testing.B) {
			for b.Loop() {
				sum := impartial.Sum{sumtest.Heaps("kayles", "12+7"), onFigure("cram", board), impartial.Nim(3)}
				collect(impartial.NewMisereSolver().WinningMoves(background, sum))
			}
		})
	}
}

// A caller may ask a solver about each move while the loop over them goes on.
func TestPartsShareASolverWithinALoop(t *testing.T) {
	solver := figure.NewSolver(ruleOf("cram"))
	sum := impartial.Sum{solver.Part(figure.Grid(3, 6)), solver.Part(figure.Grid(4, 5)), solver.Part(figure.Path(9))}
	want, got := len(collect(sum.MovesTo(background, 4))), 0
	for move, err := range sum.MovesTo(background, 4) {
		after := slices.Clone(sum)
		after[move.Index] = must(move, err).After
		if got++; must(after.Value(background)) != 4 {
			t.Errorf("%v leaves %v", move, must(after.Value(background)))
		}
	}
	if got != want || got == 0 {
		t.Errorf("got %d moves, want %d and some", got, want)
	}
}
