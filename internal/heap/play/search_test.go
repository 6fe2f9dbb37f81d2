package play_test

import (
	"slices"
	"testing"

	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/testkit/slow"
	"pgregory.net/rapid"
)

// Skipping by a period must lose nothing, whatever periodic values Accept reads.
func TestSearchByPeriodFindsEveryOptionInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := slow.Code(t, rapid.IntRange(1, 3).Draw(t, "parts"), 3, rapid.IntRange(0, 3).Draw(t, "cycle"))
		preperiod, period := rapid.Int64Range(0, 6).Draw(t, "preperiod"), rapid.Int64Range(1, 5).Draw(t, "period")
		values := rapid.SliceOfN(rapid.IntRange(0, 15), int(preperiod+period), int(preperiod+period)).Draw(t, "values")
		heap := rapid.Int64Range(1, 60).Draw(t, "heap")
		for target := range 16 {
			accept := func(option []int64) bool {
				sum := 0
				for _, part := range option {
					sum ^= values[min(part, preperiod+max(part-preperiod, 0)%period)]
				}
				return sum == target
			}
			var got, want [][]int64
			for option := range r.Options(heap) {
				if accept(option) {
					want = append(want, slices.Clone(option))
				}
			}
			for option := range (play.Search{Rule: r, Accept: accept, Preperiod: preperiod, Period: period}).Options(t.Context(), play.Part{Size: heap}) {
				got = append(got, slices.Clone(option))
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("the options of value %d are %v, want %v", target, got, want)
			}
		}
	})
}
