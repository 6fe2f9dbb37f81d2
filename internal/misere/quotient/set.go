package quotient

import (
	"iter"
	"math/bits"
	"slices"
)

// A set holds elements of one monoid, a bit each.
type set []uint64

func setWords(order int) int { return (order + 63) / 64 }

func newSet(order int) set { return make(set, setWords(order)) }

func (s set) has(x Element) bool { return s[x>>6]>>(x&63)&1 != 0 }
func (s set) add(x Element)      { s[x>>6] |= 1 << (x & 63) }
func (s set) remove(x Element)   { s[x>>6] &^= 1 << (x & 63) }

func (s set) addAll(t set) {
	for i, word := range t[:len(s)] {
		s[i] |= word
	}
}

func (s set) keepOnly(t set) {
	for i, word := range t[:len(s)] {
		s[i] &= word
	}
}

func (s set) removeAll(t set) {
	for i, word := range t[:len(s)] {
		s[i] &^= word
	}
}

// fill makes s the set of all elements below order.
func (s set) fill(order int) {
	for i := range s {
		s[i] = ^uint64(0)
	}
	s[len(s)-1] >>= -order & 63
}

// gather makes s the set of each x for which from has to[x].
func (s set) gather(from set, to []Element) {
	for i := range s {
		var word uint64
		for _, y := range slices.Backward(to[i*64 : min(i*64+64, len(to))]) {
			word = word<<1 | from[y>>6]>>(y&63)&1
		}
		s[i] = word
	}
}

func (s set) hasAll(t set) bool {
	for i, word := range t[:len(s)] {
		if word&^s[i] != 0 {
			return false
		}
	}
	return true
}

// firstIn returns the least element that s and t share.
func (s set) firstIn(t set) (Element, bool) {
	for i, word := range t[:len(s)] {
		if both := s[i] & word; both != 0 {
			return Element(i<<6 + bits.TrailingZeros64(both)), true
		}
	}
	return 0, false
}

func (s set) first() (Element, bool) { return s.firstIn(s) }

func (s set) empty() bool {
	_, found := s.first()
	return !found
}

// all yields the elements in increasing order.
func (s set) all() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Element(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
