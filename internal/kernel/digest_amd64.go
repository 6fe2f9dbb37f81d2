//go:build !purego

package kernel

func digest(set instructionSet, hash uint64, bytes []byte, bits int) uint64 {
	if set != portable && len(bytes) >= digestBlock {
		var scratch digestScratch
		for powers := powersOfPrime(); len(bytes) >= digestBlock; bytes = bytes[digestBlock:] {
			digestAVX2(&scratch, powers, (*[digestBlock]byte)(bytes), hash, max(bits, 1))
			hash = scratch.after(hash, powers)
		}
	}
	return digestPortable(hash, bytes)
}

//go:noescape
func digestAVX2(scratch *digestScratch, powers *digestPowers, block *[digestBlock]byte, hash uint64, bits int)
