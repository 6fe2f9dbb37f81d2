package kayles

import "github.com/kayles-go/kayles/internal/heap/rule"

// StandardForm returns the standard form of Guy and Smith: the same game without
// the heaps 1 to shift, in which no move can be made. Heap n+shift of g has the
// value of heap n of the standard form, so 0.4 and 0.07 give 0.137 with the
// shifts 2 and 1. docs/claims.md has the proof.
//
// A game is its own standard form, with shift 0, if a heap of 1 has a move. So is
// a game without moves, one that no code of at most [MaxTake] digits would
// replace, and one with unequal parts, an infinite set or a rule written in Go.
func (g Game) StandardForm() (standard Game, shift int64) {
	r := rule.Of(g)
	if kind := r.Kind(); kind != rule.Finite && kind != rule.Recurring {
		return g, 0
	}
	shift = deadHeaps(r)
	if shift == 0 {
		return g, 0
	}
	head := int64(r.Last()) + 2*shift + 1 // later digits are zero, or recur
	digits := shiftDigits(r, shift, head+int64(r.Cycle()))
	form := rule.FromDigits(digits[:head], digits[head:])
	if form.Last()+form.Cycle() > rule.MaxTake {
		return g, 0
	}
	return gameOf(form), shift
}

// mostParts is the most heaps that a digit lets a move leave. Bit 1<<j of a digit
// allows j of them.
const mostParts = 3

// deadHeaps counts the heaps from 1 on that come before the first with a move. It
// returns 0 for a code without moves.
func deadHeaps(r rule.Rule) int64 {
	for heap := int64(1); heap <= int64(r.Last()+r.Cycle())+mostParts; heap++ {
		for parts := range int64(mostParts + 1) {
			if r.Digit(heap-parts)&(1<<parts) != 0 {
				return heap - 1
			}
		}
	}
	return 0
}

// shiftDigits returns the first digits of the game whose heaps are those of r
// less shift. Of the parts that a move leaves, some are live and shrink by shift;
// each of the others hides 1 to shift counters, which now count as taken.
func shiftDigits(r rule.Rule, shift, length int64) []byte {
	digits := make([]byte, length)
	for parts := range int64(r.MaxParts() + 1) {
		for live := range parts + 1 {
			dead, next := parts-live, int64(0)
			for take := range length + shift {
				if r.Digit(take)&(1<<parts) == 0 {
					continue
				}
				base := take + (live-1)*shift
				for next = max(next, base+dead); next <= min(base+dead*shift, length-1); next++ {
					digits[next] |= 1 << live
				}
			}
		}
	}
	return digits
}
