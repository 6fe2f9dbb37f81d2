package general

const allBits = ^uint64(0)

// A bitset is a set of values: bit v%64 of word v/64.
type bitset []uint64

// word returns the values from 64*w on, of which there are none past the end.
func (b bitset) word(w int) uint64 {
	if uint(w) < uint(len(b)) {
		return b[w]
	}
	return 0
}

// widened returns b with at least the given number of words.
func (b bitset) widened(words int) bitset {
	if words > len(b) {
		return append(b, make(bitset, words-len(b))...)
	}
	return b
}

// union returns b with the other's values added.
func (b bitset) union(other bitset) bitset {
	b = b.widened(len(other))
	for w, word := range other {
		b[w] |= word
	}
	return b
}

// swapMasks[i] has the values in a word whose bit i is clear.
var swapMasks = [6]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}

// xorEach returns the set of v XOR x for the values v in a word, with x < 64.
func xorEach(word uint64, x uint32) uint64 {
	for bit, mask := range &swapMasks {
		word = swapIf(word, uint(x)&(1<<bit), mask)
	}
	return word
}

// swapIf exchanges the bits in mask with those a distance above; a distance of 0
// changes nothing.
func swapIf(word uint64, distance uint, mask uint64) uint64 {
	return word&mask<<(distance&63) | word&^mask>>(distance&63)
}
