package general

import (
	"math/bits"

	"github.com/kayles-go/kayles/internal/kernel"
)

// splits works out the values that a rest has as one, two or three heaps.
type splits struct {
	values []uint32 // of all heaps so far
	bound  int      // a power of two above them all, and so above their nim-sums
	seen   []byte   // a mark a value; all 0 between calls
	work   int      // steps not yet reported

	// The values of each rest as two heaps are kept in slot rest%len(kept). A rest
	// that is not there is done again, so any number of slots gives the same answers.
	kept      []keptPairs
	keptBytes int64
	page      kernel.Page

	// Three-way splits read one word of the pairs of many rests. For them,
	// columns[w][rest] is word w of each rest below inColumns.
	columns     []bitset
	inColumns   int
	columnBytes int64
}

type keptPairs struct {
	rest   int
	values bitset
}

func (s *splits) bytes() int64 {
	return int64(4*cap(s.values)+cap(s.seen)+32*cap(s.kept)+24*cap(s.columns)) + s.keptBytes + s.columnBytes
}

func (s *splits) push(value uint32) {
	s.values = append(s.values, value)
	s.bound = max(s.bound, 64, 1<<bits.Len32(value))
}

// keep starts again with the given number of slots.
func (s *splits) keep(slots int) { s.kept, s.keptBytes = make([]keptPairs, slots), 0 }

// pairs returns the values of a rest as two heaps. They last until its slot is reused.
func (s *splits) pairs(rest int) bitset {
	if rest < 2 {
		return nil
	}
	slot := &s.kept[rest%len(s.kept)]
	if slot.rest != rest {
		s.keptBytes -= 8 * int64(cap(slot.values))
		*slot = keptPairs{rest, s.pairsUpTo(slot.values, rest, rest/2)}
		s.keptBytes += 8 * int64(cap(slot.values))
	}
	return slot.values
}

// pairsUpTo overwrites into with the values of the splits whose smaller heap is
// at most largest.
func (s *splits) pairsUpTo(into bitset, rest, largest int) bitset {
	if largest < 1 {
		return into[:0]
	}
	if len(s.seen) < s.bound {
		s.seen = make([]byte, max(s.bound, kernel.PageSize))
	}
	markPairs(s.seen, s.values[1:1+largest], s.values[rest-largest:rest])
	into = into[:0].widened(s.bound / 64)
	for first := 0; first < s.bound; first += kernel.PageSize {
		marks := (*[kernel.PageSize]byte)(s.seen[first:])
		s.page = kernel.Page{}
		kernel.Pack(&s.page, marks)
		copy(into[first/64:], s.page[:])
		clear(marks[:])
	}
	s.work += largest + s.bound/16
	return into
}

// markPairs marks the nim-sum of each small value with the large one opposite.
func markPairs(seen []byte, small, large []uint32) {
	const mark = 0xff
	for len(small) >= 4 && len(large) >= 4 {
		a, b := (*[4]uint32)(small), (*[4]uint32)(large[len(large)-4:])
		seen[a[0]^b[3]], seen[a[1]^b[2]], seen[a[2]^b[1]], seen[a[3]^b[0]] = mark, mark, mark, mark
		small, large = small[4:], large[:len(large)-4]
	}
	for i, value := range small {
		seen[value^large[len(large)-1-i]] = mark
	}
}

// addColumns puts the pairs of the next rest in the columns.
func (s *splits) addColumns() {
	for w, word := range s.pairs(s.inColumns) {
		if w == len(s.columns) {
			s.columns = append(s.columns, nil)
		}
		if column := &s.columns[w]; word != 0 {
			s.columnBytes -= 8 * int64(cap(*column))
			*column = append(column.widened(s.inColumns), word)
			s.columnBytes += 8 * int64(cap(*column))
		}
	}
	s.inColumns++
}

// addTriples adds to found, which is word w of a set, the values of a rest as three
// heaps whose smallest is first to last. The columns must hold every smaller rest.
func (s *splits) addTriples(found uint64, w, rest, first, last int) uint64 {
	last = min(last, rest/3)
	if last < first || found == allBits {
		return found
	}
	s.work += 2 * (last - first + 1)
	columns, smallest := s.columns, s.values[first:last+1]
	pairs := func(i int, value uint32) uint64 {
		if column := uint(w) ^ uint(value/64); column < uint(len(columns)) {
			return columns[column].word(rest - first - i)
		}
		return 0
	}
	if len(smallest) <= 64 {
		for i := 0; i < len(smallest) && found != allBits; i++ {
			found |= xorEach(pairs(i, smallest[i]), smallest[i]%64)
		}
		return found
	}
	// Many heaps share their low bits, so their words are joined before they are shuffled.
	var byLow [64]uint64
	for i, value := range smallest {
		byLow[value%64] |= pairs(i, value)
	}
	for bit := len(swapMasks) - 1; bit >= 0; bit-- {
		half := 1 << bit
		for low, word := range byLow[half : 2*half] {
			byLow[low] |= swapIf(word, uint(half), swapMasks[bit])
		}
	}
	return found | byLow[0]
}

// all overwrites into with the values of a rest as the given number of heaps, or
// returns a set of its own that holds them.
func (s *splits) all(into *bitset, rest, parts int) bitset {
	if parts == 2 {
		return s.pairs(rest)
	}
	set := (*into)[:0].widened(s.bound / 64)
	if parts == 1 {
		set[s.values[rest]/64] = 1 << (s.values[rest] % 64)
	} else {
		for w := range set {
			set[w] = s.addTriples(0, w, rest, 1, rest)
		}
	}
	s.work += len(set)
	*into = set
	return set
}
