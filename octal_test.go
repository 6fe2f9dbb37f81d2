package kayles_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"pgregory.net/rapid"
)

// rewrittenInGo returns a rule with the same moves, of which the library knows no
// structure: it gets no fast engine and no period.
func rewrittenInGo(t rapid.TB, game kayles.Game) kayles.Game {
	twin, err := kayles.Define(game.String(), func(heap int64) (options [][]int64) {
		for move := range game.Moves(kayles.Heaps(heap)) {
			options = append(options, move.Leave)
		}
		return options
	})
	if err != nil {
		t.Fatal(err)
	}
	return twin
}

func TestValuesAskedInAnyOrderAreTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const last = 300
		game := anyKindOfGame.Draw(t, "game")
		want, err := kayles.NewSequence(game).Values(t.Context(), 0, last)
		if err != nil {
			t.Fatal(err)
		}
		seq := kayles.NewSequence(game)
		for _, end := range rapid.SliceOfN(rapid.Int64Range(0, last), 1, 6).Draw(t, "ends") {
			first := rapid.Int64Range(0, end).Draw(t, "first")
			if got, err := seq.Values(t.Context(), first, end); !slices.Equal(got, want[first:end+1]) {
				t.Fatalf("heaps %d to %d: got %d, %v; want %d", first, end, got, err, want[first:end+1])
			}
		}
	})
}

func TestAProvedPeriodHoldsWellPastItsProof(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := kayles.MustParse(rapid.StringMatching(`[04]\.[0-7]{1,3}|0\.[0-3]{1,6}`).Draw(t, "rule"))
		seq := kayles.NewSequence(game)
		found, err := seq.Period(t.Context(), 60)
		if err != nil {
			t.Fatal(err)
		}
		last := 4*found.ProofHeaps + 20 // without a proof, the values alone are compared
		got, _ := seq.Values(t.Context(), 0, last)
		want, err := kayles.NewSequence(rewrittenInGo(t, game)).Values(t.Context(), 0, last)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v: got %d, want %d, %v", found, got, want, err)
		}
	})
}

func TestARuleInGoHasEachMoveOnce(t *testing.T) {
	game, err := kayles.Define("untidy", func(heap int64) [][]int64 {
		return [][]int64{{heap - 1, 0}, {0, heap - 1}, {}, {0}}
	})
	if err != nil {
		t.Fatal(err)
	}
	if moves := collectMoves(t, game.Moves(kayles.Heaps(5))); len(moves) != 2 {
		t.Errorf("got %v, want 5 -> 4 and 5 -> 0", moves)
	}
	if _, err := game.Apply(kayles.Heaps(5), kayles.Move{Heap: 5, Leave: []int64{3}}); !errors.Is(err, kayles.ErrIllegalMove) {
		t.Errorf("5 -> 3 gives %v", err)
	}
}

func TestFaultyRulesInGoAreErrors(t *testing.T) {
	_, noFunction := kayles.Define("none", nil)
	_, noSet := kayles.DefineSubtraction("none", nil)
	errs := []error{noFunction, noSet}
	endless, _ := kayles.Define("endless", func(heap int64) [][]int64 { return [][]int64{{heap}} })
	unsorted, _ := kayles.DefineSubtraction("unsorted", slices.Values([]int64{3, 1}))
	for _, game := range []kayles.Game{endless, unsorted} {
		_, err := kayles.NewSequence(game).Value(t.Context(), 10)
		errs = append(errs, err)
	}
	for i, err := range errs {
		if !errors.Is(err, kayles.ErrInvalid) {
			t.Errorf("fault %d gives %v", i, err)
		}
	}
}

func TestLimitsAreTheOnesEnforced(t *testing.T) {
	if kayles.MaxHeap != rule.MaxHeap || kayles.MaxTake != rule.MaxTake || kayles.MaxPins != play.MaxPins {
		t.Error("the exported limits differ from the internal ones")
	}
}
