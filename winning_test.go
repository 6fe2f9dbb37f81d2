package kayles_test

import (
	"reflect"
	"testing"

	"github.com/kayles-go/kayles"
)

// The rules cover every theorem, with and without a saltus.
var provedRules = []string{
	"nim", "laskers-nim", "allbut(2,3,7)", "allbut(4,9,26,30)", "0.[30]", "0.2[031]", "0.7[1]", "0.[50]", "0.[8]", "0.[7]",
	"0.3F", "0.0F", "0.28", "0.9C", "0.F3", "0.338", "4!.AB", "S(2,5,7)", "kayles",
}

func provedSequence(t *testing.T, rule string) *kayles.Sequence {
	seq := sequenceOf(rule)
	if period, err := seq.Period(t.Context(), 20_000); period.Status != kayles.Proved {
		t.Fatalf("%s is %v, %v", rule, period, err)
	}
	return seq
}

func TestWinningMovesAreThoseByTrial(t *testing.T) {
	sequences := []*kayles.Sequence{sequenceOf("0.F6"), sequenceOf("K(3..70)"), sequenceOf("0.D[1]"), sequenceOf("0.5[9]")} // without a proof
	for _, rule := range provedRules {
		sequences = append(sequences, provedSequence(t, rule))
	}
	for _, seq := range sequences {
		for _, position := range []kayles.Position{kayles.Heaps(41), kayles.Heaps(33, 12), kayles.Heaps(5, 27, 30)} {
			var want []kayles.Move
			for _, move := range collectMoves(t, seq.Game().Moves(position)) {
				if value, _ := seq.PositionValue(t.Context(), mustApply(t, seq.Game(), position, move)); value == 0 {
					want = append(want, move)
				}
			}
			if got := collectMoves(t, seq.WinningMoves(t.Context(), position)); len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
				t.Errorf("%v, %v: got %v, want %v", seq.Game(), position, got, want)
			}
		}
	}
}

func TestWinningMovesInHugeHeaps(t *testing.T) {
	positions := []kayles.Position{
		kayles.Heaps(1e18), kayles.Heaps(kayles.MaxHeap, 7), kayles.Heaps(1e17+3, 1e18), kayles.Heaps(1e18, 1e18+1, 123456789012345),
	}
	for _, rule := range provedRules {
		seq := provedSequence(t, rule)
		for _, position := range positions {
			moves := 0
			for move, err := range seq.WinningMoves(t.Context(), position) {
				if err != nil {
					t.Fatalf("%s, %v: %v", rule, position, err)
				}
				if value, err := seq.PositionValue(t.Context(), mustApply(t, seq.Game(), position, move)); value != 0 || err != nil {
					t.Errorf("%s, %v: %v leaves %v, %v", rule, position, move, value, err)
				}
				if moves++; moves == 5 {
					break
				}
			}
			if value, err := seq.PositionValue(t.Context(), position); (value == 0) != (moves == 0) || err != nil {
				t.Errorf("%s, %v has value %v and %d winning moves, %v", rule, position, value, moves, err)
			}
		}
	}
}

func TestNimHasOneWinningMoveInTwoHugeHeaps(t *testing.T) {
	got := collectMoves(t, sequenceOf("nim").WinningMoves(t.Context(), kayles.Heaps(5e17, 1e18)))
	if want := []kayles.Move{{Heap: 1e18, Leave: []int64{5e17}, Place: 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
