package kayles_test

import (
	"fmt"
	"testing"

	"github.com/kayles-go/kayles"
)

// Under K(l..r) with l < r, a ring of n has the value n div l if n < l + r, and else 0.
func TestRingsUnderARangeOfTakes(t *testing.T) {
	check := func(l, r int64, sizes ...int64) {
		seq := sequenceOf(fmt.Sprintf("K(%d..%d)", l, r))
		for _, n := range sizes {
			var want kayles.Nimber
			if n < l+r {
				want = kayles.Nimber(n / l)
			}
			if got, err := seq.PositionValue(t.Context(), kayles.Ring(n)); got != want || err != nil {
				t.Errorf("K(%d..%d), ring of %d: %v, %v; want %v", l, r, n, got, err, want)
			}
		}
	}
	for l := int64(1); l < 12; l++ {
		for _, r := range []int64{l + 1, l + 2, 2*l + 1, 90} {
			check(l, r, 1, l, r, r+1, l+r-1, l+r, l+r+1, 3*r)
		}
	}
	check(7, 20, 200_000, 1e18)
	check(1, 200_000, 200_000)
	check(3, 100_000, 100_002, 100_003)
}
