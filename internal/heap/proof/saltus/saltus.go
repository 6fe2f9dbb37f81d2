// Package saltus reasons about all heaps at once, in a game whose values climb:
// G(n+p) = G(n)+s. It proves such a pattern, and finds the options of a huge
// heap that have a given value. Both rest on one observation, which
// docs/theorems.md works out under "Carries": a heap is a first heap plus some
// laps of the period, and sums and nim-sums can be checked one binary digit of
// those laps at a time, remembering only the carries.
package saltus

import (
	"iter"
	"math/bits"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Climb continues a table for ever by a pattern with a saltus.
type Climb struct {
	rule   rule.Rule
	values *table.Table
	start  int64 // the first heap of the pattern, at least 1
	period int64
	saltus uint64

	// A lap is the least multiple of the period over which the rule's digits
	// repeat too. It adds odd<<shift to a value, so its low shift bits stay.
	lap   int64
	odd   uint64
	shift int
}

// New returns the climb with a saltus above 0 of a rule that is given by digits.
// The table must hold the heaps below max(preperiod, 1)+period.
func New(r rule.Rule, values *table.Table, preperiod, period int64, saltus uint64) *Climb {
	c := &Climb{rule: r, values: values, start: max(preperiod, 1), period: period, saltus: saltus, lap: r.Lap(period)}
	rise := saltus * uint64(c.lap/period)
	c.shift = bits.TrailingZeros64(rise)
	c.odd = rise >> c.shift
	return c
}

func (c *Climb) value(heap int64) uint64 {
	if heap < c.start+c.period {
		return uint64(c.values.At(heap))
	}
	periods := (heap - c.start) / c.period
	return uint64(c.values.At(heap-periods*c.period)) + uint64(periods)*c.saltus
}

// A state is an equation in unknown numbers of laps q[i] >= 0:
//
//	q[0] + q[1] + ... + spare laps = laps
//	(carry[0] + odd*q[0]) XOR (carry[1] + odd*q[1]) XOR ... = want
type state struct {
	laps   int64
	want   uint64
	carry  [3]uint64
	moving uint8 // the number of unknowns q[i]
	spare  bool  // whether there are spare laps, which go to a recurring take
	tied   bool  // whether q[0] must differ from q[1]
}

// equation returns the state of the options whose parts are the given ones, plus
// laps for those that lie in the pattern, and hold rest counters. It also returns
// the low bits that the values of these options share.
func (c *Climb) equation(rest int64, parts []int64) (s state, low uint64) {
	for _, part := range parts {
		value := c.value(part)
		rest -= part
		low ^= value
		if part < c.start {
			s.want ^= value >> c.shift
		} else {
			s.carry[s.moving] = value >> c.shift
			s.moving++
		}
	}
	s.laps = rest / c.lap
	return s, c.low(low)
}

func (c *Climb) low(value uint64) uint64 { return value & (1<<c.shift - 1) }

// sizes bound the parts that choose tries: all are from first to below end, and
// the largest is at least largest.
type sizes struct{ first, largest, end int64 }

// choose extends parts in every way by count more, in increasing order, whose sum
// is rest but for whole laps. It stops, and says false, when visit does.
func (c *Climb) choose(parts []int64, count int, from sizes, rest int64, visit func([]int64) bool) bool {
	step := int64(1)
	switch count {
	case 0:
		return rest%c.lap != 0 || visit(parts)
	case 1:
		first := max(from.first, from.largest)
		from.first, step = first+((rest-first)%c.lap+c.lap)%c.lap, c.lap
	}
	for ; from.first < from.end; from.first += step {
		if !c.choose(append(parts, from.first), count-1, from, rest-from.first, visit) {
			return false
		}
	}
	return true
}

// halves chooses the lowest bit of each unknown in every way that fits the lowest
// bits of laps and want. It yields the equation that is left for the higher bits,
// with the bit chosen for the first unknown: the spare laps, or else q[0].
func (c *Climb) halves(s state) iter.Seq2[state, int64] {
	return func(yield func(state, int64) bool) {
		for choice := range uint(1) << s.moving {
			next, sum := s, s.want
			for i := range s.moving {
				total := s.carry[i] + c.odd*uint64(choice>>i&1)
				next.carry[i], sum = total>>1, sum^total
			}
			left := s.laps - int64(bits.OnesCount(choice))
			first := int64(choice & 1)
			if s.spare {
				first = left & 1
			}
			if sum&1 != 0 || left&1 != 0 && !s.spare {
				continue
			}
			next.laps, next.want, next.tied = left>>1, s.want>>1, s.tied && choice&1 == choice>>1
			if !yield(next, first) {
				return
			}
		}
	}
}

// none stands for the solution of an equation that has no solution.
const none = -1

// solutions remembers the equations that were solved.
type solutions map[state]int64

// mostSolutions keeps a solutions map to about 20 MiB.
const mostSolutions = 1 << 18

// least returns the least value that the first unknown has in a solution, or none.
func (c *Climb) least(s state, known solutions) int64 {
	switch {
	case s.laps < 0:
		return none
	case s.laps == 0:
		if s.tied || s.carry[0]^s.carry[1]^s.carry[2] != s.want {
			return none
		}
		return 0
	case s.moving <= 1:
		return c.leastOfOne(s)
	}
	best, ok := known[s]
	if ok {
		return best
	}
	best = none
	for next, bit := range c.halves(s) {
		if high := c.least(next, known); high != none && (best == none || 2*high+bit < best) {
			best = 2*high + bit
		}
	}
	if len(known) >= mostSolutions {
		clear(known)
	}
	known[s] = best
	return best
}

// leastOfOne is least where want alone decides the laps of the parts.
func (c *Climb) leastOfOne(s state) int64 {
	rise := s.want - s.carry[0]
	if s.want < s.carry[0] || rise%c.odd != 0 || rise/c.odd > uint64(s.laps) || s.moving == 0 && rise != 0 {
		return none
	}
	switch q := int64(rise / c.odd); {
	case s.spare:
		return s.laps - q
	case q == s.laps:
		return q
	}
	return none
}
