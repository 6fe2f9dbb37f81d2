package rule

import (
	"math/big"
	"slices"
	"testing"
)

func TestNamedSets(t *testing.T) {
	begins := map[string][]int64{
		"squares":    {1, 4, 9, 16, 25},
		"cubes":      {1, 8, 27},
		"primes":     {2, 3, 5, 7, 11, 13, 17, 19, 23, 29},
		"fibonacci":  {1, 2, 3, 5, 8, 13, 21},
		"triangular": {1, 3, 6, 10, 15, 21, 28},
		"factorials": {1, 2, 6, 24},
	}
	for _, set := range NamedSets() {
		if got := members(t, set, 30); !slices.Equal(got, begins[set.Name()]) {
			t.Errorf("%s: got %v", set.Name(), got)
		}
	}
}

// The sets that grow fast must end at the largest heap, not overflow.
func TestNamedSetsEnd(t *testing.T) {
	sizes := map[string]int{"cubes": 1_664_510, "fibonacci": 89, "factorials": 20}
	for _, set := range NamedSets() {
		if want := sizes[set.Name()]; want > 0 && len(members(t, set, MaxHeap)) != want {
			t.Errorf("%s: %d members, want %d", set.Name(), len(members(t, set, MaxHeap)), want)
		}
	}
}

func TestPrimesAcrossSegments(t *testing.T) {
	const last = 200_000
	got := members(t, FromSet("primes", primes), last)
	if len(got) != 17_984 {
		t.Errorf("%d primes up to %d", len(got), last)
	}
	for i := 0; i < len(got); i += 7 {
		if !big.NewInt(got[i]).ProbablyPrime(0) {
			t.Errorf("%d is no prime", got[i])
		}
	}
}

func members(t *testing.T, set Rule, last int64) []int64 {
	var all []int64
	for take, err := range set.TakesUpTo(last) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, take.Count)
	}
	return all
}
