package kayles

import (
	"iter"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// Subtraction returns the game that takes one of the given numbers of counters
// from a heap, without splitting it.
func Subtraction(sizes ...int64) (Game, error) { return fromSizes(rule.Subtraction, sizes) }

// AllBut returns the subtraction game that takes any number of counters except
// the given ones.
func AllBut(sizes ...int64) (Game, error) { return fromSizes(rule.AllBut, sizes) }

// DefineSubtraction returns the subtraction game on a set that may be infinite.
// The iterator must yield positive numbers in increasing order, the same ones
// each time it is started; a number out of order gives an error when it is met.
//
// The Game prints as S(name). No period is ever proved for such a rule.
func DefineSubtraction(name string, sizes iter.Seq[int64]) (Game, error) {
	if sizes == nil {
		return Game{}, fault.Invalidf("subtraction set %s has no iterator", fault.Quote(name))
	}
	return gameOf(rule.FromSet(name, sizes)), nil
}
