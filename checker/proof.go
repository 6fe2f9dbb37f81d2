package checker

import (
	"context"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
)

// The theorems, by their headings in docs/theorems.md.
const (
	noSplits        = "No splits"
	windowTheorem   = "Window"
	guySmith        = "Guy-Smith"
	unequalSplits   = "Unequal splits"
	recurringDigits = "Recurring digits"
	farOptions      = "Far options"
	dilation        = "Dilation"
)

// A proof is a certificate that is being checked.
type proof struct {
	certificate
	Options
	rule   rule
	splits []int // the takes that may leave two heaps

	start      int64 // e: the preperiod, but at least 1
	lap        int64 // P: a multiple of the period and of the number of recurring digits
	lastRare   int64 // R
	needed     int64 // the theorem speaks of the heaps below this
	width      int64 // W: how many heaps back a value looks; 0 if it may look at all of them
	headLength int64 // the heaps below this are computed first, from the rule alone

	mainMoves  []move // those that leave one heap, or a rare part: all that can give a common value
	spareMoves []move // those with a common part
	oddValues  uint64 // the values below 64 that have an odd number of the mask's bits

	done      atomic.Int64
	reporting sync.Mutex
}

// chooseTheorem checks that the theorem is one for this kind of rule, and works out
// which heaps it speaks of.
func (p *proof) chooseTheorem() error {
	e, t, h, c := max(p.Preperiod, 1), p.rule.last(), p.rule.parts(), int64(len(p.rule.cycle))
	shared := new(big.Int).GCD(nil, nil, big.NewInt(p.Period), big.NewInt(max(c, 1))).Int64()
	if max(c, 1)/shared > maxHeaps/p.Period {
		return refusef("the period and the recurring digits meet only after 2^50 heaps")
	}
	p.start, p.lap, p.splits = e, max(c, 1)/shared*p.Period, p.rule.takes(leavesTwo)
	p.lastRare = slices.Max(append(p.rareHeaps, 0))
	finite := c == 0 && !p.rule.unequal && p.Saltus == 0
	switch {
	case p.theorem == noSplits && finite && h == 1:
		p.width = max(t, 1)
		p.needed = e + p.Period + p.width
	case p.theorem == windowTheorem && finite && p.mask != 0 && p.reach >= max(p.lastRare, 1) && p.reach <= maxHeaps:
		p.width = p.reach + t
		p.needed, p.headLength = e+p.Period+p.width, p.width+2
	case p.theorem == guySmith && finite && h > 1:
		p.needed = h*(e+p.Period) + t
	case p.theorem == unequalSplits && p.rule.unequal && p.Saltus == 0:
		p.needed = max(h*(e+p.Period)+t, 2*e+3*p.Period)
	case p.theorem == recurringDigits && c > 0 && p.Saltus == 0:
		p.needed = h*(e+p.lap) + p.lap + t
	case p.theorem == farOptions && c > 0 && h == 1 && p.Saltus > 0:
		p.needed = max(p.heaps, e+t+c+p.lap, e+2*p.Period)
	default:
		return refusef("the theorem %.40q does not apply to this rule, saltus, mask and reach", p.theorem)
	}
	if p.width == 0 {
		p.headLength = p.needed
	}
	return nil
}

// checkAids checks the form of all that is in a certificate to make the work short.
func (p *proof) checkAids() error {
	otherParity := func(k int) bool { return (k-p.splits[0])%2 != 0 }
	switch {
	case p.base != nil || p.scale != 0 || p.mask == 0 && (p.parity || len(p.rareHeaps) > 0) ||
		p.theorem != windowTheorem && p.reach != 0 || p.width == 0 && len(p.windows) > 0:
		return refusef("it has a field that its theorem does not use")
	case p.mask != 0 && (p.rule.parts() != 2 || len(p.rule.cycle) > 0 || p.rule.unequal):
		return refusef("a mask serves only finite octal codes that split heaps")
	case p.parity && slices.ContainsFunc(p.splits, otherParity):
		return refusef("a mask counts parity only if all splitting takes have the same")
	case p.theorem == windowTheorem && (p.start <= p.lastRare || p.parity && p.Period%2 != 0):
		return refusef("the window theorem needs a preperiod past the rare heaps, and with parity an even period")
	}
	previous := int64(0)
	for _, heap := range p.rareHeaps {
		if heap <= previous || heap >= p.heaps {
			return refusef("the rare heap %d is out of order, or not among the heaps of the proof", heap)
		}
		previous = heap
	}
	length, largest := max(p.lastRare+p.rule.last(), 1), uint32(p.rule.last())
	if p.mask != 0 {
		largest = 1<<16 - 1
	}
	for _, w := range p.windows {
		if w.first <= previous || w.first > min(previous+maxStretch, p.heaps-p.width) {
			return refusef("the window at heap %d is out of order, or too far on", w.first)
		}
		if int64(len(w.values)) != length || slices.Max(w.values) > largest {
			return refusef("the window at heap %d must have %d values, none above %d", w.first, length, largest)
		}
		previous = w.first
	}
	if p.heaps-p.width-previous > maxStretch {
		return refusef("more than 2^36 heaps follow the last window")
	}
	return nil
}

