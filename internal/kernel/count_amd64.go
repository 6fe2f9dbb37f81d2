//go:build !purego

package kernel

func hasFastCount(set instructionSet) bool { return set != portable }

// countSome does whole groups of vectors only, and returns how many bytes that was.
func countSome(set instructionSet, bytes []byte, value byte) (counts [2]int, done int) {
	const group, most = 128, 255 * 128 // a count in a vector is one byte
	for set != portable && len(bytes)-done >= group {
		size := min((len(bytes)-done)&^(group-1), most)
		even, odd := countAVX2(bytes[done:done+size], value)
		counts[0], counts[1], done = counts[0]+even, counts[1]+odd, done+size
	}
	return counts, done
}

//go:noescape
func countAVX2(bytes []byte, value byte) (even, odd int)
