package hunt

import (
	"math/bits"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/kernel"
)

// A valueSet has a bit for each value below a strip's bound.
type valueSet []uint64

func newValueSet(bound int) valueSet { return make(valueSet, bound/64) }

func (set valueSet) add(value uint16) { set[value/64] |= 1 << (value % 64) }

func (set valueSet) remove(value uint16) { set[value/64] &^= 1 << (value % 64) }

func (set valueSet) addAll(other valueSet) {
	for i, word := range other[:len(set)] {
		set[i] |= word
	}
}

// addCommon adds the values that two sets both have, up to a multiple of 64.
func (set valueSet) addCommon(a, b valueSet, below int) {
	set = set[:below/64]
	a, b = a[:len(set)], b[:len(set)]
	for i := range set {
		set[i] |= a[i] & b[i]
	}
}

func (set valueSet) page(page int) *kernel.Page {
	return (*kernel.Page)(set[page*kernel.PageSize/64:])
}

// missingFrom returns the least value from one on that is not in the set.
func (set valueSet) missingFrom(value int) int {
	for ; value < 64*len(set); value = value&^63 + 64 {
		missing := ^set[value/64] >> (value & 63)
		if missing != 0 {
			return value + bits.TrailingZeros64(missing)
		}
	}
	return value
}

// A setRing holds a valueSet for each of the latest totals. Its values are options of every
// heap that reaches the total.
type setRing struct {
	sets  []uint64
	size  int // a power of two
	words int // in a set
}

// ringSize returns how many totals a ring must hold for a batch of heaps.
func ringSize(r rule.Rule, batch int) int { return 1 << bits.Len(uint(r.Last()+batch)) }

func newSetRing(size, bound int) setRing {
	return setRing{sets: make([]uint64, size*(bound/64)), size: size, words: bound / 64}
}

func (r *setRing) of(total int) valueSet { return r.sets[total&(r.size-1)*r.words:][:r.words] }
