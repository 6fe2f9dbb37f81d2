package kayles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/testkit/slow"
	"pgregory.net/rapid"
)

// The exceptions are those of Berlekamp, Conway and Guy, Winning Ways, chapter 4.
func TestPublishedExceptions(t *testing.T) {
	for name, want := range map[string][]int64{
		"kayles":        {0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70},
		"dawsons-chess": {0, 14, 16, 17, 31, 34, 51},
	} {
		block, err := NewSequence(MustParse(name)).Block(t.Context(), 0)
		var got []int64
		for _, e := range block.Exceptions {
			got = append(got, e.Heap)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestBlockGivesEveryValue(t *testing.T) {
	negative := false
	for _, text := range []string{"kayles", "K(3,4)", "0.011", "0.0", "nim", "allbut(2,3)", "allbut(1..4)", "0.000[1]", "0.0120[2]", "0.11111[3]", "0.3F", "0.0F", "S(2,4,7)"} {
		game := MustParse(text)
		block, err := NewSequence(game).Block(t.Context(), 0)
		p := block.Period
		if err != nil || p.Status != Proved {
			t.Fatalf("%s: %v, %v", text, p, err)
		}
		negative = negative || slices.Min(block.Values) < 0
		var want []Exception
		for n, value := range slow.Values(rule.Of(game), int(p.Preperiod+3*p.Period)) {
			if heap := int64(n); int64(value) != block.Values[heap%p.Period]+int64(p.Saltus)*(heap/p.Period) {
				want = append(want, Exception{heap, Nimber(value)})
			}
		}
		if !slices.Equal(block.Exceptions, want) {
			t.Errorf("%s: got the exceptions %v, want %v", text, block.Exceptions, want)
		}
	}
	if !negative {
		t.Error("no block had a negative entry")
	}
}

func TestBlockWithoutAPeriodOrRoom(t *testing.T) {
	if block, err := NewSequence(MustParse("0.777")).Block(t.Context(), 100); err != nil || block.Period.Heaps != 101 || block.Values != nil {
		t.Errorf("an open game gives %+v, %v", block, err)
	}
	for _, text := range []string{"K(100000,100001)", "K(20000,20001)"} { // too long a block, and too many exceptions
		block, err := NewSequence(MustParse(text), WithMemory(4<<20)).Block(t.Context(), 0)
		if !errors.Is(err, ErrLimit) || block.Period.Status != Proved {
			t.Errorf("%s gives %v, %v", text, block.Period, err)
		}
	}
}

// firstHeapsWithValue collects at most a thousand.
func firstHeapsWithValue(t rapid.TB, s *Sequence, value Nimber, first, last int64) (heaps []int64) {
	for heap, err := range s.HeapsWithValue(context.Background(), value, first, last) {
		if err != nil {
			t.Fatal(err)
		}
		if heaps = append(heaps, heap); len(heaps) == 1000 {
			break
		}
	}
	return heaps
}

func TestHeapsWithValueAgainstTheValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := MustParse(rapid.SampledFrom([]string{"kayles", "0.07", "K(70,71)", "nim", "allbut(2,3)", "allbut(1..1100)", "0.3F", "0.011", "S(2,4,7)", "S(squares)"}).Draw(t, "rule"))
		first := rapid.Int64Range(0, 300).Draw(t, "first")
		last, value := first+rapid.Int64Range(0, 20000).Draw(t, "length"), Nimber(rapid.IntRange(0, 3000).Draw(t, "value"))
		values, err := NewSequence(game).Values(context.Background(), first, last)
		if err != nil {
			t.Fatal(err)
		}
		var want []int64
		for i := 0; i < len(values) && len(want) < 1000; i++ {
			if values[i] == value {
				want = append(want, first+int64(i))
			}
		}
		if got := firstHeapsWithValue(t, NewSequence(game), value, first, last); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestHeapsWithValueInAHugeRange(t *testing.T) {
	for _, c := range []struct {
		rule  string
		value Nimber
		first int64
		want  string
	}{
		{"kayles", 0, 0, "[0]"},
		{"kayles", 6, 0, "[11 22 34 70]"},
		{"K(2,3)", 6, 23, "[23 44 45 68 69 140 141]"},
		{"nim", 1e18, 0, "[1000000000000000000]"},
		{"nim", 1 << 63, 0, "[]"},
		{"allbut(1,2)", 1e18, 0, "[3000000000000000000 3000000000000000001 3000000000000000002]"},
		{"S(2000)", 1, MaxHeap - 1, "[4611686018427387902 4611686018427387903]"},
		{"S(1)", 1, MaxHeap - 2, "[4611686018427387901 4611686018427387903]"},
		{"S(5)", 0, MaxHeap - 1, "[4611686018427387902 4611686018427387903]"},
	} {
		if got := firstHeapsWithValue(t, NewSequence(MustParse(c.rule)), c.value, c.first, MaxHeap); fmt.Sprint(got) != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestHeapsWithValueStopsWithTheContext(t *testing.T) {
	for _, text := range []string{"S(1)", "S(10000)"} {
		ctx, cancel := context.WithCancel(t.Context())
		var last error
		for heap, err := range NewSequence(MustParse(text)).HeapsWithValue(ctx, 0, 0, MaxHeap) {
			if last = err; heap > 1e5 {
				cancel()
			}
		}
		if cancel(); !errors.Is(last, context.Canceled) {
			t.Errorf("%s ends with %v", text, last)
		}
	}
}
