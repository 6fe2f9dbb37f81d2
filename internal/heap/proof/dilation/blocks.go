package dilation

import (
	"iter"
	"math"
	"sort"

	"github.com/kayles-go/kayles/internal/heap/rule"
)

// mostParts is the most heaps that a digit lets a move leave. Bit 1<<j of a digit
// allows j of them.
const mostParts = 3

// A span is the takes first to last. It is narrow because a rule may have millions.
type span struct{ first, last int32 }

// takes holds a rule's moves in a form that serves any scale.
type takes struct {
	rule    rule.Rule
	leaving [mostParts + 1][]span // for each number of parts, the takes that may leave them
	horizon int64                 // later takes were not read
}

// readTakes reads as many digits as the scales up to the given one need. It
// declines a code with several recurring digits, if that is more than MaxTake.
func readTakes(r rule.Rule, scale int64) (t takes, ok bool) {
	t = takes{rule: r, horizon: math.MaxInt64}
	end := int64(r.Last())
	if r.Cycle() > 0 {
		// The sets repeat from recurringBlock on, and two cycles show if they do so in whole blocks.
		end += (mostParts+2)*scale + 2*int64(r.Cycle())
		t.horizon = end
	}
	if r.Cycle() > 1 && end > rule.MaxTake {
		return t, false
	}
	for first := int64(0); first <= end; {
		digit, last := r.Digit(first), min(r.RunEnd(first), end)
		for parts, spans := range t.leaving {
			switch n := len(spans); {
			case digit&(1<<parts) == 0:
			case n > 0 && int64(spans[n-1].last) == first-1:
				spans[n-1].last = int32(last)
			default:
				t.leaving[parts] = append(spans, span{int32(first), int32(last)})
			}
		}
		first = last + 1
	}
	return t, true
}

// base returns the rule whose digits are the blocks of the theorem's sets, if
// those are made of whole blocks.
func (t *takes) base(scale int64) (base rule.Rule, ok bool) {
	if !t.endsWithBlock(scale) {
		return rule.Rule{}, false
	}
	var digits []byte
	for live := range mostParts + 1 {
		for first, end := range t.set(live, scale) {
			if first > t.horizon {
				break
			}
			if first%scale != 0 || end%scale != 0 && end <= t.horizon {
				return rule.Rule{}, false
			}
			for block := first / scale; block < end/scale; block++ {
				digits = padded(digits, block+1)
				digits[block] |= 1 << live
			}
		}
	}
	if t.rule.Cycle() == 0 {
		return rule.FromDigits(digits, nil), true
	}
	// If the scale does not divide the cycle, each set ends up full or empty.
	head, cycle := t.recurringBlock(scale), int64(1)
	if int64(t.rule.Cycle())%scale == 0 {
		cycle = int64(t.rule.Cycle()) / scale
	}
	digits = padded(digits, head+cycle)
	return rule.FromDigits(digits[:head], digits[head:head+cycle]), true
}

// endsWithBlock is a quick test that few wrong scales pass: in a finite code, the
// largest member of the sets must be the last of its block.
func (t *takes) endsWithBlock(scale int64) bool {
	var end int64
	for parts, spans := range t.leaving {
		if len(spans) > 0 {
			end = max(end, int64(spans[len(spans)-1].last)+int64(parts)*(scale-1)+1)
		}
	}
	return t.rule.Cycle() > 0 || end%scale == 0
}

// recurringBlock returns a block from which on only recurring digits reach the sets.
func (t *takes) recurringBlock(scale int64) int64 {
	return int64(t.rule.Last())/scale + mostParts + 1
}

// padded returns the digits with zeros added, up to the given length.
func padded(digits []byte, length int64) []byte {
	for int64(len(digits)) < length {
		digits = append(digits, 0)
	}
	return digits
}

// set yields the theorem's set for a number of live parts, as its longest stretches:
// the first member of each, and the number after its last. It jumps over takes that
// add nothing, so a large scale costs little however many takes there are.
func (t *takes) set(live int, scale int64) iter.Seq2[int64, int64] {
	return func(yield func(first, end int64) bool) {
		unused := t.leaving
		for {
			first := int64(math.MaxInt64)
			for parts := live; parts <= mostParts; parts++ {
				if len(unused[parts]) > 0 {
					first = min(first, int64(unused[parts][0].first)+int64(parts-live))
				}
			}
			if first == math.MaxInt64 {
				return
			}
			end := first
			for before := int64(-1); end > before; {
				before = end
				for parts := live; parts <= mostParts; parts++ {
					if joined := countUpTo(unused[parts], end-int64(parts-live)); joined > 0 {
						end = max(end, int64(unused[parts][joined-1].last)+int64(parts)*(scale-1)+1)
						unused[parts] = unused[parts][joined:]
					}
				}
			}
			if !yield(first, end) {
				return
			}
		}
	}
}

// countUpTo returns how many spans begin at the given take or before, in time that
// follows the logarithm of the answer.
func countUpTo(spans []span, take int64) int {
	if len(spans) == 0 || int64(spans[0].first) > take {
		return 0
	}
	low := 1
	for 2*low <= len(spans) && int64(spans[2*low-1].first) <= take {
		low *= 2
	}
	rest := spans[low:min(2*low-1, len(spans))]
	return low + sort.Search(len(rest), func(i int) bool { return int64(rest[i].first) > take })
}