// checkClaim checks the theorem's hypothesis, and that no smaller numbers would do.
func (p *proof) checkClaim(ctx context.Context) error {
	// The theorem needs the relation at these heaps but the first, which is e-1.
	first, count := p.start-1, p.needed-p.start-p.Period+1
	lower, err := p.values(ctx, first, count)
	if err != nil {
		return err
	}
	// All periods are multiples of the least, and share its preperiod. So the period is
	// the least if it holds when divided by 1, and not when divided by any of its primes.
	for _, q := range append([]int64{1}, primeFactors(p.Period)...) {
		upper, err := p.values(ctx, first+p.Period/q, count)
		if err != nil {
			return err
		}
		from := count // the relation holds from heap first+from on
		for from > 0 && p.Saltus%q == 0 && int64(upper[from-1]) == int64(lower[from-1])+p.Saltus/q {
			from--
		}
		switch {
		case q == 1 && first+from > p.Preperiod:
			return refusef("the period %d with saltus %d fails at heap %d", p.Period, p.Saltus, first+from-1)
		case q == 1 && first+from < p.Preperiod:
			return refusef("the preperiod %d is not the least: the period holds at heap %d", p.Preperiod, first)
		case q > 1 && from <= 1:
			return refusef("the period %d is not the least: the values repeat after %d", p.Period, p.Period/q)
		}
	}
	if p.theorem == farOptions && !p.farOptionsClimb(ctx) {
		return refusef("the far options do not climb with the saltus")
	}
	return nil
}

func primeFactors(n int64) (primes []int64) {
	for q := int64(2); n > 1; q++ {
		if q*q > n {
			q = n
		}
		for ; n%q == 0; n /= q {
			primes = append(primes, q)
		}
	}
	return slices.Compact(primes)
}

// farOptionsClimb checks that U(n+P) = [0, S) ∪ (U(n)+S) for the last c heaps n+P, where
// U(n) is the set of the values of the options of heap n that take more than t.
func (p *proof) farOptionsClimb(ctx context.Context) bool {
	g, rise := p.windows[0].values, p.lap/p.Period*p.Saltus
	far := func(n, below int64) []bool { // [0, below) ∪ (U(n)+below); no value is above its heap
		set := slices.Concat(slices.Repeat([]bool{true}, int(below)), make([]bool, p.needed+rise-below))
		for k := p.rule.last() + 1; k <= n; k++ {
			if k < n && p.rule.digit(k)&leavesOne != 0 || k == n && p.rule.digit(k)&leavesNothing != 0 {
				set[int64(g[n-k])+below] = true
			}
		}
		return set
	}
	for n := p.needed - int64(len(p.rule.cycle)); n < p.needed; n++ {
		if ctx.Err() != nil || !slices.Equal(far(n, 0), far(n-p.lap, rise)) {
			return false
		}
	}
	return true
}

// checkDilation checks that p's claim follows from base's, as G(n) = G_base(n div d).
// A code that begins with 4 always fails: its A_1 holds 1, and no digit 0 leaves one heap.
func (p *proof) checkDilation(ctx context.Context, base *proof) error {
	d := p.scale
	// Both sides of the hypothesis recur before this, and have both had a full cycle.
	end := p.rule.last() + int64(len(p.rule.cycle)) + d*(base.rule.last()+int64(len(base.rule.cycle))+6)
	if d < 2 || d > 2*maxTake || end > maxHead || p.heaps != 0 || p.mask != 0 || p.parity || p.reach != 0 || len(p.rareHeaps)+len(p.windows) > 0 {
		return refusef("a dilation has a scale that suits its two rules, a base, and no other aids")
	}
	for l := range int64(4) {
		covered := int64(-1) // the intervals of the set A_l that have begun go up to here
		for m := int64(0); m < end && ctx.Err() == nil; m++ {
			for j := l; j < 4 && j-l <= m; j++ {
				if k := m - (j - l); p.rule.digit(k)&(1<<j) != 0 {
					covered = max(covered, k+j*(d-1))
				}
			}
			if (m <= covered) != (base.rule.digit(m/d)&(1<<l) != 0) {
				return refusef("the rule is not the base's at scale %d: they differ at %d in the set A_%d", d, m, l)
			}
		}
	}
	stretched := Claim{p.Rule, base.Preperiod * d, base.Period * d, base.Saltus}
	if base.Period == 1 && base.Saltus == 0 {
		stretched.Period = 1
	}
	if max(base.Preperiod, base.Period) > maxHeaps/d || p.Claim != stretched {
		return refusef("the numbers are not the least ones that follow from the base's at scale %d", d)
	}
	return ctx.Err()
}
