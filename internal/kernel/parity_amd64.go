//go:build !purego

package kernel

// insertSomeParity does whole vectors only, and returns how many codes that was.
func insertSomeParity(set instructionSet, dst, codes []uint16, mask uint16, odd uint) int {
	if set == portable || len(dst) < 16 {
		return 0
	}
	insertParityAVX2(dst[:len(dst)&^15], &codes[0], mask, mask&-mask, uint32(odd&1<<15|odd&2<<30))
	return len(dst) &^ 15
}

// The top bit of each half of odd is that of the codes at even and at odd places.
//
//go:noescape
func insertParityAVX2(dst []uint16, codes *uint16, mask, lowest uint16, odd uint32)
