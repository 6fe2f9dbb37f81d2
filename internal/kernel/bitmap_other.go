//go:build !(amd64 || arm64) || purego

package kernel

func put(_ instructionSet, words []uint64, stride, bits int, numbers []uint16) {
	putPortable(words, stride, bits, numbers)
}

func equalTo(_ instructionSet, dst *Stretch, words []uint64, stride, bits int, number uint16) {
	equalToPortable(dst, words, stride, bits, number)
}

func above(_ instructionSet, dst, among *Stretch, words []uint64, stride, bits int, number uint16) {
	abovePortable(dst, among, words, stride, bits, number)
}

func comb(_ instructionSet, dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64) {
	combPortable(dst, src, teeth)
}

func sweep(_ instructionSet, need *Stretch, bitmaps []uint64, at int, views []int32) bool {
	return sweepPortable(need, bitmaps, at, views)
}
