package kernel

// HasFastCount reports whether Count reads many bytes at a time here.
func HasFastCount() bool { return hasFastCount(best) }

// Count returns how many bytes at even and at odd places have a value.
func Count(bytes []byte, value byte) (even, odd int) { return count(best, bytes, value) }

func count(set instructionSet, bytes []byte, value byte) (even, odd int) {
	counts, done := countSome(set, bytes, value)
	for i := done; i < len(bytes); i++ {
		if bytes[i] == value {
			counts[i%2]++
		}
	}
	return counts[0], counts[1]
}
