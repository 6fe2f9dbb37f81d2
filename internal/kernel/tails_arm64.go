//go:build !purego

package kernel

// The functions here do whole vectors only, and return how many elements that was.

// tailStep is the number of 16-bit elements that most of them take at a time.
const tailStep = 32

// inWholeSteps returns how many of so many elements an instruction set takes.
func inWholeSteps(set instructionSet, elements int) int {
	if set == portable {
		return 0
	}
	return elements &^ (tailStep - 1)
}

func skipPairs(set instructionSet, a, b []uint16, target uint16) int {
	if set == portable {
		return 0
	}
	return skipPairsNEON(a, b, target)
}

func skipBytePairs(set instructionSet, a, b []byte, target byte) int {
	if set == portable {
		return 0
	}
	return skipBytePairsNEON(a, b, target)
}

func widenSome(set instructionSet, dst []uint16, src []uint8) int {
	done := inWholeSteps(set, len(dst))
	if done > 0 {
		widenNEON(dst[:done], &src[0])
	}
	return done
}

func narrowSome(set instructionSet, dst []uint8, src []uint16) int {
	done := inWholeSteps(set, len(dst))
	if done > 0 {
		narrowNEON(dst[:done], &src[0])
	}
	return done
}

func maxOfSome(set instructionSet, numbers []uint16) (largest uint16, done int) {
	done = inWholeSteps(set, len(numbers))
	if done > 0 {
		largest = maxNEON(numbers[:done])
	}
	return largest, done
}

func insertSomeParity(set instructionSet, dst, codes []uint16, mask uint16, odd uint) int {
	done := inWholeSteps(set, len(dst))
	if done > 0 {
		insertParityNEON(dst[:done], &codes[0], mask, mask&-mask, uint32(odd&1|odd&2<<15))
	}
	return done
}

func hasFastCount(set instructionSet) bool { return set != portable }

func countSome(set instructionSet, bytes []byte, value byte) (counts [2]int, done int) {
	const group, most = 64, 255 * 64 // a count in a vector is one byte
	for set != portable && len(bytes)-done >= group {
		size := min((len(bytes)-done)&^(group-1), most)
		even, odd := countNEON(bytes[done:done+size], value)
		counts[0], counts[1], done = counts[0]+even, counts[1]+odd, done+size
	}
	return counts, done
}

//go:noescape
func skipPairsNEON(a, b []uint16, target uint16) int

//go:noescape
func skipBytePairsNEON(a, b []byte, target byte) int

//go:noescape
func widenNEON(dst []uint16, src *uint8)

//go:noescape
func narrowNEON(dst []uint8, src *uint16)

//go:noescape
func maxNEON(numbers []uint16) uint16

// The lowest bit of each half of odd is that of the codes at even and at odd places.
//
//go:noescape
func insertParityNEON(dst []uint16, codes *uint16, mask, lowest uint16, odd uint32)

//go:noescape
func countNEON(bytes []byte, value byte) (even, odd int)
