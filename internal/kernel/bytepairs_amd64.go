//go:build !purego

package kernel

// skipBytePairs returns how many of the first pairs are known to miss the target.
func skipBytePairs(set instructionSet, a, b []byte, target byte) int {
	if set == portable {
		return 0
	}
	return skipBytePairsAVX2(a, b, target)
}

//go:noescape
func skipBytePairsAVX2(a, b []byte, target byte) int
