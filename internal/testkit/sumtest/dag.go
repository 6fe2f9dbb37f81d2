// Package sumtest holds the slow twins of package impartial, and checks the laws of sums
// against them. Package figure runs the same checks with its own parts, which the tests
// of impartial cannot import: "go mod tidy" would fetch the readers of graph files into
// every program that uses it.
package sumtest

import (
	"fmt"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/impartial"
	"pgregory.net/rapid"
)

// A Dag is any small game: Dag[p] holds the options of position p, each a sum of
// earlier positions.
type Dag [][][]int

// List adds the options of a position.
func (d Dag) List(p int, options impartial.Options[int]) {
	for _, option := range d[p] {
		options.Add(option...)
	}
}

// Dags draws games with that many positions.
func Dags(positions, mostOptions, mostParts int) *rapid.Generator[Dag] {
	return rapid.Custom(func(t *rapid.T) Dag {
		d := Dag{nil}
		for p := 1; p < positions; p++ {
			earlier := rapid.Map(rapid.IntRange(1, p), func(back int) int { return p - back })
			d = append(d, rapid.SliceOfN(rapid.SliceOfN(earlier, 0, mostParts), 0, mostOptions).Draw(t, "options"))
		}
		return d
	})
}

// Values applies the Sprague-Grundy theorem to each position in turn.
func (d Dag) Values() []kayles.Nimber {
	values := make([]kayles.Nimber, len(d))
	for p := range d {
		var options []kayles.Nimber
		for _, option := range d[p] {
			options = append(options, SumOf(values, option))
		}
		values[p] = kayles.Mex(options...)
	}
	return values
}

// SumOf returns the nim-sum of the values of some positions.
func SumOf(values []kayles.Nimber, positions []int) (sum kayles.Nimber) {
	for _, p := range positions {
		sum ^= values[p]
	}
	return sum
}

// MisereLost searches a whole sum of positions, from the definition.
func (d Dag) MisereLost(sum []int, known map[string]bool) bool {
	sum = slices.DeleteFunc(slices.Sorted(slices.Values(sum)), func(p int) bool { return len(d[p]) == 0 })
	key := fmt.Sprint(sum)
	if _, ok := known[key]; !ok {
		lost := len(sum) > 0
		for i, p := range sum {
			for _, option := range d[p] {
				lost = lost && !d.MisereLost(slices.Concat(sum[:i], option, sum[i+1:]), known)
			}
		}
		known[key] = lost
	}
	return known[key]
}
