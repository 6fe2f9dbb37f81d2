package kernel

// FindBytePair is FindPair for bytes.
func FindBytePair(a, b []byte, target byte) int { return findBytePair(best, a, b[:len(a)], target) }

func findBytePair(set instructionSet, a, b []byte, target byte) int {
	for i := skipBytePairs(set, a, b, target); i < len(a); i++ {
		if a[i]^b[len(a)-1-i] == target {
			return i
		}
	}
	return -1
}
