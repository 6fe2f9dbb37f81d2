package kayles_test

import (
	"fmt"
	"testing"

	"github.com/kayles-go/kayles"
	"pgregory.net/rapid"
)

func ExampleNimber_Times() {
	fmt.Println(kayles.Nimber(2).Times(2), kayles.Nimber(2).Times(3), kayles.Nimber(8).Times(8))
	// Output: *3 *1 *13
}

// The product ab is the mex of a'b + ab' + a'b' over all a' < a and b' < b.
func TestTimesAgreesWithItsDefinition(t *testing.T) {
	const size = 40
	var product [size][size]kayles.Nimber
	for a := range kayles.Nimber(size) {
		for b := range kayles.Nimber(size) {
			var options []kayles.Nimber
			for x := range a {
				for y := range b {
					options = append(options, product[x][b]^product[a][y]^product[x][y])
				}
			}
			product[a][b] = kayles.Mex(options...)
			if got := a.Times(b); got != product[a][b] {
				t.Fatalf("%v times %v is %v, want %v", a, b, got, product[a][b])
			}
		}
	}
}

// Many fields have 2^64 elements; these two rules make it Conway's.
func TestTimesAtTheFermatPowers(t *testing.T) {
	for exponent := 1; exponent <= 32; exponent *= 2 {
		f := kayles.Nimber(1) << exponent
		if square, below := f.Times(f), f.Times(f-1); square != f+f/2 || below != f*(f-1) {
			t.Errorf("%v has the square %v, and times %v is %v", f, square, f-1, below)
		}
	}
}

func TestNimbersAreAField(t *testing.T) {
	nimber := rapid.Map(rapid.Uint64(), func(n uint64) kayles.Nimber { return kayles.Nimber(n) })
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := nimber.Draw(t, "a"), nimber.Draw(t, "b"), nimber.Draw(t, "c")
		// The inverse is a to the power 2^64 - 2, which is 2 + 4 + ... + 2^63.
		inverse, power := kayles.Nimber(1), a
		for range 63 {
			power = power.Times(power)
			inverse = inverse.Times(power)
		}
		for law, holds := range map[string]bool{
			"zero":         a.Times(0) == 0,
			"one":          a.Times(1) == a,
			"commutative":  a.Times(b) == b.Times(a),
			"associative":  a.Times(b).Times(c) == a.Times(b.Times(c)),
			"distributive": a.Times(b^c) == a.Times(b)^a.Times(c),
			"inverse":      a == 0 || a.Times(inverse) == 1,
		} {
			if !holds {
				t.Errorf("the %s law fails", law)
			}
		}
	})
}
