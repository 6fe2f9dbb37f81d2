package gametree

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/play"
)

// A term is one game of a sum: *1, *2, a heap or a ring.
type term uint64

const (
	starOne term = 1
	starTwo term = 2
	ringBit term = 1 << 63
)

func heapTerm(size int64) term { return term(size) + starTwo }

func (t term) part() play.Part {
	return play.Part{Size: int64(t&^ringBit - starTwo), Ring: t&ringBit != 0}
}

// A group is some copies of one term.
type group struct {
	term  term
	count int
}

// A sum lists its groups from the largest term down. It has one *1 at most, since
// two cancel in every sum.
type sum []group

// sumOf sorts and joins groups, in place.
func sumOf(groups []group) sum {
	slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.term, a.term) })
	s := sum(groups[:0])
	for _, g := range groups {
		s = s.with(g, 0)
	}
	return s
}

// with appends a group to the sum that starts at s[from], which has no smaller term.
func (s sum) with(g group, from int) sum {
	if last := len(s) - 1; last >= from && s[last].term == g.term {
		g.count += s[last].count
		s = s[:last]
	}
	if g.term == starOne {
		g.count &= 1
	}
	if g.count == 0 {
		return s
	}
	return append(s, g)
}

// appendMove appends to stack the sum s with one copy of s[at] replaced by option.
func appendMove(stack, s sum, at int, option sum) sum {
	from := len(stack)
	for i, g := range s {
		for ; len(option) > 0 && option[0].term >= g.term; option = option[1:] {
			stack = stack.with(option[0], from)
		}
		if i == at {
			g.count--
		}
		stack = stack.with(g, from)
	}
	for _, g := range option {
		stack = stack.with(g, from)
	}
	return stack
}

// stripStars splits off the copies of *2 and *1.
func (s sum) stripStars() (rest sum, twos, ones int) {
	if last := len(s) - 1; last >= 0 && s[last].term == starOne {
		s, ones = s[:last], 1
	}
	if last := len(s) - 1; last >= 0 && s[last].term == starTwo {
		s, twos = s[:last], s[last].count
	}
	return s, twos, ones
}

// bulk estimates the work of solving a sum: several small terms take less than
// one large one.
func (s sum) bulk() (bulk float64) {
	for _, g := range s {
		bulk += float64(g.count) * float64(g.term) * float64(g.term)
	}
	return bulk
}

// appendKey appends bytes that no other sum has.
func (s sum) appendKey(key []byte) []byte {
	for _, g := range s {
		code := uint64(g.term&^ringBit) << 1
		if g.count == 1 && g.term&ringBit == 0 {
			key = binary.AppendUvarint(key, code)
			continue
		}
		key = binary.AppendUvarint(key, code|1)
		key = binary.AppendUvarint(key, uint64(g.count)<<1|uint64(g.term>>63))
	}
	return key
}

func (s sum) key() string { return string(s.appendKey(nil)) }
