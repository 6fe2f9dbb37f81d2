package terms

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/kayles-go/kayles"
	"pgregory.net/rapid"
)

// slowPeriod tries every period, as Period's comment describes it.
func slowPeriod(first int64, a []int64) Period {
	best := Period{Terms: int64(len(a))}
	for p := 1; p < len(a); p++ {
		n := len(a) - 1 - p
		saltus, matches := a[n+p]-a[n], 0
		for ; n >= 0 && a[n+p]-a[n] == saltus; n-- {
			matches++
		}
		if matches >= max(len(a)/4, p, 8) && int64(matches) > best.Matches {
			best = Period{kayles.Apparent, first + int64(n+1), int64(p), big.NewInt(saltus), int64(len(a)), int64(matches)}
		}
	}
	return best
}

func describe(p Period, err error) string {
	return fmt.Sprint(p, ", ", p.Matches, " of ", p.Terms, ", ", err)
}

func TestPeriodsAgainstTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.Int64Range(-1, 1)
		a, block := rapid.SliceOfN(small, 0, 40).Draw(t, "head"), rapid.SliceOfN(small, 1, 12).Draw(t, "block")
		saltus, first := small.Draw(t, "saltus"), rapid.Int64Range(-5, 5).Draw(t, "first")
		for n := range rapid.IntRange(0, 60).Draw(t, "more") {
			a = append(a, block[n%len(block)]+saltus*int64(n/len(block)))
		}
		want := describe(slowPeriod(first, a), nil)
		if got := describe(FindPeriod(first, a)); got != want {
			t.Fatalf("%v gives %s, want %s", a, got, want)
		}
		var lifted []*big.Int
		for _, term := range a {
			lifted = append(lifted, new(big.Int).Add(big.NewInt(term), new(big.Int).Lsh(big.NewInt(1), 200)))
		}
		if got := describe(FindBigPeriod(first, lifted)); got != want {
			t.Fatalf("%v plus 2^200 gives %s, want %s", a, got, want)
		}
	})
}

func TestStepsDoNotWrapAround(t *testing.T) {
	var bytes []uint8 // 0, 64, 128, 192, 0, ...: a constant step but for the wrap
	for n := range 40 {
		bytes = append(bytes, uint8(64*n))
	}
	if p, _ := FindPeriod(0, bytes); p.String() != "apparent: preperiod 0, period 4" {
		t.Errorf("bytes: %v", p)
	}
	if p, _ := FindPeriod(0, slices.Repeat([]int64{math.MinInt64, 0}, 20)); p.String() != "apparent: preperiod 0, period 2" {
		t.Errorf("extremes: %v", p)
	}
}

func TestBadArguments(t *testing.T) {
	if _, err := FindBigPeriod(0, []*big.Int{big.NewInt(1), nil}); !errors.Is(err, kayles.ErrInvalid) {
		t.Errorf("a nil term gives %v", err)
	}
	if _, err := FindPeriod(math.MaxInt64, []int{1, 2}); !errors.Is(err, kayles.ErrLimit) {
		t.Errorf("a huge index gives %v", err)
	}
}

func BenchmarkFindPeriod(b *testing.B) {
	a := make([]int, 1<<20) // every shift matches for long, and then fails
	a[0] = 1
	for b.Loop() {
		FindPeriod(0, a)
	}
}
