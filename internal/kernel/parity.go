package kernel

import "math/bits"

// InsertParity makes each code one bit longer. The new bit takes the place of the
// mask's lowest, and is set so that the result has an odd number of the mask's bits
// if bit i%2 of odd is set, and otherwise an even one. dst may be codes.
func InsertParity(dst, codes []uint16, mask uint16, odd uint) {
	codes = codes[:len(dst)]
	lowest := mask & -mask
	for i := insertSomeParity(best, dst, codes, mask, odd); i < len(dst); i++ {
		number := codes[i] + codes[i]&-lowest
		dst[i] = number | lowest&-((uint16(bits.OnesCount16(number&mask))^uint16(odd>>(i&1)))&1)
	}
}
