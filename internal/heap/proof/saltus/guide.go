package saltus

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
)

// A Guide finds the options that have one value, in a time that follows the
// number of a heap's digits and not its size. It is a play.Guide.
type Guide struct {
	climb  *Climb
	target uint64
	known  solutions
	poller budget.Poller
	err    error
}

// Guide returns the guide to the options that have the target value.
func (c *Climb) Guide(ctx context.Context, target uint64) *Guide {
	return &Guide{climb: c, target: target, known: solutions{}, poller: budget.Poller{Context: ctx}}
}

// NextTake returns the least take from first on that leaves an option of the
// target value, or more than heap. The digit at first must be a recurring one.
func (g *Guide) NextTake(heap, first int64) (int64, error) {
	c, best := g.climb, heap+1
	var buffer [3]int64
	for take := first; take < min(first+c.lap, best) && g.err == nil; take++ {
		for count := range len(buffer) + 1 {
			if c.rule.Digit(take)>>count&1 == 0 {
				continue
			}
			c.choose(buffer[:0], count, sizes{first: 1, end: min(c.start+c.lap, heap+1)}, heap-take, func(parts []int64) bool {
				if laps := g.solve(heap-take, parts, g.target, true); laps != none {
					best = min(best, take+laps*c.lap)
				}
				return best > take && g.err == nil
			})
		}
	}
	return best, g.err
}

// NextPart returns the least size that a part has when rest counters are split
// into count parts, none below first, which have the target value together with
// the heap beside (0 for none). If there is no such split it returns rest.
func (g *Guide) NextPart(beside, rest int64, count int, first int64) (int64, error) {
	c, best := g.climb, rest
	target, end := g.target^c.value(beside), min(max(first, c.start)+c.lap, rest)
	var buffer [3]int64
	for size := first; size < min(end, best) && size <= rest/int64(count) && g.err == nil; size++ {
		c.choose(append(buffer[:0], size), count-1, sizes{first: first, end: end}, rest-size, func(parts []int64) bool {
			switch laps := g.solve(rest, parts, target, false); {
			case laps == none:
			case size < c.start:
				best = size
			default:
				best = min(best, size+laps*c.lap)
			}
			return best > size && g.err == nil
		})
	}
	return best, g.err
}

// solve is Climb.least for the equation of some parts.
func (g *Guide) solve(rest int64, parts []int64, target uint64, spare bool) int64 {
	const work = 256 // a solution takes as long as that many look-ups, on average
	c := g.climb
	if g.err == nil { // an error must stay: it has cut a search short
		g.err = g.poller.After(work)
	}
	s, low := c.equation(rest, parts)
	if low != c.low(target) {
		return none
	}
	s.want ^= target >> c.shift
	s.spare = spare
	return c.least(s, g.known)
}
