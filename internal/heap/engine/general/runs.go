package general

import (
	"math/bits"

	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A run is a stretch of takes that all leave the same number of heaps. It takes
// in the values of one more rest for each heap, and so costs as much as one take.
type run interface {
	// add takes in the values of the next rest.
	add(rest int, values bitset)
	// addOptions adds to found, which is word w of a set, the values of a heap's
	// options. The last rest added must be what the run's first take leaves.
	addOptions(found uint64, w, heap int) uint64
	bytes() int64
}

// A feed brings a run the rests that it needs.
type feed struct {
	run
	parts       int
	first, last int // the run's takes; last is math.MaxInt if they recur
	next        int // the least rest that has not been added
}

// shortestRun is the least number of takes in a finiteRun.
const shortestRun = 64

// A finiteRun stamps each value with the latest rest that had it. A value is an
// option for as long as the run's last take reaches back to its stamp.
type finiteRun struct {
	length int
	stamps []int
	// sure has the values that stay options up to the rest sureUntil, so that
	// most stamps are read only once in shortestRun heaps.
	sure      bitset
	sureUntil int
	latest    int
}

func (r *finiteRun) bytes() int64 { return int64(8*cap(r.stamps) + 8*cap(r.sure)) }

func (r *finiteRun) add(rest int, values bitset) {
	r.latest, r.sure = rest, r.sure.union(values)
	r.stamps = append(r.stamps, make([]int, 64*len(r.sure)-len(r.stamps))...)
	for w, word := range values {
		for ; word != 0; word &= word - 1 {
			r.stamps[64*w+bits.TrailingZeros64(word)] = rest
		}
	}
	if rest > r.sureUntil {
		r.sureUntil = rest + shortestRun - 1
		for w := range r.sure {
			r.sure[w] = r.stampedWithin(r.sure[w], w, r.sureUntil)
		}
	}
}

// stampedWithin returns those of the values in word w that are options when the
// run's first take leaves the given rest.
func (r *finiteRun) stampedWithin(values uint64, w, rest int) uint64 {
	for word := values; word != 0; word &= word - 1 {
		if bit := bits.TrailingZeros64(word); r.stamps[64*w+bit] <= max(rest-r.length, 0) {
			values &^= 1 << bit
		}
	}
	return values
}

func (r *finiteRun) addOptions(found uint64, w, _ int) uint64 {
	if w >= len(r.sure) {
		return found
	}
	found |= r.sure[w]
	return found | r.stampedWithin(^found, w, r.latest)
}

// A recurringRun stands for all the recurring takes. Nothing ever stops being an
// option, so it keeps the union of the values for each rest modulo the cycle.
type recurringRun struct {
	takes  []int // those of the first cycle
	unions []bitset
	words  int64
}

func newRecurringRun(r rule.Rule, takes []int) *recurringRun {
	return &recurringRun{takes: takes, unions: make([]bitset, r.Cycle())}
}

func (r *recurringRun) bytes() int64 { return 8*r.words + int64(8*cap(r.takes)+24*cap(r.unions)) }

func (r *recurringRun) add(rest int, values bitset) {
	union := &r.unions[rest%len(r.unions)]
	r.words -= int64(cap(*union))
	*union = union.union(values)
	r.words += int64(cap(*union))
}

func (r *recurringRun) addOptions(found uint64, w, heap int) uint64 {
	for _, take := range r.takes {
		if take >= heap || found == allBits {
			break
		}
		found |= r.unions[(heap-take)%len(r.unions)].word(w)
	}
	return found
}
